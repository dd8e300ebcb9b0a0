import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { posixTest } from "../../tests/support/posix.ts";
import { connectTo, DAY, iso, ms, seen, spelled, stored, typed, withSql } from "../../tests/support/stored.ts";
import { query } from "../operations/history/query.ts";
import { erase } from "../operations/erase/erase.ts";
import { openTestStore } from "../../tests/support/store.ts";

const place = { app: { id: "editor", name: "Editor" }, window: { title: "notes" } };

Deno.test("a missing data folder reads as empty, is not created, and is noticed when it appears", async () => {
  await using box = await stored();
  const reader = openTestStore(box.home);
  assert.deepEqual([[...reader.events()], reader.lastEventAt(), reader.sizeBytes()], [[], undefined, 0]);
  assert.equal(existsSync(box.home), false);
  box.visit(0, 5, {}, seen(1, "hello"));
  assert.equal(reader.lastEventAt(), ms(1));
  reader.close();
});

posixTest("the folder and its files are the owner's alone, also after one was copied in", async () => {
  await using box = await stored();
  box.visit(0, 5, {}, seen(1, "hello"));
  const modes = () =>
    ["", "history.db", "history.db-wal", "history.db-shm"].map((name) =>
      Deno.statSync(join(box.home, name)).mode & 0o777
    );
  assert.deepEqual(modes(), [0o700, 0o600, 0o600, 0o600]);
  box.store.close();
  Deno.chmodSync(join(box.home, "history.db"), 0o644);
  box.visit(5, 9, {});
  assert.deepEqual(modes(), [0o700, 0o600, 0o600, 0o600]);
  box.store.backup(join(box.root, "copy"));
  assert.equal(Deno.statSync(join(box.root, "copy")).mode & 0o777, 0o600);
});

Deno.test("a newer format or another program's database is refused and left alone", async () => {
  for (
    const [sql, message] of [["PRAGMA user_version = 99", /newer daybook/], [
      "PRAGMA application_id = 1",
      /not a daybook/,
    ]]
  ) {
    await using box = await stored();
    box.visit(0, 5, {});
    box.store.close();
    const path = join(box.home, "history.db");
    const raw = connectTo(box.home);
    raw.exec(sql);
    raw.close();
    const before = Deno.readFileSync(path);
    assert.throws(() => box.visit(5, 9, {}), message);
    assert.deepEqual(Deno.readFileSync(path), before);
  }
});

Deno.test("events written in any order read back unchanged and in time order", async () => {
  const line = fc.oneof(fc.constantFrom("", "}", "\ufeffmark", "same\r", "日本語"), fc.string({ unit: "grapheme" }));
  const text = fc.array(line, { minLength: 1 }).map((lines) => lines.join("\n").replaceAll("\0", ""));
  const event = fc.record({ at: fc.integer({ min: 0, max: 3 * DAY }), text: fc.option(text, { nil: undefined }) });
  await fc.assert(
    fc.asyncProperty(fc.array(event, { maxLength: 25 }), async (events) => {
      await using box = await stored();
      box.visit(0, 1, {}, ...events.map(({ at, text }) => seen(at, text)));
      box.store.close();
      assert.deepEqual(
        box.store.events().map(({ ts, text }) => [ts, text]).toArray(),
        events.toSorted((a, b) => a.at - b.at).map(({ at, text }) => [iso(at), text]),
      );
    }),
    { seed: 1, numRuns: 25 },
  );
});

Deno.test("text after a NUL or a lone surrogate is kept", async () => {
  await using box = await stored();
  box.visit(0, 5, { title: "a\0b\nc" }, typed(1, "one\0two\ud800three"));
  box.store.close();
  const [event] = box.store.events();
  assert.deepEqual([event.text, event.window.title], ["one\ufffdtwo\ufffdthree", "a\ufffdb c"]);
  assert.deepEqual(spelled(box.store.visits()), ["0-5 a\ufffdb c"]);
});

