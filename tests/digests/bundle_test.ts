import assert from "node:assert/strict";
import { join } from "node:path";
import { bundlePrograms } from "../../core/app/bundle.ts";
import { BUNDLE } from "../../core/base/install.ts";
import { digestBox, work } from "./box.ts";

const PATIENCE_MS = 30_000;

// A minifier has dropped the disposal of a `using`, after which a run waited for its own lock.
Deno.test("the bundled command line writes digests, taking and releasing its locks many times", async () => {
  await using box = await digestBox([...work(0, "a"), ...work(1, "b")]);
  const folder = join(box.root, BUNDLE);
  await bundlePrograms(folder, ["cli"]);
  const args = ["run", "-A", "--no-config", join(folder, "cli.js"), "digests", "run"];
  const child = new Deno.Command(Deno.execPath(), { args, env: box.env, clearEnv: true, stdout: "null" }).spawn();
  const timer = setTimeout(() => child.kill("SIGKILL"), PATIENCE_MS);
  const { code } = await child.status;
  clearTimeout(timer);
  assert.deepEqual([code, box.names()], [0, ["0900Z", "0915Z"]]);
});
