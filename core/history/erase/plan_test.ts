import assert from "node:assert/strict";
import * as fc from "fast-check";
import { dump } from "../../../tests/support/records.ts";
import { DAY, iso, seen, spelled, stored, typed } from "../../../tests/support/stored.ts";
import { erase, previewErase } from "../../operations/erase/erase.ts";
import { sideEffects } from "../../operations/text/erase.ts";
import { query } from "../../operations/history/query.ts";

const selected = (at, text) => ({ at, kind: "selection.changed", text });

/** Each is part of another, so that a loose match shows. */
const LINES = ["budget", "Finance approved the budget of 40k", "okay", "The Tokay gecko", "Ann ", "cannot lock"];
const TITLES = ["Annual planning", "Ann and Bo", "notes"];
const STEP = DAY / 8;

/** What an erase does to the records of an export, worked out one record at a time. */
function model(records, { since, until, app, matching }) {
  const counts = {};
  const count = (name) => void (counts[name] = (counts[name] ?? 0) + 1);
  const holds = (text) => text.toLowerCase().includes(matching.toLowerCase());
  const inRange = ({ ts }) => ts >= since && ts < until;
  const inApp = (record) => !app || record.app.id === app;
  const events = records.filter(({ visit }) => visit);
  const goes = (event) =>
    inRange(event) && inApp(event) && (!matching || holds(event.text) || holds(event.window.title));
  const linesOf = (some) => new Set(some.flatMap(({ text }) => text.split("\n")));
  const left = [];
  for (const event of events) {
    const own = events.filter(({ visit }) => visit === event.visit);
    const firstSeen = linesOf(own.filter(goes)).difference(linesOf(own.filter(({ ts }) => ts < since)));
    const isEcho = (line) => !matching && event.ts >= until && firstSeen.has(line);
    const text = goes(event) ? "" : event.text.split("\n").filter((line) => !isEcho(line)).join("\n");
    if (text !== event.text) count(text ? "trimmedEvents" : "events");
    if (text) left.push({ ...event, text });
  }
  const visits = [];
  const split = new Set();
  for (const visit of records.filter(({ kind }) => kind === "visit")) {
    if (visit.start >= until || visit.end <= since || !inApp(visit) || matching && !holds(visit.window.title)) {
      visits.push(visit);
      continue;
    }
    const parts = [[visit.start, since], [until, visit.end]].filter(([start, end]) => start < end);
    count(["visits", "shortenedVisits", "splitVisits"][parts.length]);
    if (parts.length === 2) split.add(visit.id);
    for (const [start, end] of parts) {
      visits.push({ ...visit, ts: start, start, end, seconds: (Date.parse(end) - Date.parse(start)) / 1000 });
    }
  }
  return { counts: { events: 0, visits: 0, ...counts }, left: [...left, ...visits], split };
}

Deno.test("an erase does what its preview and a plain model say, and the rest of the export is as it was", async () => {
  const event = fc.record({
    make: fc.constantFrom(seen, selected, (at, text) => typed(at, text, "blur")),
    lines: fc.subarray(LINES, { minLength: 1, maxLength: 3 }),
  });
  const visit = fc.record({
    app: fc.constantFrom("a", "b"),
    title: fc.constantFrom(...TITLES),
    events: fc.array(event, { minLength: 1, maxLength: 6 }),
  });
  const request = fc.record({
    from: fc.nat(8),
    steps: fc.integer({ min: 1, max: 6 }),
    app: fc.constantFrom(undefined, undefined, "a"),
    matching: fc.constantFrom(undefined, undefined, undefined, "Ann ", "okay", " OF "),
  });
  const property = fc.asyncProperty(fc.array(visit, { minLength: 1, maxLength: 4 }), request, async (visits, asked) => {
    await using box = await stored();
    box.clock.now = 10 * DAY;
    let at = 0;
    for (const { events, ...place } of visits) {
      const made = events.map(({ make, lines }, n) => make(at + n * STEP, lines.join("\n")));
      box.visit(at, at + events.length * STEP, place, ...made);
      at += events.length * STEP;
    }
    const { from, steps, app, matching } = asked;
    const input = { since: iso(from * STEP), until: iso((from + steps) * STEP), app, matching };
    const before = await dump(box);
    const { counts, left, split } = model(before, input);

    const { plan, asOf } = await previewErase(box.context, input);
    assert.deepEqual(await dump(box), before);
    assert.deepEqual(await erase(box.context, { ...input, asOf }), { ...plan, erased: true });
    const { erased: _erased, range: _range, keptOutHours: _keptOutHours, ...shown } = plan;
    assert.deepEqual(shown, counts);

    // The second part of a split visit has a new id, which stands for the old one here.
    const known = new Set(before.map(({ id }) => id));
    const idOf = (id) => known.has(id) ? id : [...split][0];
    const after = (await dump(box)).filter(({ kind }) => kind !== "gap")
      .map((record) => ({ ...record, id: idOf(record.id), ...record.visit && { visit: idOf(record.visit) } }));
    const lines = (records) => records.map((record) => JSON.stringify(record)).sort();
    assert.deepEqual(lines(after), lines(left));
  });
  await fc.assert(property, { seed: 1, numRuns: 80 });
});

