/** Digests as the command line and agents get them. */

import assert from "node:assert/strict";
import { dirname } from "node:path";
import { grant } from "../../core/operations/agents.ts";
import { listDigests, revealDigest } from "../../core/operations/digests/list.ts";
import { connect, cursorOf, unfenced } from "../agents/client.ts";
import { at, T0 } from "../support/records.ts";
import { digestBox, WINDOW_S, work } from "./box.ts";

const records = [...work(0, "alpha", { app: "Mail", title: "Payroll" }), ...work(1, "beta_*x*"), ...work(2, "gamma")];
const names = ({ digests }) => digests.map(({ id }) => id.split("/")[1]);

async function written() {
  const box = await digestBox(records, { seconds: 4 * 3600 });
  await box.write();
  return box;
}

Deno.test("the command line says how to turn digests on, writes them, and lists them fenced in local time", async () => {
  await using box = await digestBox(records, { digests: { enabled: false }, env: { TZ: "Asia/Kolkata" } });
  const refused = await box.run(["digests", "run"]);
  assert.equal(refused.code, 1);
  assert.match(refused.stderr, /daybook config digests.enabled true/);
  box.set({ enabled: true });
  assert.equal((await box.json("digests", "run")).written.length, 3);
  box.edit("0930Z", "\x1b[2Jcleared\n");
  const { stdout } = await box.run(["digests", "--since", at(WINDOW_S), "--kind", "15M"]);
  assert.match(stdout, /^2 digests/);
  assert.match(stdout, /^┆ cleared$/m);
  assert.doesNotMatch(unfenced(stdout), /gamma|Page/);
  if (Deno.build.os !== "windows") {
    assert.match(stdout, /\[2026-01-05\/0930Z\] 2026-01-05 15:00:00 to 15:15:00 \(edited\)/);
  }
});

Deno.test("digests are listed newest first, by kind, time and text, a page at a time", async () => {
  await using box = await written();
  const list = async (input) => names(await listDigests(box.context, input));
  assert.deepEqual(await list({}), ["6h-0600Z", "0930Z", "0915Z", "0900Z"]);
  assert.deepEqual(await list({ kind: "6h" }), ["6h-0600Z"]);
  assert.deepEqual(await list({ kind: "15m", since: at(WINDOW_S), until: at(2 * WINDOW_S) }), ["0915Z"]);
  assert.deepEqual(await list({ text: "BETA_*x*" }), ["6h-0600Z", "0915Z"]);
  assert.deepEqual(await list({ text: "checksum" }), []);
  assert.deepEqual(await list({ cursor: (await listDigests(box.context, { limit: 3 })).next }), ["0900Z"]);
  await assert.rejects(list({ kind: "1h" }), /kind: .*15m/);
});

Deno.test("a file with broken front matter, or none, is still listed", async () => {
  await using box = await written();
  Deno.writeTextFileSync(box.path("0900Z"), "---\ntitle: [unclosed\n---\nMine");
  Deno.writeTextFileSync(box.path("0915Z"), "");
  Deno.writeTextFileSync(box.path("notes"), "No digest.");
  const { digests } = await listDigests(box.context, { kind: "15m" });
  assert.deepEqual(digests.map(({ edited, start }) => [edited, start]), [[false, at(1800)], [true, at(900)], [
    true,
    at(0),
  ]]);
  assert.match(digests[2].text, /Mine/);
});

Deno.test("a grant hides every digest that mixes in other apps or older time, and the prior context from one", async () => {
  await using box = await written();
  for (const view of [{ apps: ["Editor"] }, { since: T0 + 60_000 }]) {
    const answer = await listDigests({ ...box.context, view }, {});
    assert.deepEqual(names(answer), ["0930Z", "0915Z"]);
    assert.doesNotMatch(JSON.stringify(answer), /Payroll|alpha|mail/i);
    assert.equal((await listDigests({ ...box.context, view }, { text: "Payroll" })).count, 0);
  }
  Deno.writeTextFileSync(box.path("0915Z"), box.read("0915Z").replace('"builtin"', '"claude"'));
  assert.deepEqual(names(await listDigests({ ...box.context, view: { since: T0 + 60_000 } }, {})), ["0930Z"]);
});

Deno.test("get_digests needs its scope, fences all, and pages through a long digest", async () => {
  await using box = await written();
  const rows = Array.from({ length: 900 }, (_, n) => `行 ${n} of my note`);
  box.edit("0915Z", rows.join("\n"));
  await using agent = await connect(box);
  assert.match((await agent.call("get_digests")).text, /not been granted activity.read/);
  await grant(box.context, { client: "test", scope: "activity.read" });
  let [all, cursor] = ["", undefined];
  do {
    const { text, bytes } = await agent.call("get_digests", { cursor });
    assert.ok(bytes <= 8192);
    assert.doesNotMatch(unfenced(text), /note|Page|Payroll/);
    [all, cursor] = [all + text, cursorOf(text)];
  } while (cursor);
  assert.deepEqual(all.match(/行 \d+ of my note/g), rows);
  assert.match(all, /gamma[^]*alpha/);
});

Deno.test("revealing a digest opens its folder, and no other", async () => {
  const opened = [];
  await using box = await digestBox(records, { platform: () => ({ openExternal: (path) => opened.push(path) }) });
  await box.write();
  await revealDigest(box.context, { id: "2026-01-05/0900Z" });
  await assert.rejects(revealDigest(box.context, { id: "../.." }), /There is no digest/);
  assert.deepEqual(opened, [dirname(box.path("0900Z"))]);
});
