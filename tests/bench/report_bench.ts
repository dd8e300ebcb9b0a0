/**
 * A report by project beside `apps`, over the same generated days. Each command runs in turn, and its best time counts.
 * deno run -A tests/bench/report_bench.ts [DAYS]
 */

import { askAboutTime } from "../agents/time_questions.ts";
import { fillHistory } from "../support/history_generator.ts";
import { scratch } from "../support/scratch.ts";

const days = Number(Deno.args[0] ?? 30);
const RUNS = 5;
const COMMANDS = [
  `apps --since ${days}d`,
  `report --by project --since ${days}d`,
  "recap --since 1d",
  "recap --since 7d",
];

await using box = scratch();
fillHistory(box.home, { days });
const rows = COMMANDS.map((command) => ({ command, ms: Infinity }));
for (let run = 0; run < RUNS; run++) {
  for (const row of rows) {
    const start = performance.now();
    const { stdout } = await box.run(row.command.split(" "));
    row.ms = Math.min(row.ms, Math.round(performance.now() - start));
    row.bytes = new Blob([stdout]).size;
  }
}
console.table(rows.map((row) => ({ ...row, "times apps": Number((row.ms / rows[0].ms).toFixed(1)) })));
console.table(await askAboutTime({ days: 2, seed: 1 }));
