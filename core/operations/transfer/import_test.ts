import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { dump, event, gap, jsonl, load, NOW, stretches, texts, visit } from "../../../tests/support/records.ts";
import { scratch } from "../../../tests/support/scratch.ts";
import { ALL_TIME } from "../../model.ts";
import { erase } from "../erase/erase.ts";
import { updateSettings } from "../../settings/file.ts";
import { query } from "../history/query.ts";
import { importHistory } from "./import.ts";

const open = () => scratch({ now: () => NOW });
const added = ({ events, visits, gaps }) => events + visits + gaps;

/** Lines with each id replaced by the place of its visit, since ids are the store's own. */
function comparable(lines) {
  const visits = lines.filter(({ kind }) => kind === "visit").map(({ id }) => id);
  return lines.map(({ id: _, visit, ...line }) => ({ ...line, visit: visits.indexOf(visit) }));
}

const steps = fc.array(
  fc.record({
    seconds: fc.constantFrom(0, 1, 20, 400, 2000, 90_000),
    app: fc.constantFrom("Editor", "Mail", "終端"),
    title: fc.constantFrom(undefined, "notes", "(2) notes", "=1+1"),
    text: fc.string({ unit: fc.constantFrom("a", " ", "\n", "é", "語", "😀", '"', "\u2028", "\u202e"), maxLength: 12 }),
    gap: fc.constantFrom(undefined, undefined, undefined, "paused", "idle", "erased", "excluded"),
  }),
  { minLength: 1, maxLength: 25 },
);

Deno.test("export then import gives the same history in any line order, and importing again adds nothing", async () => {
  await fc.assert(
    fc.asyncProperty(steps, fc.nat(), async (history, turn) => {
      await using source = open();
      await using copy = open();
      let ts = NOW - 30 * 86_400_000;
      (await source.context.store()).write((writer) => {
        for (const { seconds, app: name, title, text, gap: reason } of history) {
          const [start, end] = [++ts, ts += seconds * 1000];
          const place = { app: { id: name, name }, window: title ? { title } : {} };
          if (reason) writer.addGap({ start, end: ++ts, reason });
          // While the user is idle, what is captured goes to a visit of no length.
          if (reason && reason !== "idle") continue;
          const id = writer.addVisit({ start, end: reason ? start : end, ...place, textless: !text });
          writer.addEvent(id, { ts: start, kind: "app.activated", ...place });
          const element = { role: "text_field", label: "To" };
          if (text) writer.addEvent(id, { ts: ++ts, kind: "text.committed", reason: "blur", element, text, ...place });
        }
      });
      const lines = await dump(source);
      const cut = turn % lines.length;
      await load(copy, [...lines.slice(cut), ...lines.slice(0, cut).reverse()]);
      assert.deepEqual(comparable(await dump(copy)), comparable(lines));
      assert.equal(added(await load(copy, lines)), 0);
      assert.equal(added(await load(source, lines)), 0);
    }),
    { seed: 4, numRuns: 40 },
  );
});

const LOOSE = [
  event(0, "Editor", "plan.md", undefined, { kind: "app.activated", v: 1, seq: 0 }),
  event(60, "Editor", "plan.md *", "draft"),
  event(120, "Firefox", "Docs", "one", { url: "https://a.example/1" }),
  event(121, "Editor", "plan.md", "late", { kind: "text.committed", reason: "blur" }),
  event(180, "Firefox", "Docs", "two", { url: "https://a.example/2" }),
  event(240, "Firefox", "Docs", "three", { url: "https://a.example/2" }),
  event(30_000, "Firefox", "Docs", "morning", { url: "https://a.example/2" }),
  event(30_060, "Mail", "Inbox", "hello"),
];
const DERIVED = [
  "0-120 Editor plan.md",
  "120-180 Firefox Docs https://a.example/1",
  "121-121 Editor plan.md",
  "180-240 Firefox Docs https://a.example/2",
  "30000-30060 Firefox Docs https://a.example/2",
  "30060-30060 Mail Inbox",
];

Deno.test("visits are derived from a folder of segments, and a long silence is not counted", async () => {
  await using box = open();
  const folder = join(box.root, "computer-history");
  Deno.mkdirSync(join(folder, "segments", "day"), { recursive: true });
  const save = (name, lines) => Deno.writeTextFileSync(join(folder, name), jsonl(lines));
  save("segments/day/a.JSONL", [...LOOSE.slice(4).reverse(), { kind: "helper.status" }]);
  save("segments/z.ndjson", LOOSE.slice(0, 5));
  save("index.jsonl", [{ file: "segments/day/a.jsonl", events: 4 }]);
  save("config.json", [{ version: 1 }]);
  save("SCHEMA.md", ["# Schema"]);
  const answer = await importHistory(box.context, { path: folder });
  assert.deepEqual([answer.events, answer.duplicates, answer.otherKinds, answer.bad], [8, 1, 1, 0]);
  assert.deepEqual(await stretches(box), DERIVED);
  assert.equal(added(await importHistory(box.context, { path: folder })), 0);
  assert.deepEqual(await stretches(box), DERIVED);
});

