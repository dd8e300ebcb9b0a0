/**
 * What the shell hook adds to a command and its prompt. deno run -A tests/bench/hook_bench.ts [SHELL...]
 * Each shell runs `echo`, typed ahead, with and without the hook. The shell's start is measured too and taken off.
 */

import { rmSync } from "node:fs";
import { join } from "node:path";
import { hookedShell } from "../integrations/shells.ts";

const COMMANDS = 100;
const ROUNDS = 2;
const TICK_MS = 10;
const HISTORIES = [".bash_history", ".local/share/fish/fish_history"];
const rows = [];

/** The CPU time of the children that this process has waited for, and of theirs. */
function childrenCpuMs() {
  const fields = Deno.readTextFileSync("/proc/self/stat").split(") ")[1].split(" ");
  return (Number(fields[13]) + Number(fields[14])) * TICK_MS;
}

async function msPerCommand(box) {
  const time = async (count) => {
    // A shell gets slower as its history grows.
    for (const name of HISTORIES) rmSync(join(box.root, name), { recursive: true, force: true });
    const began = childrenCpuMs();
    await box.type(Array.from({ length: count }, (_, at) => `echo ${at}`));
    return childrenCpuMs() - began;
  };
  let few = Infinity;
  let many = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    few = Math.min(few, await time(1));
    many = Math.min(many, await time(1 + COMMANDS));
  }
  return (many - few) / COMMANDS;
}

for (const shell of Deno.args.length ? Deno.args : ["bash", "zsh", "fish"]) {
  await using box = await hookedShell(shell);
  const reading = setInterval(box.read, 2);
  const recording = await msPerCommand(box);
  clearInterval(reading);
  const frozen = await msPerCommand(box);
  box.stop();
  const stopped = await msPerCommand(box);
  await box.json("hook", shell, "--uninstall");
  const bare = await msPerCommand(box);
  const added = (ms) => +(ms - bare).toFixed(1);
  rows.push({
    shell,
    bare: +bare.toFixed(1),
    recording: added(recording),
    frozen: added(frozen),
    stopped: added(stopped),
  });
}
console.log("Milliseconds of CPU for a command without the hook, and what the hook adds in each state of daybook.");
console.table(rows);
