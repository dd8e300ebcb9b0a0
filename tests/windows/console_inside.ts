import assert from "node:assert/strict";
import { readText } from "../../core/base/files.ts";
import { until } from "../support/scratch.ts";
import { scriptArgv } from "./inside.ts";

/** What became of the console of a process that was started by `launcher`. */
async function consoleOf(launcher, options = {}) {
  const file = Deno.makeTempFileSync();
  const [program, ...args] = [...launcher, ...scriptArgv("console_app.ts", file)];
  await new Deno.Command(program, { args, stdin: "null", stdout: "null", stderr: "null", ...options }).spawn().status;
  return JSON.parse(await until("its report", () => readText(file)));
}

Deno.test("a detached app gets a console without a window, for its children to share", async () => {
  assert.deepEqual(await consoleOf([], { detached: true }), {
    before: { attached: false, visible: false },
    after: { attached: true, visible: false },
  });
});

Deno.test("a console that was started minimised is hidden, and any other is left alone", async () => {
  const visibility = async (...flags) => {
    const { before, after } = await consoleOf(["start.exe", "/wait", ...flags]);
    return [before.visible, after.visible];
  };
  assert.deepEqual([await visibility("/min"), await visibility()], [[true, false], [true, true]]);
});
