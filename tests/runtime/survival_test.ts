import assert from "node:assert/strict";
import { join } from "node:path";
import { setAsideFiles } from "../../core/store/file/history_file.ts";
import { desktop } from "../support/desktop.ts";
import { until } from "../support/scratch.ts";
import { isAlive, statusWhere } from "./support.ts";

const restarted = (desk, pid, timeoutMs) =>
  statusWhere(desk, "a new recorder", (status) => status.state === "recording" && status.pid !== pid, timeoutMs);

const gapReasons = async (desk) =>
  (await desk.exported()).filter(({ kind }) => kind === "gap").map(({ reason }) => reason);

Deno.test("a crash is survived and leaves a gap, and a row of them shows as failed", async () => {
  await using desk = await desktop();
  await desk.record();
  await desk.mousepad("before the crash");
  await desk.found("before the crash");
  let { pid } = await desk.json("status");
  Deno.kill(pid, "SIGABRT");
  ({ pid } = await restarted(desk, pid));
  await desk.mousepad("after the crash");
  await desk.found("after the crash");
  assert.ok((await gapReasons(desk)).includes("stopped"));

  const { problem } = await statusWhere(desk, "the failure", (status) => {
    if (status.state === "recording") Deno.kill(status.pid, "SIGKILL");
    return status.state === "failed";
  });
  assert.match(problem.cause, /3 times in a row/);
  await restarted(desk, pid);
  assert.doesNotMatch(Deno.readTextFileSync(join(desk.home, "daybook.log")), /the crash/);
});

Deno.test("a recorder that hangs is replaced", async () => {
  await using desk = await desktop();
  await desk.record();
  const { pid } = await desk.json("status");
  Deno.kill(pid, "SIGSTOP");
  await restarted(desk, pid, 60_000);
  assert.equal(isAlive(pid), false);
});

Deno.test("a second copy declines, stop leaves no process, and nothing outlives its supervisor", async () => {
  await using desk = await desktop();
  assert.equal((await desk.json("status")).state, "off");
  const first = await desk.record();
  const second = await desk.run(["start", "--no-tray"]);
  assert.equal(second.code, 1);
  assert.match(second.stderr, /already running/);
  const { pid } = await desk.json("status");
  assert.deepEqual(await desk.json("stop"), { stopped: true });
  assert.equal(isAlive(pid), false);
  assert.equal((await desk.json("status")).state, "stopped");
  await first.stop();

  const orphaned = await desk.record();
  const orphan = (await desk.json("status")).pid;
  Deno.kill(orphaned.pid, "SIGKILL");
  await until("the recorder to end", () => !isAlive(orphan));
  await desk.record();
});

Deno.test("nothing is recorded until enabled or while paused, and a pause survives a restart", async () => {
  await using desk = await desktop();
  await desk.record({ args: ["--no-tray"], state: "off" });
  await desk.mousepad("shown while off");
  await desk.mousepad("shown while on");
  assert.equal((await desk.json("enable")).state, "recording");
  await desk.found("shown while on");
  assert.equal((await desk.json("pause", "--for", "1h")).state, "paused");
  await desk.mousepad("shown while paused");
  await desk.json("stop");
  await desk.record({ state: "paused" });
  await desk.mousepad("");
  assert.equal((await desk.json("resume")).state, "recording");
  await desk.type("typed at last");
  await desk.found("at last");
  assert.doesNotMatch(JSON.stringify(await desk.exported()), /while off|while paused/);
  assert.ok((await gapReasons(desk)).includes("paused"));
});

Deno.test("a broken config.json stops recording and says why, until it is mended", async () => {
  await using desk = await desktop();
  await desk.record();
  const path = join(desk.home, "config.json");
  const good = Deno.readTextFileSync(path);
  Deno.writeTextFileSync(path, good.slice(0, -20));
  const { problem } = await statusWhere(desk, "the failure", ({ state }) => state === "failed");
  assert.match(problem.cause, /config\.json cannot be read/);
  await desk.mousepad("shown while broken");
  await desk.mousepad("shown when mended");
  Deno.writeTextFileSync(path, good);
  await desk.found("shown when mended");
  assert.doesNotMatch(JSON.stringify(await desk.exported()), /while broken/);
});

Deno.test("a damaged history is reported and kept, and recording goes on", async () => {
  await using desk = await desktop();
  Deno.mkdirSync(desk.home);
  Deno.writeTextFileSync(join(desk.home, "history.db"), "not a database ".repeat(1000));
  assert.match((await desk.json("status")).problem.cause, /damaged/);
  await desk.record();
  await desk.mousepad("after the damage");
  await desk.found("after the damage");
  assert.match((await desk.json("status")).problem.cause, /damaged/);
  assert.match(Deno.readTextFileSync(setAsideFiles(desk.home).find((path) => path.endsWith(".db"))), /^not a database/);
});
