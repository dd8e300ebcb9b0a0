/**
 * The encrypted store beside format 1, which is taken from git. Both are given the same days, searches and desktop.
 * deno run -A tests/bench/encryption_bench.ts [DAYS] [SEED]
 */

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { erase } from "../../core/operations/erase/erase.ts";
import { query } from "../../core/operations/history/query.ts";
import { OpenHistory } from "../../core/store/file/open_history.ts";
import { storeOn } from "../../core/store/store.ts";
import { keyringOn } from "../keys/keyring.ts";
import { desktop } from "../support/desktop.ts";
import { generateHistory, seededRandom, writeDay } from "../support/history_generator.ts";
import { until } from "../support/scratch.ts";
import { installFormerIn } from "./former.ts";
import { chooseSearches, sampleLines } from "./history_searches.ts";
import { installIn, median } from "./installed.ts";
import { cpuMs, family, memoryMb } from "./process_meter.ts";

const [days = 90, seed = 1] = Deno.args.map(Number);
const ROUNDS = 5;

const fixed = (value, digits = 1) => Number(value.toFixed(digits));

await using desk = await desktop();
const keyring = keyringOn(desk);

/** Each version has a data folder, its store, `query` and `erase` in this process, and the command that npm installs. */
async function formerVersion() {
  const { load, command } = await installFormerIn(join(desk.root, "former"));
  const home = join(desk.root, "former-data");
  const store = (await load("store/mod.ts")).openStore(home);
  const { query } = await load("history/query.ts");
  const { erase } = await load("history/erase.ts");
  return { home, store, query, erase, blocks: () => store.read((db) => db.blocks), command };
}

async function presentVersion() {
  const file = new OpenHistory(desk.home, { keys: desk.keys });
  const blocks = () => file.use((db) => db.cache("blocks"));
  return {
    home: desk.home,
    store: storeOn(file),
    query,
    erase,
    blocks,
    command: await installIn(join(desk.root, "package")),
  };
}

const versions = [await formerVersion(), await presentVersion()];
const [former, present] = versions;
const contextOf = ({ home, store }) => ({ ...desk.context, home, store: () => Promise.resolve(store) });
const ask = (version, search) => version.query(contextOf(version), search);
const run = ({ command, home }, ...args) => desk.exec("env", `DAYBOOK_HOME=${home}`, command, ...args);

const random = seededRandom(seed);
const sample = [];
let jsonlBytes = 0;
for (const day of generateHistory({ days, seed })) {
  for (const { store } of versions) writeDay(store, day);
  const events = day.visits.flatMap((visit) => visit.events);
  const lines = events.map((event) => `${JSON.stringify({ ...event, ts: new Date(event.ts).toISOString() })}\n`);
  jsonlBytes += new TextEncoder().encode(lines.join("")).length;
  sample.push(...sampleLines(events, days, random));
}
for (const { store } of versions) store.close();
const size = ({ store }) => ({
  MB: fixed(store.sizeBytes() / 1e6),
  "times smaller than JSONL (goal 12)": fixed(jsonlBytes / store.sizeBytes()),
});
console.table({ "format 1": size(former), "format 2": size(present) });

/** The CPU time that `work` takes for each version, children included. The versions take turns. */
async function cpuInTurns(searches, rounds, work) {
  const totals = [0, 0];
  for (let round = 0; round < rounds; round++) {
    for (const [index, version] of versions.entries()) {
      const before = cpuMs([Deno.pid]);
      for (const search of searches) await work(version, search);
      totals[index] += cpuMs([Deno.pid]) - before;
    }
  }
  const [before, after] = totals.map((total) => total / rounds / searches.length);
  return { "format 1 ms": fixed(before), "format 2 ms": fixed(after), "times as long": fixed(after / before, 2) };
}

/** Sealed blocks that the last run left in memory would not have to be decrypted. */
const afresh = (work) => (version, input) => {
  version.blocks().forEach((block, id, all) => block.open || all.delete(id));
  return work(version, input);
};

const askAfresh = afresh(ask);
const previewAfresh = afresh((version, filter) => version.erase(contextOf(version), { ...filter, dryRun: true }));

const askCold = (version, { text, regex }) => run(version, "query", ...text ? ["--", text] : ["--grep", regex]);

const kinds = await chooseSearches(sample, random, async (text) => (await ask(former, { text })).count);
const running = {};
for (const [name, searches] of Object.entries(kinds)) {
  // The first round only compiles the code.
  await cpuInTurns(searches, 1, askAfresh);
  running[name] = await cpuInTurns(searches, ROUNDS, askAfresh);
}
console.table(running);
const ratios = Object.values(running).map((row) => row["times as long"]);
console.log(`A running search takes ${median(ratios)} times as long at the median; the goal is 1.2.`);

const matching = (kind) => kinds[kind].map(({ text }) => ({ matching: text }));
const erases = {
  "a rare word": matching("rare word"),
  "a phrase of common words": matching("phrase of common words"),
  "an app in daily use": [{ app: "slack" }],
  "an app that was never used": [{ app: "zoom" }],
};
const previews = {};
for (const [name, filters] of Object.entries(erases)) previews[name] = await cpuInTurns(filters, 2, previewAfresh);
console.log("The preview of an erase. The goal is 0.2 times as long.");
console.table(previews);
for (const { store } of versions) store.close();

const cold = {};
for (const place of ["file", "keyring"]) {
  if (place === "keyring") await keyring.start();
  await until(`the key to be in a ${place}`, async () => (await desk.json("status")).encryption.key === place);
  await cpuInTurns(kinds["rare word"], 1, askCold);
  cold[`a new process, rare word, key in a ${place}`] = await cpuInTurns(kinds["rare word"], ROUNDS, askCold);
}
console.table(cold);

/** The memory of all the recorder's processes, with the tray on, after some typing in two apps. */
async function recorderMemory({ command, home }) {
  await using app = desk.launch([command, "start", "--enable"], { env: { DAYBOOK_HOME: home } });
  await until("recording", async () => JSON.parse(await run({ command, home }, "status", "--json")).pid);
  for (const window of windows) {
    await window.activate();
    await desk.type(`ls -l /usr/bin | head -${Math.ceil(random() * 99)}\n`, { keyMs: 100 });
    await sleep(2000);
  }
  await until("the chores to end", () => family(app.pid).length === 2, 300_000);
  await sleep(30_000);
  const { pss, anonymous } = memoryMb(family(app.pid));
  return { "MB PSS (goal 80)": fixed(pss), "MB anonymous": fixed(anonymous) };
}

const windows = [await desk.mousepad(sample.slice(0, 200).join("\n")), await desk.terminal()];
console.table({ "format 1": await recorderMemory(former), "format 2": await recorderMemory(present) });
