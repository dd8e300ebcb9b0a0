/** Time and peak memory of search, export and import as history grows. Arguments are sizes in days: 9 and 90 unless given. */

import { join } from "node:path";
import { selfCommand } from "../../core/base/install.ts";
import { fillHistory } from "../support/history_generator.ts";
import { scratch } from "../support/scratch.ts";

const MB = 1e6;

/** Runs `daybook ...args` under GNU time, with its output going to the file `output`. */
async function measure(box, args, output = "/dev/null") {
  const figures = join(box.root, "time");
  const script = 'figures=$1 output=$2; shift 2; exec time -f "%e %U %S %M" -o "$figures" "$@" > "$output"';
  const argv = ["-c", script, "sh", figures, output, ...selfCommand("cli", ...args)];
  const { success } = await new Deno.Command("sh", { args: argv, env: box.env, clearEnv: true }).spawn().status;
  if (!success) throw new Error(`daybook ${args[0]} failed`);
  const [wall, user, system, kib] = Deno.readTextFileSync(figures).split(" ").map(Number);
  return { wall, cpu: user + system, bytes: kib * 1024 };
}

const rows = [];
for (const days of Deno.args.length ? Deno.args.map(Number) : [9, 90]) {
  await using source = scratch();
  await using copy = scratch();
  fillHistory(source.home, { days });
  const file = join(source.root, "history.jsonl");
  const steps = {
    "search through every block": await measure(source, ["query", "--grep", String.raw`\b[a-z]{31}\b\W{9}`]),
    "search, the largest page": await measure(source, ["query", "the", "--limit", "100000"]),
    "export": await measure(source, ["export"], file),
    "import": await measure(copy, ["import", file]),
    "import again": await measure(copy, ["import", file]),
  };
  const size = Deno.statSync(file).size / MB;
  for (const [step, { wall, cpu, bytes }] of Object.entries(steps)) {
    rows.push({
      days,
      "JSONL MB": Math.round(size),
      step,
      "seconds": wall,
      "CPU seconds": Number(cpu.toFixed(1)),
      "peak MB": Math.round(bytes / MB),
    });
  }
}
console.table(rows);
