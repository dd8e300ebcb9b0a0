/**
 * Times a running `find` and FTS5 in turns, in a process that holds nothing else. find_bench.ts runs it.
 * deno run -A tests/bench/ranking_timer.ts DATA_FOLDER FTS5_FILE SEARCHES_FILE
 */

import { createContext } from "../../core/context.ts";
import { find } from "../../core/operations/history/find.ts";
import { keysOf } from "../support/store.ts";
import { median } from "./installed.ts";
import { fts5 } from "./ranking_rivals.ts";

const [home, rivalPath, searchesPath] = Deno.args;
/** So many searches warm both up, and none is made twice. */
const UNTIMED = 100;
const TOP = 10;

/** The processor's time counts all threads, and a busy machine changes it less than the clock's. */
async function timed(work) {
  const before = process.cpuUsage();
  const began = performance.now();
  await work();
  const clock = performance.now() - began;
  const { user, system } = process.cpuUsage(before);
  return { clock, CPU: (user + system) / 1000 };
}

const context = createContext({ home, keys: () => Promise.resolve(keysOf(home)) });
using rival = fts5(rivalPath);
const rounds = [];
for (const about of JSON.parse(Deno.readTextFileSync(searchesPath))) {
  rounds.push({
    find: await timed(() => find(context, { about, limit: TOP })),
    FTS5: await timed(() => rival.search(about, TOP)),
  });
}
await context.close();

const ninetieth = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length * 0.9)];
const table = {};
for (const [name, summary] of Object.entries({ "median": median, "90th percentile": ninetieth })) {
  for (const measure of ["clock", "CPU"]) {
    const [ours, theirs] = ["find", "FTS5"].map((engine) =>
      summary(rounds.slice(UNTIMED).map((round) => round[engine][measure]))
    );
    table[`${name}, ${measure}`] = {
      "find": +ours.toFixed(1),
      "FTS5": +theirs.toFixed(1),
      "x faster": +(theirs / ours).toFixed(2),
    };
  }
}
console.log(
  `The top ten for three words, in ms, over ${rounds.length - UNTIMED} searches. The goal is 2x at the median.`,
);
console.table(table);
