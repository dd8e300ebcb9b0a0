import assert from "node:assert/strict";
import * as fc from "fast-check";
import { posixTest } from "../../../tests/support/posix.ts";
import { UserError } from "../errors.ts";
import { HOUR_MS, localIso, MINUTE_MS, parseDuration, resolveSpan } from "./mod.ts";
import { readTime } from "./parse.ts";

async function inZone(zone, work) {
  const before = Deno.env.get("TZ");
  Deno.env.set("TZ", zone);
  try {
    await work();
  } finally {
    if (before === undefined) Deno.env.delete("TZ");
    else Deno.env.set("TZ", before);
  }
}
const parseTime = (text, now) => readTime(text, now).start;
const WEDNESDAY = Date.parse("2027-01-06T10:00:00+01:00");
const berlin = (ms) => localIso(ms).replace(/(:00)?\+0[12]:00$/, "").replace("T", " ");
const span = (since, until, now = WEDNESDAY, usual = now - HOUR_MS) =>
  Object.values(resolveSpan({ since, until }, now, usual)).map(berlin);

posixTest("each spelling of a time is read as a person means it", () =>
  inZone("Europe/Berlin", () => {
    const spellings = {
      "2027-01-06 10:00": ["now", " NOW ", "0s"],
      "2027-01-06 08:30": ["90m", "90 min", "1h30m", "1h30", "1.5h", "1,5h", "-90m", "now-90m", "PT1H30M", "９０m"],
      "2027-01-06 09:00": ["1H", "an hour ago", "last hour", "the past hour", "9am", "9:00", "today at 9 a.m."],
      "2027-01-06 08:00": ["2 hours ago", "two hours ago", "last 2 hours", "07:00Z", "1 hour and 60 minutes ago"],
      "2027-01-06 09:30": ["half an hour ago"],
      "2027-01-06 00:00": ["today", "Wednesday", "midnight", "12am", "this morning", "6 Jan"],
      "2027-01-05 10:00": ["1d", "a day ago", "P1D"],
      "2027-01-05 00:00": ["yesterday", "Tues", "last tuesday"],
      "2027-01-05 12:00": ["noon", "12pm", "yesterday afternoon"],
      "2027-01-05 14:30": ["14:30", "2:30pm", "yesterday 14:30", "2.30 PM yesterday", "tuesday, 14:30"],
      "2027-01-05 18:00": ["last night", "yesterday evening"],
      "2027-01-04 00:00": ["monday", "Mon", "this week"],
      "2027-01-03 00:00": ["3 Jan", "Jan 3rd, 2027", "3-Jan-2027", "2027/1/3", "20270103", "2027年1月3日"],
      "2027-01-03 09:00": ["3 days ago at 9am"],
      "2027-01-02 09:14:03": [
        "2027-01-02T08:14:03.120Z",
        "2027-01-02 09:14:03",
        "2027-01-02T13:44:03+05:30",
        "2027-01-02 03:14:03 -0500",
        "20270102T081403Z",
        "Sat, 02 Jan 2027 08:14:03 GMT",
        "Sat Jan  2 08:14:03 UTC 2027",
        "1798877643",
        "@1798877643.5",
        "1798877643120",
        "1798877643120000",
      ],
      "2027-01-01 00:00": ["2027", "2027-01", "january", "this month", "01/01/2027", "2026-12-31T24:00"],
      "2026-12-30 10:00": ["1w", "past week"],
      "2026-12-30 00:00": ["last wednesday"],
      "2026-12-28 00:00": ["last week"],
      "2026-12-25 00:00": ["25/12/2026", "12/25/2026", "25.12.2026", "25 December", "25/12"],
      "2024-02-29 00:00": ["29 Feb"],
    };
    for (const [expected, texts] of Object.entries(spellings)) {
      for (const text of texts) assert.equal(berlin(parseTime(text, WEDNESDAY)), expected, text);
    }
  }));

Deno.test("what is no time, or could be two, is refused with the reason", () => {
  const refusals = {
    "01/02/2027": /ambiguous: it could be 1 February or 2 January/,
    "1.2.2027 14:30": /ambiguous/,
    "01/02/03": /ambiguous: any of its numbers could be the year/,
    "2027-02-30": /not in the calendar/,
    "2027-13-01": /not in the calendar/,
    "25:00": /not on the clock/,
    "13am": /not on the clock/,
    "90": /no unit/,
    "": /is not a time/,
    "banana": /is not a time/,
    "14:30 EST": /is not a time/,
    "last week 14:30": /is not a time/,
    "99999999y": /is not a time/,
    ["1".repeat(1e6)]: /is not a time/,
  };
  for (const [text, message] of Object.entries(refusals)) assert.throws(() => parseTime(text, WEDNESDAY), message);
  for (const text of ["0m", "-1h", "10", "soon", ""]) assert.throws(() => parseDuration(text), /not a length of time/);
  assert.equal(parseDuration("1 Hour 30 mins"), 90 * MINUTE_MS);
});

