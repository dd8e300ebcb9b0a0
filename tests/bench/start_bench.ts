/**
 * How long each read command takes as a new process on an empty history, against a Deno that does nothing.
 * deno run -A tests/bench/start_bench.ts [ROUNDS]
 */

import { join } from "node:path";
import { scratch } from "../support/scratch.ts";
import { installIn, timeInTurns } from "./installed.ts";

const [rounds = 21] = Deno.args.map(Number);
const GOAL = 5;
const COMMANDS = [
  ...["--help", "query kiln", "query --grep k.ln", "timeline", "apps", "digests", "export"],
  ...["status", "config", "rules list", "agents list", "agents log"],
];

await using box = scratch();
const daybook = await installIn(join(box.root, "package"));
const empty = join(box.root, "empty.js");
Deno.writeTextFileSync(empty, "");

const running = (program, args) => async () => {
  const { success } = await new Deno.Command(program, { args, env: box.env, stdout: "null" }).output();
  if (!success) throw new Error(`${args.join(" ")} failed`);
};

const { bare, ...commands } = await timeInTurns({
  bare: running(Deno.execPath(), ["run", "-A", "--no-config", empty]),
  ...Object.fromEntries(COMMANDS.map((line) => [line, running(daybook, line.split(" "))])),
}, rounds);

console.log(`Medians of ${rounds} rounds. A bare Deno takes ${bare.toFixed(1)} ms; the goal is ${GOAL} times that.`);
console.table(
  Object.entries(commands).map(([command, ms]) => ({ command, ms: Math.round(ms), times: +(ms / bare).toFixed(1) })),
);
