import assert from "node:assert/strict";
import { join } from "node:path";
import { selfCommand } from "../../core/base/install.ts";
import { desktop } from "../support/desktop.ts";
import { until } from "../support/scratch.ts";
import { isAlive, statusWhere } from "./support.ts";

/** A small file system in the data folder. Only the commands that are run through the result see it. */
async function smallDisk(desk) {
  Deno.mkdirSync(desk.home);
  const script = 'mount -t tmpfs -o size=2m tmpfs "$DAYBOOK_HOME" && echo mounted && exec sleep infinity';
  const { pid } = await desk.launchServer(["unshare", "-rm", "sh", "-c", script]);
  const command = (
    ...args
  ) => ["nsenter", "-t", `${pid}`, "-U", "-m", "--preserve-credentials", ...selfCommand("cli", ...args)];
  const folder = `/proc/${pid}/root${desk.home}`;
  const filler = join(folder, "filler");
  return {
    folder,
    start: (...args) => desk.launch(command("start", "--no-tray", ...args)),
    json: async (...args) => JSON.parse(await desk.exec(...command(...args, "--json"))),
    fill: () => assert.throws(() => Deno.writeFileSync(filler, new Uint8Array(3e6), { append: true }), /No space left/),
    free: () => Deno.removeSync(filler),
  };
}

const inState = (disk, wanted) => statusWhere(disk, wanted, ({ state, running }) => running && state === wanted);

Deno.test("a full disk is named, the switches still work, and recording resumes when there is room", async () => {
  await using desk = await desktop();
  const disk = await smallDisk(desk);
  disk.start("--enable");
  await inState(disk, "recording");
  disk.fill();
  await desk.mousepad("shown while full\n".repeat(20));
  assert.match((await inState(disk, "failed")).problem.cause, /disk is full/);
  assert.ok((await disk.json("pause", "--for", "1h")).pausedUntil);
  assert.equal((await disk.json("disable")).state, "off");
  assert.equal((await disk.json("enable")).state, "paused");

  disk.free();
  await desk.mousepad("shown while paused");
  await until("the pause to be saved", () => JSON.parse(Deno.readTextFileSync(join(disk.folder, "config.json"))).pause);
  await desk.mousepad("");
  await disk.json("resume");
  await until("a first look", async () => (await disk.json("query", "--kind", "window.changed")).count);
  await desk.type("typed with room");
  await until("recording to resume", async () => (await disk.json("query", "with room")).count);
  assert.equal((await disk.json("status")).state, "recording");
  assert.equal((await disk.json("query", "shown while paused")).count, 0);
});

Deno.test("started on a full disk, the app waits as failed, can be stopped, and records once there is room", async () => {
  await using desk = await desktop();
  const disk = await smallDisk(desk);
  disk.fill();
  const first = disk.start("--enable");
  assert.match((await inState(disk, "failed")).problem.cause, /disk is full/);
  assert.deepEqual(await disk.json("stop"), { stopped: true });
  await until("the app to end", () => !isAlive(first.pid));

  disk.start();
  await inState(disk, "failed");
  disk.free();
  await desk.mousepad("shown with room");
  await until("recording to begin", async () => (await disk.json("query", "shown with room")).count);
  const { state, problem } = await disk.json("status");
  assert.deepEqual([state, problem], ["recording", undefined]);
});