posixTest("a range covers what a person expects", () =>
  inZone("Europe/Berlin", () => {
    assert.deepEqual(span(), ["2027-01-06 09:00", "2027-01-06 10:00"]);
    assert.deepEqual(span("yesterday", "yesterday"), ["2027-01-05 00:00", "2027-01-06 00:00"]);
    assert.deepEqual(span(undefined, "yesterday"), ["2027-01-05 00:00", "2027-01-06 00:00"]);
    assert.deepEqual(span(undefined, "2027-01-02", WEDNESDAY, 0), ["1970-01-01 01:00", "2027-01-03 00:00"]);
    assert.deepEqual(span(undefined, "3h"), ["2027-01-06 06:00", "2027-01-06 07:00"]);
    assert.deepEqual(span("monday", "friday"), ["2027-01-04 00:00", "2027-01-09 00:00"]);
    assert.deepEqual(span("monday 14:00", "15:00"), ["2027-01-04 14:00", "2027-01-04 15:00"]);
    assert.deepEqual(span("9:00", "17:00"), ["2027-01-06 09:00", "2027-01-06 17:00"]);
    assert.deepEqual(span("today", "17:00"), ["2027-01-06 00:00", "2027-01-06 17:00"]);
    assert.throws(() => span("1h", "2h"), /ends before it begins/);
    assert.throws(() => span("9:30", "9:00"), /ends before it begins/);
    assert.throws(() => span("15:00", "14:00"), /ends before it begins/);
    assert.throws(() => span("today", "yesterday"), /ends before it begins/);
    assert.throws(() => span("tomorrow"), /in the future/);
  }));

posixTest(
  "23:50 to 00:10 crosses Sydney's midnight, and its short day has 23 hours",
  () =>
    inZone("Australia/Sydney", () => {
      const { since, until } = resolveSpan({ since: "23:50", until: "00:10" }, Date.parse("2027-01-06T00:30+11:00"), 0);
      assert.deepEqual([since, until].map(localIso), ["2027-01-05T23:50:00+11:00", "2027-01-06T00:10:00+11:00"]);
      const day = resolveSpan({ since: "today", until: "today" }, Date.parse("2026-10-04T12:00+11:00"), 0);
      assert.equal(day.until - day.since, 23 * HOUR_MS);
    }),
);

const ZONES = [
  "UTC",
  "Europe/Berlin",
  "America/New_York",
  "America/Santiago",
  "America/Havana",
  "America/St_Johns",
  "Asia/Kathmandu",
  "Australia/Lord_Howe",
  "Pacific/Chatham",
  "Pacific/Kiritimati",
  "Pacific/Pago_Pago",
];

posixTest("days, clock times and offsets agree with Temporal in every zone, around changes of the clocks", async () => {
  const instants = fc.integer({ min: Date.UTC(2015, 0), max: Date.UTC(2035, 0) });
  const nudges = fc.integer({ min: -50 * HOUR_MS, max: 50 * HOUR_MS });
  for (const zone of ZONES) {
    const zoned = (ms) => Temporal.Instant.fromEpochMilliseconds(ms).toZonedDateTimeISO(zone);
    const check = (ms, nudge, minutes) => {
      const now = (zoned(ms).getTimeZoneTransition("next")?.epochMilliseconds ?? ms) + nudge;
      const today = zoned(now).toPlainDate();
      const start = (days) => today.add({ days }).toZonedDateTime(zone).epochMilliseconds;
      const whole = (name) => resolveSpan({ since: name, until: name }, now, 0);
      assert.deepEqual(whole("today"), { since: start(0), until: start(1) });
      assert.deepEqual(whole("yesterday"), { since: start(-1), until: start(0) });
      assert.deepEqual(whole(today.toString()), whole("today"));
      assert.equal(parseTime("monday", now), start(1 - today.dayOfWeek));
      assert.equal(localIso(now), zoned(now).toString({ timeZoneName: "never", smallestUnit: "second" }));
      assert.equal(parseTime(localIso(now), 0), now - now % 1000);
      assert.equal(parseTime(`${minutes}m`, now), now - minutes * MINUTE_MS);
      const plainTime = new Temporal.PlainTime().add({ minutes });
      const onDay = (days) => today.add({ days }).toZonedDateTime({ timeZone: zone, plainTime }).epochMilliseconds;
      assert.equal(parseTime(plainTime.toString().slice(0, 5), now), [0, -1, -2].map(onDay).find((at) => at <= now));
    };
    await inZone(zone, () => fc.assert(fc.property(instants, nudges, fc.nat(1439), check), { seed: 8, numRuns: 100 }));
  }
});

Deno.test("any text gives a time that can be printed, or a UserError", async () => {
  const pieces = "0|1|12|31|99|2027|9999999|-|/|.|:| |T|Z|+|am|pm|h|y|ago|last |jan|mon|today|night|@|P|constructor";
  const texts = fc.oneof(fc.string(), fc.string({ unit: fc.constantFrom(...pieces.split("|")), maxLength: 8 }));
  await fc.assert(
    fc.property(texts, (text) => {
      try {
        assert.match(localIso(parseTime(text, WEDNESDAY)), /^\d{4}-/);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
      }
    }),
    { seed: 25, numRuns: 10_000 },
  );
});
