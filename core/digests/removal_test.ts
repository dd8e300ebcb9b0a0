import assert from "node:assert/strict";
import { digestBox, section, WINDOW_S, work } from "../../tests/digests/box.ts";
import { filesHolding } from "../../tests/support/canary.ts";
import { posixTest } from "../../tests/support/posix.ts";
import { at } from "../../tests/support/records.ts";
import { erase } from "../operations/erase/erase.ts";
import { prune } from "../operations/erase/retention.ts";
import { jobFolder } from "./folder.ts";
import { deleteDigest, listDigests } from "../operations/digests/list.ts";

const HOURS = 3600;
const records = [
  ...work(0, "first"),
  ...work(1, "heron-4471", { title: "Plan osprey-93", app: "Notes" }),
  ...work(2, "third"),
  ...work(3, "fourth"),
];
const second = { since: at(WINDOW_S), until: at(2 * WINDOW_S) };

async function written() {
  const box = await digestBox(records, { seconds: 4 * HOURS });
  await box.write();
  return box;
}

for (const asked of [second, { app: "Notes" }, { title: "osprey" }]) {
  Deno.test(`erasing by ${Object.keys(asked)[0]} takes the digest, its copies, its roll-up and the next prior context`, async () => {
    await using box = await written();
    assert.match(section(box.read("0930Z"), "Prior context"), /osprey-93/);
    const untouched = box.read("0945Z");
    box.edit("0915Z", "My own note.\n");
    for (const name of ["0915Z", "0930Z", "6h-0600Z"]) Deno.copyFileSync(box.path(name), `${box.path(name)}~`);
    await erase(box.context, asked);
    assert.deepEqual(box.names(), ["0900Z", "0930Z", "0945Z"]);
    assert.deepEqual([section(box.read("0930Z"), "Prior context"), box.read("0945Z")], ["None.", untouched]);
    assert.ok((await listDigests(box.context, {})).digests.every(({ edited }) => !edited));
    assert.deepEqual((await box.write()).written, ["2026-01-05/6h-0600Z"]);
    for (const text of ["heron-4471", "osprey-93"]) assert.deepEqual(filesHolding(box.home, text), []);
  });
}

Deno.test("a window that keeps some activity is written again without what was erased", async () => {
  await using box = await written();
  await erase(box.context, { matching: "HERON-4471" });
  assert.ok(!box.names().includes("0915Z"));
  await box.write();
  assert.match(box.read("0915Z"), /osprey-93/);
  assert.deepEqual(filesHolding(box.home, "heron-4471"), []);
});

Deno.test("the prior context goes even if its digest was removed by hand and the next was edited", async () => {
  await using box = await written();
  Deno.removeSync(box.path("0915Z"));
  Deno.writeTextFileSync(
    box.path("0930Z"),
    `\ufeff${box.read("0930Z").split("---\n")[2].replaceAll("\n", "\r\n")}Mine.`,
  );
  await erase(box.context, second);
  assert.deepEqual(filesHolding(box.home, "osprey-93"), []);
  assert.match(box.read("0930Z"), /third[^]*Mine\./);
});

posixTest("a model's digests that follow on an erased one go too, and are written again however old", async () => {
  await using box = await digestBox(records, { seconds: 4 * HOURS });
  box.writer(`grep '^┆'`);
  await box.write();
  assert.match(section(box.read("0930Z"), "Prior context"), /heron-4471/);
  assert.doesNotMatch(box.read("0945Z"), /heron-4471/);
  box.clock.seconds += 72 * HOURS;
  assert.equal((await erase(box.context, { ...second, dryRun: true })).digests, 4);
  await erase(box.context, second);
  assert.deepEqual(box.names(), ["0900Z"]);
  await box.write({ scheduled: true });
  assert.deepEqual(box.names(), ["0900Z", "0930Z", "0945Z", "6h-0600Z"]);
  assert.match(box.read("0930Z"), /third/);
  for (const text of ["heron-4471", "osprey-93"]) assert.deepEqual(filesHolding(box.home, text), []);
});

Deno.test("retention spares what was edited, not what was only saved again; an erase spares neither", async () => {
  await using box = await written();
  Deno.writeTextFileSync(box.path("0900Z"), `\ufeff${box.read("0900Z").replaceAll("\n", "\r\n")}`);
  box.edit("0915Z", "Mine.\n");
  box.edit("0945Z", "Also mine.\n");
  box.clock.seconds += 48 * HOURS;
  await prune(box.context, { options: { retentionDays: 1 } });
  assert.deepEqual(box.names(), ["0915Z", "0945Z"]);
  await erase(box.context, { app: "Notes", since: at(HOURS) });
  assert.deepEqual(box.names(), ["0915Z", "0945Z"]);
  await erase(box.context, { app: "Notes" });
  assert.deepEqual(box.names(), ["0945Z"]);
  await erase(box.context, { all: true });
  assert.deepEqual([...Deno.readDirSync(`${box.home}/digests`)], []);
});

Deno.test("what retention has cut into is not written again", async () => {
  await using box = await written();
  box.clock.seconds = 24 * HOURS + WINDOW_S + 90;
  const plan = await prune(box.context, { options: { retentionDays: 1 }, dryRun: true });
  assert.partialDeepStrictEqual(plan, { visits: 1, shortenedVisits: 1, digests: 3, trimmedDigests: 1 });
  await prune(box.context, { options: { retentionDays: 1 } });
  assert.deepEqual([box.names(), await box.write()], [["0930Z", "0945Z"], { written: [] }]);
});

Deno.test("the files of a run that was killed go at the next prune", async () => {
  await using box = await written();
  Deno.mkdirSync(jobFolder(box.home));
  Deno.writeTextFileSync(`${jobFolder(box.home)}/activity.txt`, "left-behind");
  await prune(box.context);
  assert.deepEqual(filesHolding(box.home, "left-behind"), []);
});

Deno.test("erasing an app leaves the digests that only have its name as a word", async () => {
  await using box = await digestBox([...work(0, "my notes"), ...work(5, "x", { app: "Notes" })]);
  await box.write();
  await erase(box.context, { app: "notes" });
  assert.deepEqual(box.names(), ["0900Z"]);
});

Deno.test("a digest that the user deletes does not come back, nor its words in a roll-up", async () => {
  await using box = await written();
  box.clock.seconds += 72 * HOURS;
  const { rollUp } = await deleteDigest(box.context, { id: box.path("0915Z") });
  assert.deepEqual(rollUp, { id: "2026-01-05/6h-0600Z", rewrite: true });
  assert.deepEqual((await box.write()).written, ["2026-01-05/6h-0600Z"]);
  assert.deepEqual(filesHolding(`${box.home}/digests`, "osprey-93"), []);
  await deleteDigest(box.context, { id: "2026-01-05/6h-0600Z" });
  assert.deepEqual([await box.write(), box.names()], [{ written: [] }, ["0900Z", "0930Z", "0945Z"]]);
  await assert.rejects(deleteDigest(box.context, { id: "../config.json" }), /There is no digest/);
});
