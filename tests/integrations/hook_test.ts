import assert from "node:assert/strict";
import { join } from "node:path";
import { scratch } from "../support/scratch.ts";
import { checkReports, checkRepository, checkUnread, hookedShell } from "./shells.ts";

for (const shell of ["bash", "zsh", "fish"]) {
  Deno.test(`${shell} reports each command, and goes on in silence when daybook is frozen or stopped`, async () => {
    await using box = await hookedShell(shell, { before: shell === "fish" ? "" : "set -u" });
    await checkReports(box);
    await checkRepository(box);
    await checkUnread(box);
  });
}

for (const control of ["ignoreboth", "ignoreboth:erasedups"]) {
  Deno.test(`bash with ${control} reports repeats, and keeps its history, status and prompt command`, async () => {
    const before = `HISTCONTROL=${control}; PROMPT_COMMAND='echo "status=$?"; history -a;'`;
    await using box = await hookedShell("bash", { before });
    // bash dates its history to the second, which is all that tells a repeat under erasedups.
    const repeated = control.includes("erasedups") ? "sleep 1; false" : "false";
    const lines = [repeated, repeated, " false", "for n in 1; do", "true; done", "sleep 0 & last=$!", "true kept"];
    const shown = await box.type([
      ...lines,
      'echo "$_-$(($! - last))"',
      "history >list",
      " history -d -1",
      "true last",
    ]);
    const loop = "for n in 1; do true; done";
    const texts = (await box.commands("true last")).map(({ text }) => text);
    assert.deepEqual(texts.slice(0, 4), [repeated, repeated, loop, "sleep 0 & last=$!"]);
    assert.equal(texts.length, 8);
    assert.equal(shown.match(/status=1/g).length, 3);
    assert.match(shown, /kept-0/);
    const list = Deno.readTextFileSync(join(box.root, "list")).split("\n").map((row) => row.replace(/^ *\d+ +/, ""));
    assert.deepEqual(list.slice(0, 2), [repeated, loop]);
  });
}

Deno.test("the hook is added to a start-up file once, and taken out to the byte", async () => {
  await using box = scratch();
  const file = join(box.root, ".zshrc");
  const own = "alias l=ls\r\n# mine";
  Deno.writeTextFileSync(file, own);
  const installed = async () =>
    (await box.json("hook")).shells.filter((one) => one.installed).map(({ shell }) => shell);
  assert.deepEqual(await installed(), []);
  await box.json("hook", "zsh", "--install");
  const once = Deno.readTextFileSync(file);
  await box.json("hook", "ZSH", "--install");
  assert.equal(Deno.readTextFileSync(file), once);
  assert.deepEqual(await installed(), ["zsh"]);
  await box.json("hook", "zsh", "--uninstall");
  assert.equal(Deno.readTextFileSync(file), own);
  assert.match((await box.run(["hook", "csh"])).stderr, /must be one of bash, zsh, fish, powershell/);
});
