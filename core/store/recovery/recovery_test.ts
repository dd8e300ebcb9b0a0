import assert from "node:assert/strict";
import { join } from "node:path";
import { scratch } from "../../../tests/support/scratch.ts";
import { DAY, ms, seen, stored, withSql } from "../../../tests/support/stored.ts";
import { importHistory } from "../../operations/transfer/import.ts";
import { recoverHistory } from "./recovery.ts";
import { openTestStore } from "../../../tests/support/store.ts";

/** A history of `count` events over three days, with its file closed. */
async function history(count) {
  const box = await stored();
  box.store.write(() => {
    for (let at = 0; at < count; at += 10) {
      const start = Math.floor(at * 3 / count) * DAY + at;
      const events = Array.from(
        { length: 10 },
        (_, n) => seen(start + n, `shared\nline ${at + n} é ${"x".repeat(at % 90)}`),
      );
      box.visit(start, start + 10, { title: `page ${at}` }, ...events);
    }
  });
  const events = new Map(box.store.events().map((event) => [event.id, event]));
  box.store.close();
  const path = join(box.home, "history.db");
  return { ...box, path, events, bytes: Deno.readFileSync(path) };
}

/** Recovers, and checks that the result is sound and holds nothing but what was written, under the same ids. */
function recoverAndCheck(box) {
  box.store.close();
  const { kept, recovered } = recoverHistory(box.home, box.keys);
  const events = box.store.events().toArray();
  for (const event of events) assert.deepEqual(event, box.events.get(event.id));
  const visits = new Set(box.store.visits().map(({ id }) => id));
  assert.ok(events.every(({ visit }) => visits.has(visit)));
  assert.deepEqual([recovered.events, box.store.isDamaged()], [events.length, false]);
  assert.ok(events.length === box.events.size || recovered.lostEvents > 0 || recovered.lostMore);
  box.store.close();
  return { kept, ...recovered };
}

Deno.test("a history that lacks its end gives back nearly all, by itself or by import, and is kept", async () => {
  await using box = await history(5000);
  for (const missing of [2048, 100]) {
    const cut = box.bytes.slice(0, -missing);
    Deno.writeFileSync(box.path, cut);
    assert.throws(() => box.texts(), { fault: "damaged" });
    const { kept, events } = recoverAndCheck(box);
    assert.ok(events >= 4950, `${events} events`);
    assert.deepEqual(Deno.readFileSync(kept), cut);
    await using other = scratch();
    other.keys.restore(box.keys.own());
    assert.equal((await importHistory(other.context, { path: kept })).events, events);
  }
  assert.ok(box.visit(4 * DAY, 4 * DAY + 1, {})[0] > Math.max(...box.events.keys()));
  assert.doesNotMatch(JSON.stringify((await box.json("status")).problem), /delete/i);
});

Deno.test("wherever a history is cut or a page is zeroed, what is recovered is what was written", async () => {
  await using box = await history(150);
  const vacuumed = join(box.root, "vacuumed.db");
  box.store.backup(vacuumed);
  box.store.close();
  for (const bytes of [box.bytes, Deno.readFileSync(vacuumed)]) {
    const eventsLeft = (damaged) => {
      Deno.writeFileSync(box.path, damaged);
      return recoverAndCheck(box).events;
    };
    let fatalPages = 0;
    for (let size = 0; size < bytes.length; size += 2048) {
      eventsLeft(bytes.slice(0, size));
      if (eventsLeft(bytes.slice().fill(0, size, size + 2048)) === 0) fatalPages++;
    }
    // Only the list of blocks is needed for every event.
    assert.equal(fatalPages, 1);
  }
});

Deno.test("a history cut to nothing is never read as empty", async () => {
  await using box = await history(10);
  Deno.truncateSync(box.path, 0);
  for (const command of ["query", "export", "timeline"]) {
    const { code, stderr } = await box.run([command]);
    assert.deepEqual([code, /is damaged.*daybook recover/.test(stderr)], [1, true]);
  }
  assert.match((await box.json("recover")).summary, /none of it could be read/);
  assert.match((await box.json("status")).problem.cause, /none of it could be read/);
  assert.equal((await box.json("recover")).damaged, false);
});

Deno.test("a file that is cut short while it is open is noticed", async () => {
  await using box = await history(1000);
  box.store.write((writer) => writer.addGap({ start: ms(-9), end: ms(-5), reason: "idle" }));
  box.store.checkFile();
  Deno.truncateSync(box.path, box.bytes.length - 8192);
  const restarted = openTestStore(box.home);
  assert.throws(() => restarted.checkFile(), { fault: "damaged" });
  restarted.close();
  assert.throws(() => box.store.checkFile(), { fault: "damaged" });
  recoverAndCheck(box);
});

Deno.test("a file that is moved while it is open keeps its log, and Windows does not let it be moved", async () => {
  await using box = await history(10);
  box.visit(5 * DAY, 5 * DAY + 1, {}, seen(5 * DAY, "in the log"));
  await using other = await stored();
  other.keys.restore(box.keys.own());
  const move = () => Deno.renameSync(box.path, join(other.home, "history.db"));
  if (Deno.build.os === "windows") return assert.throws(move, /os error 32/);
  move();
  box.visit(0, 1, {}, seen(0, "anew"));
  assert.deepEqual([box.texts(), other.texts().at(-1)], [["anew"], "in the log"]);
});

Deno.test("a damaged part of a sealed block costs only the events that use it", async () => {
  await using box = await history(300);
  withSql(box, (db) => db.run("UPDATE parts SET length = 1 WHERE id = (SELECT min(id) + 5 FROM parts)"));
  assert.equal(box.store.isDamaged(), true);
  const { events, lostEvents } = recoverAndCheck(box);
  assert.ok(lostEvents > 0 && lostEvents < 30 && events + lostEvents === 300);
});

Deno.test("a restored backup that lacks its end, and with it its schema, is recovered whole", async () => {
  await using box = await history(1000);
  box.store.backup(`${box.path}.backup`);
  box.store.close();
  Deno.renameSync(`${box.path}.backup`, box.path);
  box.visit(2 * DAY + 2000, 2 * DAY + 2001, {}, seen(2 * DAY + 2000, "in the log"));
  const events = new Map(box.store.events().map((event) => [event.id, event]));
  const cut = Deno.readFileSync(box.path).slice(0, -2048);
  const log = Deno.readFileSync(`${box.path}-wal`);
  box.store.close();
  Deno.writeFileSync(box.path, cut);
  Deno.writeFileSync(`${box.path}-wal`, log);
  assert.equal(recoverAndCheck({ ...box, events }).events, 1001);
});

Deno.test("a history of format 1 that lacks its end is recovered into the present format", async () => {
  await using box = await stored();
  const bytes = Deno.readFileSync(new URL("../../../tests/fixtures/format-1/data/history.db", import.meta.url));
  const path = join(box.home, "history.db");
  Deno.mkdirSync(box.home);
  Deno.writeFileSync(path, bytes);
  const events = new Map(box.store.events().map((event) => [event.id, event]));
  box.store.close();
  Deno.writeFileSync(path, bytes.slice(0, -2048));
  assert.throws(() => box.texts(), { fault: "damaged" });
  const recovered = recoverAndCheck({ ...box, events });
  assert.equal(recovered.events, events.size);
  await using other = scratch();
  other.keys.restore(box.keys.own());
  assert.deepEqual((await importHistory(other.context, { path: recovered.kept })).problems, []);
});
