import assert from "node:assert/strict";
import { killIfRunning } from "./kill.ts";

Deno.test("a running child is killed, and one that has ended is left alone", async () => {
  const child = new Deno.Command(Deno.execPath(), { args: ["eval", "setInterval(() => {}, 1000)"] }).spawn();
  killIfRunning(child, "SIGKILL");
  assert.equal((await child.status).success, false);
  assert.throws(() => child.kill("SIGKILL"), /already terminated/);
  killIfRunning(child, "SIGKILL");
});
