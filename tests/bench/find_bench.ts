/**
 * `find` against SQLite's FTS5: how often it finds what is half remembered, how well it ranks, and how fast it is.
 * deno run -A tests/bench/find_bench.ts [CRANFIELD_FOLDER] [--days 90] [--seed 1]
 */

import { join } from "node:path";
import { parseArgs } from "node:util";
import { find } from "../../core/operations/history/find.ts";
import { loadCorpus } from "../support/history_corpus.ts";
import { generateHistory, seededRandom, writeDay } from "../support/history_generator.ts";
import { scratch } from "../support/scratch.ts";
import { installIn, timeInTurns } from "./installed.ts";
import { halfRemembered, realMisspellings } from "./ranking_questions.ts";
import { fts5 } from "./ranking_rivals.ts";

const options = { days: { type: "string", default: "90" }, seed: { type: "string", default: "1" } };
const { values, positionals: [cranfield] } = parseArgs({ args: Deno.args, options, allowPositionals: true });
const days = Number(values.days);
const seed = Number(values.seed);
const DOCUMENTS = 2000;
const DOCUMENT_CHARS = 1200;
const SEARCHES = 300;
const TIMED_SEARCHES = 600;
const NEW_PROCESSES = 11;
const TOP = 10;

const random = seededRandom(seed);
const pick = (list) => list[Math.floor(random() * list.length)];
const fixed = (value, digits = 1) => Number(value.toFixed(digits));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Puts each document on a screen of its own, in both engines. Each search gives the places of documents in the list. */
async function enginesOn(documents) {
  const box = scratch();
  const rival = fts5();
  const start = Date.now() - documents.length * 60_000;
  const places = new Map();
  (await box.context.store()).write((writer) =>
    documents.forEach(({ title, text }, at) => {
      const ts = start + at * 60_000;
      const where = { app: { id: "viewer", name: "Viewer" }, window: { title } };
      const visit = writer.addVisit({ start: ts, end: ts + 60_000, ...where });
      places.set(writer.addEvent(visit, { ts, kind: "content.snapshot", ...where, text }), at);
    })
  );
  rival.add(documents.map((document, id) => ({ id, ...document })));
  const engines = {
    "find": async (about, limit) => (await find(box.context, { about, limit })).events.map(({ id }) => places.get(id)),
    "FTS5": rival.search,
    "FTS5 with correction": rival.correcting(documents.map(({ text }) => text)),
  };
  const dispose = () => (rival[Symbol.dispose](), box[Symbol.asyncDispose]());
  return { engines, [Symbol.asyncDispose]: dispose };
}

/** For each engine, the mean of what `measure` makes of its answers. */
async function means(engines, searches, limit, measure) {
  const row = {};
  for (const [name, search] of Object.entries(engines)) {
    const scores = [];
    for (const asked of searches) scores.push(measure(await search(asked.text, limit), asked));
    row[name] = mean(scores);
  }
  return row;
}

/** Runs of lines from all over a text, each about a screen long. */
function documentsFrom(lines) {
  const texts = [""];
  for (const line of lines) {
    if (texts.at(-1).length >= DOCUMENT_CHARS) texts.push("");
    texts[texts.length - 1] += `${line}\n`;
  }
  const step = Math.max(1, Math.floor(texts.length / DOCUMENTS));
  return texts.filter((_, at) => at % step === 0).slice(0, DOCUMENTS).map((text, at) => ({
    title: `Page ${at}`,
    text,
  }));
}

async function missedOfHalfRemembered(collections) {
  const table = {};
  for (const [name, documents] of Object.entries(collections)) {
    await using both = await enginesOn(documents);
    for (const [slips, misspellings] of [["random slips"], ["real misspellings", realMisspellings()]]) {
      const searches = Array.from({ length: SEARCHES }, () => Math.floor(random() * documents.length))
        .map((at) => ({ at, text: halfRemembered(documents[at].text, random, misspellings) })).filter(({ text }) =>
          text
        );
      const missed = await means(both.engines, searches, 3, (found, { at }) => found.includes(at) ? 0 : 100);
      const ratio = fixed(missed.find / missed.FTS5, 2);
      table[`${name}, ${slips}`] = {
        ...Object.fromEntries(Object.entries(missed).map(([key, share]) => [key, fixed(share)])),
        "find / FTS5": ratio,
      };
    }
  }
  console.log("Three words of a document: how often it is missing from the top three, in %");
  console.table(table);
}

