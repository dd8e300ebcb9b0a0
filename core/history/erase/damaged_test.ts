import assert from "node:assert/strict";
import { filesHolding } from "../../../tests/support/canary.ts";
import { DAY, iso, seen, stored } from "../../../tests/support/stored.ts";
import { historyPath, notePath, setAsideFiles } from "../../store/file/history_file.ts";
import { recoverHistory } from "../../store/recovery/recovery.ts";
import { importHistory } from "../../operations/transfer/import.ts";
import { erase } from "../../operations/erase/erase.ts";

/** A history that lost the end of its file, and has been recovered. `kept` is the damaged file. */
async function recovered() {
  const box = await stored();
  box.clock.now = 2 * DAY;
  box.visit(0, 10, {}, seen(1, "heron-4471"), seen(2, "kept"));
  box.visit(10, 20, {}, seen(11, "This is on the last page. ".repeat(400)));
  box.store.close();
  Deno.truncateSync(historyPath(box.home), Deno.statSync(historyPath(box.home)).size - 2048);
  return { ...box, kept: recoverHistory(box.home, box.keys).kept };
}

Deno.test("an erase deletes a damaged database that was salvaged, unless that is older than its range", async () => {
  await using box = await recovered();
  const paths = setAsideFiles(box.home);
  for (const path of paths) Deno.utimeSync(path, new Date(iso(20)), new Date(iso(20)));
  await erase(box.context, { since: iso(DAY) });
  assert.equal((await erase(box.context, { matching: "heron", dryRun: true })).damagedCopies, 1);
  assert.deepEqual(setAsideFiles(box.home), paths);
  assert.equal((await erase(box.context, { matching: "heron" })).damagedCopies, 1);
  assert.deepEqual([setAsideFiles(box.home), filesHolding(box.home, "heron"), box.texts()], [[], [], ["kept"]]);
});

Deno.test("one that was never salvaged is written again, and can still be imported", async () => {
  await using box = await recovered();
  for (const path of [notePath(box.kept), historyPath(box.home)]) Deno.removeSync(path);
  assert.equal((await erase(box.context, { matching: "heron" })).rewrittenCopies, 1);
  assert.deepEqual([setAsideFiles(box.home), filesHolding(box.home, "heron")], [[box.kept], []]);
  await importHistory(box.context, { path: box.kept });
  assert.deepEqual(box.texts(), ["kept"]);
  await erase(box.context, { all: true });
  assert.deepEqual(setAsideFiles(box.home), []);
});
