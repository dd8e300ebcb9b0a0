import assert from "node:assert/strict";
import { digestBox, work } from "../../../tests/digests/box.ts";
import { filesHolding } from "../../../tests/support/canary.ts";
import { DAY, holdReader, seen, stored, withSql } from "../../../tests/support/stored.ts";
import { logFile } from "../../agents/audit.ts";
import { erase } from "./erase.ts";
import { upkeep } from "./upkeep.ts";
import { openTestStore } from "../../../tests/support/store.ts";

const pending = (box) => withSql(box, (db) => db.all("SELECT * FROM erases"));

Deno.test("an erase that cannot go through the agents' log leaves no text, and stops no digest", async () => {
  await using box = await digestBox([...work(0, "first"), ...work(1, "heron-4471")]);
  await box.write();
  Deno.mkdirSync(logFile(box.home));
  await assert.rejects(erase(box.context, { matching: "heron-4471" }), /not finished.*agents' log/);
  assert.deepEqual([filesHolding(box.home, "heron-4471"), box.names()], [[], ["0900Z"]]);
  assert.deepEqual(await box.write(), { written: ["2026-01-05/0915Z"] });
  Deno.removeSync(logFile(box.home));
  await upkeep(box.context);
  assert.deepEqual([pending(box), box.names()], [[], ["0900Z", "0915Z"]]);
});

Deno.test("history expires while an erase waits for a reader and for the agents' log", async () => {
  await using box = await stored();
  box.visit(-100 * DAY, -100 * DAY + 1, {}, seen(-100 * DAY, "expired"));
  box.visit(0, 10, {}, seen(1, "heron-4471"), seen(2, "kept"));
  const impatient = openTestStore(box.home, { busyMs: 20 });
  const context = { ...box.context, store: () => Promise.resolve(impatient) };
  Deno.mkdirSync(logFile(box.home));
  const reader = holdReader(box);
  await assert.rejects(erase(context, { matching: "heron-4471" }), /agents' log[^]*reading the history/);
  await assert.rejects(upkeep(context), /not finished/);
  reader.close();
  assert.deepEqual(box.texts(), ["kept"]);
  assert.doesNotMatch(JSON.stringify(pending(box)), /heron/);
  impatient.close();
});