function readCranfield(folder) {
  const read = (name) => Deno.readTextFileSync(join(folder, name)).replaceAll("\r", "");
  const field = (record, letter) =>
    record.split(/^\.(?=[TABW]$)/m).find((part) => part[0] === letter)?.slice(1).trim() ?? "";
  const records = (name) => read(name).split(/^\.I \d+\n/m).slice(1);
  const pairs = read("cranqrel").trim().split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  return {
    documents: records("cran.all.1400").map((record) => ({
      title: field(record, "T").replaceAll("\n", " "),
      text: field(record, "W"),
    })),
    searches: records("cran.qry").map((record, at) => ({
      // The collection sets words off with dashes, which would read as exclusions.
      text: field(record, "W").replace(/(?<!\S)-/g, ""),
      relevant: new Set(pairs.filter(([asked]) => asked === at + 1).map(([, document]) => document - 1)),
    })),
  };
}

async function rankCranfield({ documents, searches }) {
  await using both = await enginesOn(documents);
  const gain = (hits) => hits.reduce((sum, hit, at) => sum + hit / Math.log2(at + 2), 0);
  const row = await means(
    both.engines,
    searches,
    TOP,
    (found, { relevant }) =>
      gain(found.map((at) => relevant.has(at))) / gain(Array(Math.min(TOP, relevant.size)).fill(1)),
  );
  console.log(`Cranfield, ${searches.length} queries: nDCG@10`);
  console.table(Object.fromEntries(Object.entries(row).map(([name, value]) => [name, fixed(value, 3)])));
}

/** Fills the store of `box` and an FTS5 index at `rivalPath` with the same days. Returns searches from all over them. */
async function fillBoth(box, rivalPath, corpus) {
  const store = await box.context.store();
  using rival = fts5(rivalPath);
  const searches = [];
  let jsonlBytes = 0;
  let rows = 0;
  for (const day of generateHistory({ days, seed, corpus })) {
    writeDay(store, day);
    const events = day.visits.flatMap((visit) => visit.events);
    for (const event of events) {
      jsonlBytes += Buffer.byteLength(JSON.stringify({ ...event, ts: new Date(event.ts) })) + 1;
    }
    const snapshots = events.filter(({ kind }) => kind === "content.snapshot");
    rival.add(snapshots.map(({ window, text }) => ({ id: ++rows, title: window.title, text })));
    for (let left = TIMED_SEARCHES / days; left > 0; left--) {
      searches.push(halfRemembered(pick(snapshots).text, random));
    }
  }
  rival.optimize();
  store.close();
  const smaller = fixed(jsonlBytes / store.sizeBytes(), 2);
  console.log(`${days} days, ${rows} snapshots: the store is ${smaller}x smaller than JSONL. The goal is 10x.`);
  return searches.filter(Boolean);
}

async function timeNewProcesses(box, searches) {
  const daybook = await installIn(join(box.root, "package"));
  const running = (argumentsOf) => async () => {
    const { success } = await new Deno.Command(daybook, { args: argumentsOf(), env: box.env }).output();
    if (!success) throw new Error(`daybook ${argumentsOf()[0]} failed`);
  };
  const times = await timeInTurns({
    "find": running(() => ["find", pick(searches)]),
    "query that hits": running(() => ["query", "failed with status 503"]),
    "query that misses": running(() => ["query", pick(searches)]),
  }, NEW_PROCESSES);
  console.log("A new process of the installed command, median ms by the clock");
  console.table(Object.fromEntries(Object.entries(times).map(([name, ms]) => [name, Math.round(ms)])));
}

async function timeOnHistory(corpus) {
  await using box = scratch();
  const rivalPath = join(box.root, "fts5.db");
  const searchesPath = join(box.root, "searches.json");
  const searches = await fillBoth(box, rivalPath, corpus);
  Deno.writeTextFileSync(searchesPath, JSON.stringify(searches));
  const args = ["run", "-A", join(import.meta.dirname, "ranking_timer.ts"), box.home, rivalPath, searchesPath];
  if (!(await new Deno.Command(Deno.execPath(), { args }).spawn().status).success) throw new Error("the timing failed");
  await timeNewProcesses(box, searches);
}

const corpus = loadCorpus();
const judged = cranfield && readCranfield(cranfield);
const collections = Object.fromEntries(
  ["manuals", "dictionary", "chat", "code"].map((name) => [name, documentsFrom(corpus[name])]),
);
await missedOfHalfRemembered({ ...collections, ...judged && { Cranfield: judged.documents } });
if (judged) await rankCranfield(judged);
else console.log("To rank the Cranfield collection, give its folder: deno task bench find FOLDER");
if (days) await timeOnHistory(corpus);
