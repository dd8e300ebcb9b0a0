import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { fileIdentity } from "../../core/base/files.ts";
import { desktop } from "../support/desktop.ts";
import { until } from "../support/scratch.ts";
import { isAlive, statusWhere } from "./support.ts";

Deno.test("the app ends when its data folder is moved or deleted, and two never record into one", async () => {
  await using desk = await desktop();
  const first = await desk.record();
  await desk.mousepad("before the move");
  await desk.found("before the move");
  const { pid } = await desk.json("status");
  const moved = join(desk.root, "moved");
  Deno.renameSync(desk.home, moved);
  await until("the app to end", () => !isAlive(first.pid) && !isAlive(pid));
  assert.match(await first.stop(), /was deleted or moved, so daybook has stopped/);
  assert.equal((await desk.json("status")).running, false);
  assert.equal(fileIdentity(desk.home), undefined);

  Deno.renameSync(moved, desk.home);
  const second = await desk.record();
  await desk.found("before the move");
  // It is held still, so that it meets the new copy when it next looks.
  Deno.kill(second.pid, "SIGSTOP");
  Deno.removeSync(desk.home, { recursive: true });
  await desk.record().finally(() => Deno.kill(second.pid, "SIGCONT"));
  await desk.mousepad("shown once");
  await desk.found("shown once");
  await until("the old app to end", () => !isAlive(second.pid));
  const switches = await desk.json("query", "--kind", "window.changed");
  assert.equal(new Set(switches.events.map(({ window }) => window.title)).size, switches.count);
  assert.equal((await desk.json("query", "shown once")).count, 1);
  assert.deepEqual(await desk.json("stop"), { stopped: true });
});

Deno.test("the app stays within reach, and alone, when its socket, contact file or lock is removed", async () => {
  await using desk = await desktop();
  const app = await desk.record();
  const contact = join(desk.home, "recorder.json");
  const removeSocket = () =>
    Deno.removeSync(dirname(JSON.parse(Deno.readTextFileSync(contact)).address.path), { recursive: true });
  for (const remove of [removeSocket, () => Deno.removeSync(contact)]) {
    remove();
    const { state, running } = await desk.json("status");
    assert.deepEqual([state, running], ["recording", true]);
  }
  const { pid } = await desk.json("status");
  Deno.removeSync(join(desk.home, "recorder.lock"));
  assert.match((await desk.run(["start", "--no-tray"])).stderr, /already running/);
  await statusWhere(desk, "a new recorder", (status) => status.state === "recording" && status.pid !== pid);
  removeSocket();
  assert.deepEqual(await desk.json("stop"), { stopped: true });
  await until("the app to end", () => !isAlive(app.pid));
});

Deno.test("recording goes on in the same window when history.db is deleted or cut short", async () => {
  await using desk = await desktop();
  await desk.record();
  await desk.mousepad("before the deletion");
  await desk.found("before the deletion");
  const path = join(desk.home, "history.db");
  Deno.removeSync(path);
  await until("a new history", () => fileIdentity(path));
  await desk.found("before the deletion");
  await desk.type("typed afterwards");
  await desk.found(["typed afterwards", "--kind", "text.committed"]);

  Deno.truncateSync(path, 0);
  await statusWhere(
    desk,
    "the recovery",
    ({ state, problem }) => state === "recording" && /kept as/.test(problem?.cause),
  );
  await desk.mousepad("after the cut");
  await desk.found("after the cut");
});