const ECHOES = [
  [selected(110, "budget"), typed(210, "Finance approved the budget of 40k"), "Finance approved the budget of 40k"],
  [selected(110, "the budget"), seen(210, "Finance approved the budget"), "Finance approved the budget"],
  [
    typed(110, "okay", "cleared"),
    seen(210, "The Tokay gecko\nthat is okay\nMe: okay"),
    "The Tokay gecko\nthat is okay",
  ],
  [typed(110, "I quit"), typed(210, "I quit my job"), "… my job"],
  [typed(110, "I quit", "cleared"), typed(210, "I quit my job"), "I quit my job"],
  [typed(110, "hunter22"), seen(210, "no user hunter22 here\nhunter2290"), "no user … here\nhunter2290"],
  [typed(110, "meet me at the old mill"), seen(210, "Me 9:00 meet me at the old mill ✓"), "Me 9:00 … ✓"],
  [typed(110, "meet me at the old mill"), seen(210, "meet me at the\nend"), "end"],
  [selected(110, "ticket AB-1234"), seen(210, "see ticket AB-1234 now"), "see ticket AB-1234 now"],
];

Deno.test("what follows a range loses only the same text, and nothing that was there before", async () => {
  for (const [erased, later, left] of ECHOES) {
    await using box = await stored();
    box.visit(0, 300, {}, seen(0, "old ticket AB-1234"), erased, later);
    const answer = await erase(box.context, { since: iso(100), until: iso(200) });
    assert.deepEqual(box.texts(), ["old ticket AB-1234", left]);
    assert.equal(answer.trimmedEvents, left === later.text ? undefined : 1);
    assert.deepEqual([answer.events, answer.visits], [1, 0]);
    assert.match(sideEffects(answer), /^1 visit was split in two\./);
  }
});

Deno.test("erasing by text takes the events that its search shows", async () => {
  await using box = await stored();
  box.visit(0, 10, { title: "Annual planning.odt" }, seen(1, "cannot lock"), typed(2, "ask Ann about it"));
  const [renamed] = box.visit(10, 20, { title: "Inbox" }, seen(11, "unrelated"));
  box.store.write((writer) => writer.updateVisit(renamed, { window: { title: "Ann is typing" } }));
  assert.equal((await query(box.context, { text: "Ann " })).count, 1);
  assert.partialDeepStrictEqual(await erase(box.context, { matching: "Ann " }), {
    events: 1,
    visits: 0,
    retitledVisits: 1,
  });
  assert.equal((await erase(box.context, { title: "Ann " })).visits, 0);
  assert.deepEqual(box.texts(), ["cannot lock", "unrelated"]);
  assert.deepEqual(spelled(box.store.visits()), ["0-10 Annual planning.odt", "10-20 Inbox"]);
});

Deno.test("with no end given, what was recorded under a fast clock goes too", async () => {
  await using box = await stored();
  box.visit(0, 10, {}, seen(1, "old"));
  box.visit(7000, 7100, {}, typed(7050, "ahead"));
  await erase(box.context, { since: "10m" });
  assert.deepEqual([box.texts(), spelled(box.store.visits())], [["old"], ["0-10 notes"]]);
});

Deno.test("a confirmed erase keeps to its preview, however long the answer took", async () => {
  await using box = await stored();
  const [visit] = box.visit(3100, 3600, {}, seen(3100, "secret"));
  const { asOf } = await previewErase(box.context, { since: "10m" });
  box.clock.now += 3600;
  box.store.write((writer) => {
    const place = { app: { id: "editor", name: "Editor" }, window: { title: "notes" } };
    writer.updateVisit(visit, { end: asOf.at + 60_000 });
    writer.addEvent(visit, { ...place, ts: asOf.at + 5000, kind: "content.snapshot", text: "secret\nlater" });
  });
  box.visit(5000, 5100, {}, seen(5000, "much later"));
  await erase(box.context, { since: "10m", asOf });
  assert.deepEqual(box.texts(), ["later", "much later"]);
  assert.deepEqual(spelled(box.store.visits()), ["3600.001-3660 notes", "5000-5100 notes"]);
});
