import assert from "node:assert/strict";
import { filesHolding } from "../../../tests/support/canary.ts";
import { DAY, ms, seen, spelled, stored, withSql } from "../../../tests/support/stored.ts";
import { prune } from "./retention.ts";
import { openTestStore } from "../../../tests/support/store.ts";

/**
 * One event on each of `days`. `at(day, realDay)` prunes when the clock says `day`, `realDay` days after the machine
 * started, and gives the days that are left.
 */
async function history(...days) {
  const box = await stored();
  for (const day of days) box.visit(day * DAY, day * DAY + 60, {}, seen(day * DAY, `day ${day};`));
  box.clock.now = 100;
  withSql(box, (db) => db.run("UPDATE state SET trusted_at = ?, uptime = 0", box.context.now()));
  const at = async (day, realDay = day) => {
    box.clock.now = day * DAY + 100;
    await prune({ ...box.context, uptime: () => realDay * DAY * 1000 }, {});
    return box.texts().map((text) => parseInt(text.slice(4)));
  };
  return { ...box, at };
}

Deno.test("old history expires, whether recorded or imported, and also after a holiday", async () => {
  await using box = await history(-800, -100, -80, -10, 0);
  assert.deepEqual(await box.at(0), [-80, -10, 0]);
  assert.deepEqual(await box.at(35), [-10, 0]);
  assert.deepEqual([filesHolding(box.home, "day -80;"), box.store.visits().toArray().length], [[], 2]);
  assert.equal(box.store.erasures().count, 0);
});

Deno.test("a clock that leaps and is put right prunes only what real time explains", async () => {
  await using box = await history(-89, -70, 0);
  assert.deepEqual(await box.at(31, 0), [-89, -70, 0]);
  assert.deepEqual(await box.at(62, 0), [-89, -70, 0]);
  assert.deepEqual(await box.at(367, 2), [-70, 0]);
  assert.deepEqual(await box.at(2.5), [-70, 0]);
  assert.deepEqual(await box.at(-365, 3), [-70, 0]);
  assert.deepEqual(await box.at(4), [-70, 0]);
  assert.deepEqual(await box.at(12), [-70, 0]);
});

Deno.test("after a real year with the machine off, history expires once the clock has held for three days", async () => {
  await using box = await history(0);
  assert.deepEqual([await box.at(365, 0), await box.at(367, 2), await box.at(368, 3)], [[0], [0], []]);
});

Deno.test("a leap before the first prune wipes nothing either", async () => {
  await using box = await stored();
  const today = box.clock.now + (Date.now() - box.context.now()) / 1000;
  box.visit(today, today + 1, {}, seen(today, "today"));
  box.clock.now = today + 365 * DAY;
  assert.equal((await prune(box.context, {})).events, 0);
});

Deno.test("a visit or gap across the limit is cut at it, and a dry run only tells", async () => {
  await using box = await stored();
  box.clock.now = DAY + 100;
  box.visit(0, 200, {}, seen(50, "old"), seen(150, "old\nnew"));
  box.gap(-50, 120, "idle");
  const options = { retentionDays: 1 };
  assert.equal((await prune(box.context, { options, dryRun: true })).events, 1);
  assert.equal(box.texts().length, 2);
  await prune(box.context, { options });
  assert.deepEqual([box.texts(), spelled([...box.store.visits(), ...box.store.gaps()])], [["old\nnew"], [
    "100-200 notes",
    "100-120 idle",
  ]]);
});

Deno.test("over the size limit the oldest goes first, and the file shrinks", async () => {
  await using box = await stored();
  const noise = () => Array.from({ length: 600 }, () => crypto.randomUUID()).join("\n");
  for (let day = -19; day <= 0; day++) {
    box.visit(day * DAY, day * DAY + 1, { title: `${day}` }, seen(day * DAY, noise()));
  }
  box.store.close();
  const limit = box.store.sizeBytes() / 2;
  await prune(box.context, { options: { maxSizeGb: limit / 1e9 } });
  box.store.close();
  assert.ok(
    box.store.sizeBytes() <= limit && box.store.sizeBytes() > limit * 0.7,
    `${box.store.sizeBytes()} of ${limit}`,
  );
  const days = box.store.visits().map(({ window }) => Number(window.title)).toArray();
  assert.deepEqual(days, days.map((_, at) => at + 1 - days.length));
});

Deno.test("the blocks that the recorder has finished are sealed by the next prune", async () => {
  await using box = await stored();
  const recorder = openTestStore(box.home, { sealing: false });
  const place = { app: { id: "editor", name: "Editor" }, window: {} };
  const record = (day) =>
    recorder.write((writer) => {
      const visit = writer.addVisit({ ...place, start: ms(day * DAY), end: ms(day * DAY) });
      writer.addEvent(visit, { ...place, ts: ms(day * DAY), kind: "content.snapshot", text: `day ${day}` });
    });
  const sealed = () => withSql(box, (db) => db.value("SELECT count(shards) FROM blocks"));
  [-2, -1, 0].forEach(record);
  assert.equal(sealed(), 0);
  await prune(box.context, {});
  record(0);
  assert.deepEqual([sealed(), box.texts()], [2, ["day -2", "day -1", "day 0", "day 0"]]);
  recorder.close();
});
