import assert from "node:assert/strict";
import { desktop } from "../support/desktop.ts";

Deno.test("commands in xterm are recorded for that window, but not while it is excluded or paused", async () => {
  await using desk = await desktop();
  await desk.json("hook", "bash", "--install");
  await desk.record();
  const xterm = await desk.open(["xterm", "-e", "bash"]);
  await desk.found(["--kind", "window.changed"]);
  const run = async (line) => {
    await desk.type(`${line}; touch done$?\n`);
    await desk.exec("sh", "-c", "until rm done? 2>/dev/null; do sleep 0.05; done");
  };
  await run("cd");
  await desk.type("DB_PASSWORD=hunter2hunter2 ls /no-such-folder\n");
  const failed = await desk.found(["--failed"]);
  assert.deepEqual(
    [failed.kind, failed.source, failed.text, failed.exit, failed.cwd, failed.app.id.includes("xterm")],
    ["command.ran", "shell", "DB_PASSWORD=[REDACTED_PASSWORD] ls /no-such-folder", 2, desk.root, true],
  );

  await desk.type("until rm go 2>/dev/null; do sleep 0.1; done; echo slow\n");
  await desk.mousepad("elsewhere");
  await desk.found("elsewhere");
  await desk.exec("touch", "go");
  assert.equal((await desk.found("echo slow")).app.id, failed.app.id);

  await xterm.activate();
  await desk.json("pause");
  await run("echo unwanted-paused");
  await desk.json("rules", "add", "--app", "xterm");
  await desk.json("resume");
  await run("echo unwanted-excluded");
  await desk.terminal();
  await desk.found(["--app", "xfce4-terminal"]);
  assert.doesNotMatch(JSON.stringify(await desk.exported()), /unwanted|hunter2/);
});