Deno.test("iteration loses nothing when a page ends among things of the same millisecond", async () => {
  await using box = await stored();
  const numbers = Array.from({ length: 250 }, (_, at) => `${at}`);
  box.visit(0, 5, { title: "first" }, ...numbers.map((text) => seen(1, text)));
  for (const title of numbers) box.visit(10, 10, { title });
  assert.deepEqual(box.texts(), numbers);
  assert.deepEqual(box.store.visits({ since: ms(4), until: ms(11) }).map((v) => v.window.title).toArray(), [
    "first",
    ...numbers,
  ]);
});

Deno.test("two writers share the open block, and a failed write leaves nothing behind", async () => {
  await using box = await stored();
  const other = openTestStore(box.home);
  const [visit] = box.visit(0, 9, {}, seen(1, "a\nb"));
  const add = (writer, at, text) => writer.addEvent(visit, { ...place, ts: ms(at), kind: "content.snapshot", text });
  other.write((writer) => add(writer, 2, "b\nc"));
  assert.throws(() =>
    box.store.write((writer) => {
      add(writer, 3, "lost\nlines");
      throw new Error("stop");
    }), /stop/);
  other.write((writer) => add(writer, 4, "d"));
  box.store.write((writer) => add(writer, 5, "lines\nd\nc\na"));
  assert.deepEqual(other.events().map(({ text }) => text).toArray(), ["a\nb", "b\nc", "d", "lines\nd\nc\na"]);
  other.close();
});

Deno.test("a block is sealed when it is full", async () => {
  await using box = await stored();
  const lines = Array.from(
    { length: 12_000 },
    (_, at) => `line ${at} of a page that is long enough to fill a whole block up`,
  );
  const texts = Array.from({ length: 600 }, (_, at) => lines.slice(at * 20, at * 20 + 150).join("\n"));
  box.visit(0, 600, {}, ...texts.map((text, at) => seen(at, text)));
  box.store.close();
  assert.deepEqual(box.texts(), texts);
  assert.equal(withSql(box, (db) => db.value("SELECT count(shards) FROM blocks")), 1);
});

Deno.test("idle time is taken back from the visits that held it", async () => {
  await using box = await stored();
  box.visit(0, 100, { title: "a" });
  box.visit(100, 150, { title: "b" });
  box.visit(150, 300, { title: "c" });
  box.store.write((writer) => writer.uncount(ms(50), ms(200)));
  assert.deepEqual(spelled(box.store.visits()), ["0-50 a", "100-100 b", "200-300 c"]);
  assert.equal(box.store.coveredUntil(ms(250)), ms(100));
});

Deno.test("a visit never ends before it starts, and writes to one that is gone do nothing", async () => {
  await using box = await stored();
  const [visit] = box.visit(100, 200, {});
  box.store.write((writer) => {
    writer.updateVisit(visit, { end: ms(-3600) });
    writer.updateVisit(99, { end: ms(500), window: { title: "gone" } });
    writer.addEvent(99, { ...place, ts: ms(1), kind: "content.snapshot", text: "gone" });
  });
  assert.deepEqual([spelled(box.store.visits()), box.texts()], [["100-100 notes"], []]);
});

Deno.test("an event's source and extra fields are kept, found and erased, in open and in sealed blocks", async () => {
  await using box = await stored();
  const ran = { kind: "command.ran", source: "shell", text: "make", exit: 0, durationMs: 1500, cwd: "/src/heron" };
  const shown = {
    ...seen(2, "one\ntwo"),
    truncated: true,
    source: "editor",
    file: "é.ts",
    workspace: "w",
    branch: "b",
  };
  for (const day of [0, DAY]) {
    box.visit(day, day + 9, {}, { ...ran, at: day + 1 }, { ...shown, at: day + 2 }, seen(day + 3, "plain"));
  }
  box.clock.now = 2 * DAY;
  const { at: _, ...kept } = shown;
  assert.partialDeepStrictEqual(box.store.events().toArray(), [ran, kept, {}, ran, kept, {}]);
  assert.ok(!("source" in box.store.events().toArray()[2]));
  assert.partialDeepStrictEqual((await query(box.context, { text: "HERON" })).events, [ran, ran]);
  await erase(box.context, { matching: "heron" });
  assert.partialDeepStrictEqual(box.store.events().toArray(), [kept, {}, kept, {}]);
  assert.equal(box.texts().length, 4);
});
