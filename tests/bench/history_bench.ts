/**
 * The store against what its peers do, which is JSONL scanned by ripgrep.
 * deno run -A tests/bench/history_bench.ts [DAYS] [SEED]
 */

import { join } from "node:path";
import { selfCommand } from "../../core/base/install.ts";
import { erase } from "../../core/operations/erase/erase.ts";
import { query } from "../../core/operations/history/query.ts";
import { timeline } from "../../core/operations/history/timeline.ts";
import { apps } from "../../core/operations/history/usage.ts";
import { generateHistory, seededRandom, writeDay } from "../support/history_generator.ts";
import { scratch } from "../support/scratch.ts";
import { chooseSearches, sampleLines } from "./history_searches.ts";
import { installIn, median, timeInTurns } from "./installed.ts";
import { OpenHistory } from "../../core/store/file/open_history.ts";
import { storeOn } from "../../core/store/store.ts";

const [days = 90, seed = 1] = Deno.args.map(Number);
const RUNS = 5;
/** What takes longer than this is run only once. */
const LONG_MS = 1000;

const fixed = (value, digits = 1) => Number(value.toFixed(digits));

async function timed(work, runs = RUNS) {
  const times = [];
  while (times.length < runs && !(times[0] > LONG_MS)) {
    const began = performance.now();
    await work();
    times.push(performance.now() - began);
  }
  return median(times);
}

await using box = scratch();
const file = new OpenHistory(box.home, { keys: box.keys });
const store = storeOn(file);
const context = { ...box.context, store: () => Promise.resolve(store) };
const segments = join(box.root, "segments");
Deno.mkdirSync(segments);

const random = seededRandom(seed);
const sample = [];
let [jsonlBytes, events, writeMs] = [0, 0, 0];
for (const day of generateHistory({ days, seed })) {
  writeMs += await timed(() => writeDay(store, day), 1);
  const all = day.visits.flatMap((visit) => visit.events);
  const lines = all.map((event) => `${JSON.stringify({ ...event, ts: new Date(event.ts).toISOString() })}\n`);
  const bytes = new TextEncoder().encode(lines.join(""));
  Deno.writeFileSync(join(segments, `${all[0].ts}.jsonl`), bytes);
  [jsonlBytes, events] = [jsonlBytes + bytes.length, events + all.length];
  sample.push(...sampleLines(all, days, random));
}
store.close();
const storeBytes = store.sizeBytes();
console.log(`${days} days, ${events} events, written in ${fixed(writeMs / 1000)} s`);
console.log(
  `JSONL ${fixed(jsonlBytes / 1e6)} MB, store ${fixed(storeBytes / 1e6)} MB: ${
    fixed(jsonlBytes / storeBytes)
  }x smaller`,
);

/** Whether ripgrep finds `search`. What it prints goes nowhere, so it pays nothing for a reader. */
async function ripgrep({ text, regex }, ...options) {
  const args = ["--no-config", "--ignore-case", ...options, ...text ? ["-F"] : [], "-e", text ?? regex, segments];
  const { code } = await new Deno.Command("rg", { args, stdout: "null" }).output();
  if (code > 1) throw new Error(`rg ${args.join(" ")} failed`);
  return code === 0;
}

const launcher = await installIn(join(box.root, "package"));

/** Runs the command that npm installs. */
async function installed(...args) {
  const { success } = await new Deno.Command(launcher, { args, env: box.env, stdout: "null" }).output();
  if (!success) throw new Error(`daybook ${args.join(" ")} failed`);
}

const countHits = async (text) => (await query(context, { text })).count;
const [running, cold] = [{}, {}];
for (const [name, searches] of Object.entries(await chooseSearches(sample, random, countHits))) {
  const rows = [];
  for (const search of searches) {
    // Sealed blocks that the last run left in memory would make the next one look better than it is.
    const forget = () => file.use((db) => db.cache("blocks").forEach((block, id, all) => block.open || all.delete(id)));
    let found;
    const row = {
      running: await timed(async () => (forget(), await query(context, search))),
      ...await timeInTurns({
        cold: () => installed("query", ...search.text ? ["--", search.text] : ["--grep", search.regex]),
        counting: async () => found = await ripgrep(search, "--count"),
        printing: () => ripgrep(search),
      }, RUNS),
    };
    if (found !== (await query(context, search)).count > 0) {
      throw new Error(`rg disagrees on ${JSON.stringify(search)}`);
    }
    rows.push(row);
  }
  const ms = (key) => fixed(median(rows.map((row) => row[key])));
  const against = (theirs, ours) => {
    const ratios = rows.map((row) => row[theirs] / row[ours]);
    return {
      [`rg ${theirs} ms`]: ms(theirs),
      [`x ${theirs}`]: fixed(median(ratios)),
      [`worst x ${theirs}`]: fixed(Math.min(...ratios)),
    };
  };
  running[name] = { "running ms": ms("running"), ...against("counting", "running") };
  cold[name] = { "cold ms": ms("cold"), ...against("counting", "cold"), ...against("printing", "cold") };
}
console.table(running);
console.table(cold);

const month = { since: "30d" };
const { visits } = await timeline(context, { ...month, limit: 100_000 });
console.table({
  "time per app, 30 days": { ms: fixed(await timed(() => apps(context, month))) },
  "timeline, 30 days, first page": { ms: fixed(await timed(() => timeline(context, month))) },
  [`timeline, 30 days, all ${visits.length} visits`]: {
    ms: fixed(await timed(() => timeline(context, { ...month, limit: visits.length }))),
  },
  "the last hour, listed": { ms: fixed(await timed(() => query(context, {}))) },
  "deleting one visit": {
    ms: fixed(await timed(() => erase(context, { id: visits.splice(visits.length >> 1, 1)[0].id }))),
  },
});

/** The time and the peak resident memory of a command, by GNU time. */
async function measured(args, env = {}) {
  const { stderr, success } = await new Deno.Command("/usr/bin/time", {
    args: ["-f", "%e %M", ...selfCommand("cli", ...args)],
    env: { ...box.env, ...env },
    stdout: "null",
  }).output();
  const report = new TextDecoder().decode(stderr);
  if (!success) throw new Error(report);
  const [seconds, kilobytes] = report.trim().split("\n").at(-1).split(" ").map(Number);
  return { seconds, "peak MB": Math.round(kilobytes / 1024) };
}

console.table({
  "search through every block": await measured(["query", "--grep", String.raw`\b[a-z]{31}\b\W{9}`]),
  "export": await measured(["export"]),
  "import": await measured(["import", segments], { DAYBOOK_HOME: join(box.root, "imported") }),
});
