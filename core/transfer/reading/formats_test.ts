import assert from "node:assert/strict";
import * as fc from "fast-check";
import { at, dump, event, gap, jsonl, load, NOW, T0, visit } from "../../../tests/support/records.ts";
import { scratch } from "../../../tests/support/scratch.ts";
import { readSettings } from "../../settings/file.ts";
import { gather } from "../gather.ts";
import { jsonLines, MAX_RECORD_BYTES } from "./json_lines.ts";
import { Spool } from "../spool.ts";
import { Workshop } from "../workshop.ts";

const open = () => scratch({ now: () => NOW });
const encode = (text) => new TextEncoder().encode(text);
const EVENTS = [event(0, "Mail", "Inbox", 'é "buckets": {'), event(30, "Mail", "Inbox", "語")];
const CLEAN = jsonl(EVENTS);

Deno.test("a file gives the same history however it was saved", async () => {
  await using clean = open();
  await load(clean, CLEAN);
  const forms = {
    "BOM, CRLF and empty lines": `\ufeff\r\n${CLEAN.replaceAll("\n", " \r\n\r\n")}`,
    "no last line break": CLEAN.trimEnd(),
    "letter case": CLEAN.replaceAll("content.snapshot", "Content.Snapshot"),
    "offsets": CLEAN.replaceAll(/T09(.{6})\.000Z/g, " 10$1+01:00"),
    "epoch numbers": jsonl(EVENTS.map((line, index) => ({ ...line, ts: T0 / 1000 + 30 * index }))),
    "nulls and unknown fields": jsonl(EVENTS.map((line) => ({ ...line, element: null, reason: null, events: [] }))),
    "an array": JSON.stringify(EVENTS),
    "an indented array": JSON.stringify(EVENTS, null, 2),
    "an array with a record a line": `[${EVENTS.map((line) => JSON.stringify(line)).join(",\n")}]`,
    "indented records": EVENTS.map((line) => JSON.stringify(line, null, 2)).join("\n"),
    "the answer of a query": JSON.stringify({ untrusted: true, events: EVENTS, gaps: [] }),
  };
  for (const [name, text] of Object.entries(forms)) {
    await using box = open();
    assert.deepEqual((await load(box, text)).problems, [], name);
    assert.deepEqual(await dump(box), await dump(clean), name);
  }
});

Deno.test("bad lines are named by number and cause, never quoted, and cost nothing else", async () => {
  await using box = open();
  const faults = [
    ["{", /cut short/],
    ["QUOTED", /not a JSON object/],
    ['{"text": QUOTED}', /not valid JSON/],
    [{ text: "QUOTED" }, /kind: is missing/],
    [{ ...EVENTS[0], ts: "QUOTED" }, /ts: is not a date and time/],
    [{ ...EVENTS[0], ts: "yesterday" }, /ts: is not a date and time/],
    [{ ...EVENTS[0], ts: "2027-02-30T09:00:00.000Z" }, /ts: is not a date and time/],
    [{ ...EVENTS[0], ts: "01/02/2027 09:00Z" }, /ts: is ambiguous/],
    [{ ...EVENTS[0], app: undefined }, /app: is missing/],
    [{ ...EVENTS[0], text: ["QUOTED"] }, /text: must be text/],
    [visit(1, 9, 0, "Mail", "QUOTED"), /ends before it starts/],
    [gap(0, 9, "QUOTED"), /reason: /],
    [`{"text":"${"x".repeat(MAX_RECORD_BYTES)}"}`, /longer than the limit of 16 MiB/],
  ];
  const { problems, events } = await load(box, [
    faults[0][0],
    EVENTS[0],
    ...faults.slice(1).map(([line]) => line),
    EVENTS[1],
  ]);
  assert.deepEqual([events, problems.length], [2, faults.length]);
  faults.forEach(([, cause], index) => {
    assert.match(problems[index], new RegExp(`line ${index ? index + 2 : 1}: .*${cause.source}`));
    assert.doesNotMatch(problems[index], /quoted/i);
  });
});

Deno.test("a document that is cut short, too deep or not UTF-8 says so", async () => {
  await using box = open();
  const cut = await load(box, JSON.stringify(EVENTS, null, 2).slice(0, -20));
  assert.equal(cut.events, 1);
  assert.match(cut.problems[0], /is cut short after byte \d+/);
  assert.match((await load(box, `[{"a":${"[".repeat(1e6)}`)).problems[0], /nested deeper/);
  assert.match((await load(box, new Uint8Array([0xff, 0xfe, 0x7b, 0]))).problems[0], /line 1: is not UTF-8/);
});

Deno.test("lines do not depend on where the chunks end", async () => {
  const bytes = encode(`${CLEAN}\nbad\r\n${CLEAN}`);
  await fc.assert(
    fc.property(fc.array(fc.nat(bytes.length)), (cuts) => {
      const ends = [0, ...cuts.sort((a, b) => a - b), bytes.length];
      const chunks = ends.slice(1).map((end, index) => bytes.subarray(ends[index], end));
      assert.deepEqual([...jsonLines(chunks)], [...jsonLines([bytes])]);
    }),
    { seed: 4 },
  );
});

Deno.test("no damage to a file makes the readers throw, or lets an impossible time through", async () => {
  await using box = open();
  const settings = readSettings(box.home);
  const sample = { timestamp: at(0), duration: 5, data: { app: "Chrome", title: "a", status: "afk" } };
  const buckets = ["currentwindow", "afkstatus", "web.tab.current"].map((type) => ({ type, events: [sample, sample] }));
  const seeds = [
    jsonl([...EVENTS, visit(1, 0, 9, "Mail", "a"), gap(9, 20, "idle")]),
    JSON.stringify({ buckets }, null, 1),
  ];
  const store = await box.context.store();
  const withValue = fc.tuple(fc.constantFrom(...seeds), fc.nat(40), fc.json({ maxDepth: 2 })).map((
    [text, nth, value],
  ) => encode(text.replace(/(?<=": ?)("(\\.|[^"\\])*"|\d+)/g, (old) => nth-- === 0 ? value : old)));
  const withBytes = fc.tuple(fc.constantFrom(...seeds), fc.nat(600), fc.nat(30), fc.uint8Array({ maxLength: 4 }))
    .map(([text, from, length, noise]) =>
      new Uint8Array([...encode(text.slice(0, from)), ...noise, ...encode(text.slice(from + length))])
    );
  await fc.assert(
    fc.asyncProperty(fc.oneof(withValue, withBytes), async (bytes) => {
      using workshop = new Workshop();
      using spool = new Spool(box.home);
      const source = { name: "fuzz", bytes: 0, chunks: () => [bytes].values() };
      await gather([source], spool, { home: box.home, settings, store, workshop, browserTitles: false, onRead() {} });
      for (const { entry: { start, end = start } } of spool.sorted()) {
        assert.ok(Number.isInteger(start) && Number.isInteger(end) && 0 <= start && start <= end);
      }
    }),
    { seed: 4, numRuns: 1500 },
  );
});
