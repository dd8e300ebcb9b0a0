import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { filesUnder } from "../../core/app/bundle.ts";
import { installPath } from "../../core/base/install.ts";
import { desktop } from "../support/desktop.ts";
import { statusWhere } from "./support.ts";

const PARTS = ["cli.ts", "main.ts", "deno.json", "deno.lock", "package.json", "core", "ffi", "assets"];

Deno.test("a start in an updated checkout leaves the running app's bundle, and removes one that is not in use", async () => {
  await using desk = await desktop();
  const checkout = join(desk.root, "checkout");
  for (const name of PARTS) cpSync(installPath(name), join(checkout, name), { recursive: true });
  const start = [Deno.execPath(), "run", "-A", join(checkout, "cli.ts"), "start", "--enable", "--no-tray"];
  desk.launch(start);
  const { pid } = await statusWhere(desk, "the app", ({ state }) => state === "recording");
  const dist = join(checkout, "dist");
  const bundles = () => Array.from(Deno.readDirSync(dist), ({ name }) => name);
  const [inUse] = bundles();
  cpSync(join(dist, inUse), join(dist, "app-1"), { recursive: true });
  for (const file of filesUnder(dist)) Deno.utimeSync(file, 1000, 1000);
  Deno.utimeSync(join(checkout, "main.ts"), new Date(), new Date());

  assert.equal(await desk.attempt(...start), null);
  const env = { DAYBOOK_HOME: join(desk.root, "other") };
  desk.launch(start, { env });
  const other = { json: async () => JSON.parse((await desk.run(["status", "--json"], { env })).stdout) };
  await statusWhere(other, "an app on another folder", ({ running }) => running);
  assert.deepEqual([bundles().length, bundles().includes(inUse), bundles().includes("app-1")], [2, true, false]);
  Deno.kill(pid, "SIGKILL");
  await statusWhere(desk, "a new recorder", (status) => status.state === "recording" && status.pid !== pid);
});