Deno.test("a file that has grown since it was imported ends up as if imported once", async () => {
  await using box = open();
  for (let count = 1; count <= LOOSE.length; count++) await load(box, LOOSE.slice(0, count));
  assert.deepEqual(await stretches(box), DERIVED);
  await using other = open();
  await load(other, [visit(1, 0, 15, "Editor", "(1) a")]);
  await load(other, [visit(1, 0, 90, "Editor", "(2) a"), gap(90, 100, "idle")]);
  assert.deepEqual(await stretches(other), ["0-90 Editor (1) a", "90-100 idle"]);
});

Deno.test("derived time fills what daybook missed, and yields to its visits and pauses", async () => {
  await using box = open();
  await load(box, [gap(0, 100, "stopped"), visit(1, 100, 200, "Mail", "Inbox"), gap(200, 300, "paused")]);
  await load(box, [event(50, "Editor", "a", "x"), event(400, "Editor", "a", "y")]);
  const expected = ["0-50 stopped", "50-100 Editor a", "100-200 Mail Inbox", "200-300 paused", "300-400 Editor a"];
  assert.deepEqual(await stretches(box), expected);
});

Deno.test("two computers' exports with the same ids keep their own visits", async () => {
  await using box = open();
  const day = (
    start,
    title,
  ) => [visit(1, start, start + 9, "Mail", title), event(start, "Mail", title, title, { visit: 1 })];
  await load(box, [...day(0, "home"), ...day(500, "work")]);
  const lines = await dump(box);
  const titleOf = (id) => lines.find((line) => line.id === id).window.title;
  assert.deepEqual(lines.filter((line) => line.text).map((line) => titleOf(line.visit)), ["home", "work"]);
});

Deno.test("an export brings back what was cleared", async () => {
  await using box = open();
  const lines = [visit(1, 0, 60, "Mail", "Inbox"), event(5, "Mail", "Inbox", "hi", { visit: 1 }), gap(60, 90, "idle")];
  await load(box, lines);
  await erase(box.context, { all: true });
  await load(box, lines);
  assert.deepEqual((await stretches(box)).slice(0, 2), ["0-60 Mail Inbox", "60-90 idle"]);
  assert.deepEqual(await texts(box), ["hi"]);
});

Deno.test("an import stops when the rules change under it", async () => {
  await using box = open();
  const onProgress = () => updateSettings(box.home, (settings) => settings.snapshots = false);
  await assert.rejects(load(box, LOOSE, { onProgress }), /rules were changed/);
  assert.deepEqual(await dump(box), []);
});

Deno.test("it says when retention will remove what it brought", async () => {
  await using box = open();
  assert.equal((await load(box, LOOSE)).retention, undefined);
  const { retention } = await load(box, [event(-199 * 86_400, "Mail", "Old", "old")]);
  assert.deepEqual([retention.setting, retention.needed], ["retentionDays", 201]);
});

Deno.test("an event finds its visit though the app's id is spelt in another case", async () => {
  await using box = open();
  const app = { id: "MAIL", name: "Mail" };
  await load(box, [visit(1, 0, 9, "Mail", "Inbox"), event(5, "Mail", "Inbox", "hi", { visit: 1, app })]);
  assert.deepEqual(await stretches(box), ["0-9 Mail Inbox"]);
});

const SECRET = ["ghp", "R8kq2Lw9Zt4Xv7Bn1Mc5Hs3Jd6Fg0Py2Ae4U"].join("_");

Deno.test("what two threads share is scrubbed, counted, kept in order and sealed like the rest", async () => {
  await using box = open();
  const folder = join(box.root, "days");
  const days = Array.from({ length: 20 }, (_, day) => day);
  Deno.mkdirSync(folder);
  for (const day of days) {
    const at = (day - days.length) * 86_400;
    const lines = [
      event(at, "Editor", "notes", `day ${day} ${SECRET}`),
      event(at + 1, "KeePassXC", "vault", "hidden"),
      // The files' order decides among the events of one instant.
      event(0, "Editor", "notes", `file ${day}`),
    ];
    Deno.writeTextFileSync(join(folder, `${100 + day}.jsonl`), jsonl(lines));
  }
  const expected = [...days.map((day) => `day ${day} [REDACTED_API_KEY]`), ...days.map((day) => `file ${day}`)];
  for (const counts of [[40, 0, 20], [0, 40, 20]]) {
    const { events, duplicates, withheld } = await importHistory(box.context, { path: folder });
    assert.deepEqual([events, duplicates, withheld.excluded], counts);
    assert.deepEqual(await texts(box), expected);
  }
  const blocks = (await box.context.store()).read((reader) => reader.blocks(ALL_TIME));
  assert.deepEqual(blocks.map(({ shards }) => shards !== null), [...days.map(() => true), false]);
  assert.equal((await query(box.context, { text: "day 13 ", since: "30d" })).count, 1);
});

Deno.test("only the very event that the store has is spared the scrubber, and the rules still judge it", async () => {
  await using box = open();
  const lines = [event(0, "Editor", "notes", "plain"), event(5, "Signal", "chat", "hello")];
  await load(box, lines);
  updateSettings(box.home, ({ rules }) => rules.list.push({ id: 2, kind: "app", value: "Signal" }));
  const others = [event(0, "Editor", "notes", `plain ${SECRET}`), event(0, "Editor", "other", "plain")];
  const { events, duplicates, withheld } = await load(box, [...lines, ...others]);
  assert.deepEqual([events, duplicates, withheld.excluded], [2, 1, 1]);
  assert.deepEqual(await texts(box), ["plain", "plain [REDACTED_API_KEY]", "plain", "hello"]);
});
