/**
 * A report by project beside `apps`, over the same generated days. Each figure is the least CPU time of a whole command.
 * deno run -A tests/bench/report_bench.ts [DAYS]
 */

import { fillHistory } from "../support/history_generator.ts";
import { scratch } from "../support/scratch.ts";

const days = Number(Deno.args[0] ?? 30);
const RUNS = 3;
const TICK_MS = 10;

await using box = scratch();
fillHistory(box.home, { days });

/** The CPU time of the children that have ended, which proc(5) calls cutime and cstime. */
function childrenMs() {
  const fields = Deno.readTextFileSync("/proc/self/stat").split(") ").at(-1).split(" ");
  return (Number(fields[13]) + Number(fields[14])) * TICK_MS;
}

async function measure(command, note = "") {
  const row = { command: command + note, ms: Infinity };
  for (let run = 0; run < RUNS; run++) {
    const before = childrenMs();
    const { stdout } = await box.run(command.split(" "));
    row.ms = Math.min(row.ms, childrenMs() - before);
    row.bytes = new Blob([stdout]).size;
  }
  return row;
}

const report = `report --by project --since ${days}d`;
const rows = [];
for (const command of [`apps --since ${days}d`, report, "recap --since 1d", "recap --since 7d"]) {
  rows.push(await measure(command));
}
// A path rule makes the report read the events of every visit to an editor.
await box.json("projects", "add", "client", "--path", "/srv/client");
rows.push(await measure(report, ", with a path rule"));
console.table(rows.map((row) => ({ ...row, "times apps": Number((row.ms / rows[0].ms).toFixed(1)) })));
