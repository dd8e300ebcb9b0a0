/** Nothing captured is written outside the data folder, as strace sees it. */

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { selfCommand } from "../../core/base/install.ts";
import { updateSettings } from "../../core/settings/file.ts";
import { filesHolding } from "../support/canary.ts";
import { at } from "../support/records.ts";
import { scratch, until } from "../support/scratch.ts";
import { seen, stored } from "../support/stored.ts";
import { keyFolder } from "../../core/keys/vault.ts";

const WRITES = "trace=write,pwrite64,writev,pwritev,pwritev2,copy_file_range,sendfile";
const UNSCRUBBED = "UNSCRUBBED";

/** Runs `daybook ...args`. Returns the calls that wrote to files, which must all lie in the data folder. */
async function traced(box, ...args) {
  const log = join(box.root, "strace.log");
  const options = ["-f", "--seccomp-bpf", "-y", "-s", "4096", "-e", WRITES, "-o", log];
  const { success, stderr } = await new Deno.Command("strace", {
    args: [...options, ...selfCommand("cli", ...args)],
    env: box.env,
    clearEnv: true,
  }).output();
  assert.ok(success, new TextDecoder().decode(stderr));
  const calls = Deno.readTextFileSync(log).split("\n").filter((call) => /^\d+ +\w+\(\d+<\/(?!dev\/)/.test(call));
  const pathOf = (call) => (call.includes(" copy_file_range(") ? /, \d+<([^>]+)>/ : /<([^>]+)>/).exec(call)[1];
  // Deno keeps the code that it has compiled.
  const allowed = [box.home, box.env.DENO_DIR, keyFolder(box.root)].map((folder) => `${Deno.realPathSync(folder)}/`);
  const outside = calls.map(pathOf).filter((path) => !allowed.some((folder) => path.startsWith(folder)));
  assert.deepEqual([...new Set(outside)], []);
  return calls;
}

/** A job that fits in its cache writes nothing to its scratch database, and would show nothing. */
const spilled = (calls) => calls.some((call) => call.includes("/scratch-"));

Deno.test("an erase, a backup's import and a digest write only in the data folder", async () => {
  await using box = await stored();
  updateSettings(box.home, (settings) => {
    settings.retentionDays = 36_500;
    settings.digests.enabled = true;
  });
  box.visit(0, 60, {}, seen(1, "first"), seen(2, "second"));
  const backup = join(box.root, "backup.db");
  box.store.backup(backup);
  await traced(box, "import", backup);
  await traced(box, "digests", "run");
  for (let n = 1; n < 400; n++) box.visit(n * 60, n * 60 + 60, { title: randomBytes(8000).toString("hex") });
  const calls = await traced(box, "clear", "--matching", "first", "--yes");
  // SQLite's own temporary files, whose names begin so, are not encrypted.
  assert.ok(calls.length && !calls.some((call) => call.includes("/etilqs_")));
});

Deno.test("what an import has not yet judged is never on disk as it is", async () => {
  await using box = scratch();
  const data = { app: "Chromium", title: `${UNSCRUBBED} `.repeat(400), incognito: true };
  const events = Array.from({ length: 2500 }, (_, n) => ({ timestamp: at(n), duration: 1, data }));
  const path = join(box.root, "export.json");
  Deno.writeTextFileSync(path, JSON.stringify({ type: "currentwindow", events }));
  const calls = await traced(box, "import", path);
  assert.ok(spilled(calls));
  assert.ok(!calls.some((call) => call.includes(UNSCRUBBED)));
});

/** Imports a pipe that gives `bytes` and then stalls. */
async function importStalled(box, bytes) {
  const child = box.spawn(["import", "-"], { stdin: "piped" });
  await child.stdin.getWriter().write(bytes).catch(() => {});
  return child;
}

Deno.test("another program's database is not copied, and the copy that a killed import left is removed", async () => {
  await using box = await stored();
  const foreign = new DatabaseSync(join(box.root, "other.db"));
  foreign.exec(`CREATE TABLE events AS SELECT '${UNSCRUBBED}', zeroblob(600000)`);
  foreign.close();
  const refused = await (await importStalled(box, Deno.readFileSync(join(box.root, "other.db")))).output();
  assert.match(new TextDecoder().decode(refused.stderr), /not daybook's/);

  for (let n = 0; n < 100; n++) box.visit(n, n + 1, { title: `heron ${randomBytes(4000).toString("hex")}` });
  box.store.backup(join(box.root, "backup.db"), { plain: true });
  for (const command of [["clear", "--all", "--yes"], ["maintain"]]) {
    await using other = scratch();
    const child = await importStalled(other, Deno.readFileSync(join(box.root, "backup.db")));
    await until("the copy", () => filesHolding(other.home, "heron").length);
    child.kill("SIGKILL");
    await child.output();
    await other.run(command);
    assert.deepEqual(filesHolding(other.root, "heron"), [], command[0]);
  }
});
