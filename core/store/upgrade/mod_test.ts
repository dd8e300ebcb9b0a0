import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { filesHolding } from "../../../tests/support/canary.ts";
import { scratch } from "../../../tests/support/scratch.ts";
import { openTestStore } from "../../../tests/support/store.ts";
import { openLock } from "../../base/locks.ts";
import { SqliteConnection } from "../../base/sqlite.ts";
import { historyPath } from "../mod.ts";

const FIXTURE = new URL("../../../tests/fixtures/format-1/", import.meta.url);
const EVENTS = Deno.readTextFileSync(new URL("export.jsonl", FIXTURE)).trim().split("\n").map((line) =>
  JSON.parse(line)
)
  .filter(({ visit }) => visit);
const SHOWN = Deno.readTextFileSync(new URL("data/screenshots/7-1798882610621.txt", FIXTURE));
const SECRETS = ["quota exceeded", "Xfce Terminal", "quokka", SHOWN.trim().split("\n")[0]];

/** A data folder of 0.1.0, with a search in the agents' log and a database that was set aside. */
function oldFolder() {
  const box = scratch();
  cpSync(new URL("data", FIXTURE), box.home, { recursive: true });
  Deno.removeSync(join(box.home, "digests"), { recursive: true });
  Deno.copyFileSync(historyPath(box.home), join(box.home, "damaged-2027-01-01T00-00-00-000Z.db"));
  const call = { ts: "2027-01-02T09:00:00.000Z", client: "codex", tool: "search_history", outcome: "answered" };
  Deno.writeTextFileSync(join(box.home, "agents.log"), `\n${JSON.stringify({ ...call, terms: { text: "quokka" } })}`);
  return box;
}

async function assertUpgraded(box) {
  const store = await box.context.store();
  assert.deepEqual(store.events().toArray(), EVENTS);
  assert.equal(store.read((reader) => reader.pictureText(7)), SHOWN);
  for (const text of SECRETS) assert.deepEqual(filesHolding(box.root, text, { keys: [] }), [], text);
}

Deno.test("the upgrade says that it runs, and leaves nothing plain and nothing lost", async () => {
  await using box = oldFolder();
  assert.match((await box.run(["query", "quota"])).stderr, /^Encrypting the history/);
  await assertUpgraded(box);
  assert.deepEqual((await box.json("agents", "log")).entries[0].terms, { text: "quokka" });
  const again = await box.json("import", join(box.home, "damaged-2027-01-01T00-00-00-000Z.db"));
  assert.deepEqual([again.events, again.duplicates], [0, EVENTS.length]);
});

Deno.test("an upgrade that is killed at any of its steps is done again or finished", async () => {
  await using box = oldFolder();
  // A copy of the folder before each change to a file is what a kill at that moment would leave.
  const kills = [];
  const steps = { renameSync: Deno.renameSync, removeSync: Deno.removeSync };
  function kill() {
    const copy = scratch();
    cpSync(box.root, copy.root, { recursive: true });
    kills.push(copy);
  }
  for (const [name, step] of Object.entries(steps)) {
    Deno[name] = (path, ...rest) => {
      if ([...Deno.readDirSync(join(path, ".."))].some(({ name }) => path.endsWith(name))) kill();
      return step(path, ...rest);
    };
  }
  const store = openTestStore(box.home, { onUpgrade: (share) => share > 0 && kills.length < 4 && kill() });
  try {
    store.checkFile();
  } finally {
    Object.assign(Deno, steps);
    store.close();
  }
  assert.ok(kills.length >= 8, `${kills.length} steps`);
  for (await using killed of kills) await assertUpgraded(killed);
});

Deno.test("the upgrade waits for an old recorder to stop, but not for an old reader, and takes what is in the log", async () => {
  await using box = oldFolder();
  using reader = new DisposableStack();
  const old = reader.use(new SqliteConnection(historyPath(box.home)));
  const recorder = openLock(join(box.home, "recorder"));
  recorder.lockSync(true);
  const { code, stderr } = await box.run(["query"]);
  assert.deepEqual([code, /older daybook.*daybook stop/.test(stderr)], [1, true]);
  old.run("INSERT INTO gaps (since, until, reason) VALUES (1000, 9000, 'idle')");
  recorder.close();
  if (Deno.build.os === "windows") {
    // There alone it must wait for the reader too, since an open file cannot be replaced.
    assert.match((await box.run(["export"])).stderr, /an older daybook has it open/);
    reader.dispose();
  }
  assert.match((await box.run(["export"])).stdout, /1970-01-01T00:00:09/);
  await assertUpgraded(box);
});

Deno.test("without room for the new file the upgrade says how much it needs, and changes nothing", async () => {
  await using box = oldFolder();
  const before = Deno.readFileSync(historyPath(box.home));
  const fs = process.getBuiltinModule("node:fs");
  const { statfsSync } = fs;
  fs.statfsSync = () => ({ bavail: 10, bsize: 4096 });
  try {
    assert.throws(() => openTestStore(box.home).checkFile(), { fault: "full", message: /needs \d+ MB/ });
  } finally {
    fs.statfsSync = statfsSync;
  }
  assert.deepEqual(Deno.readFileSync(historyPath(box.home)), before);
  await assertUpgraded(box);
});
