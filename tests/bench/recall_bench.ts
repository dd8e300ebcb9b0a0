/**
 * The bytes that an agent reads to answer twenty questions, against ripgrep over the same history as JSONL.
 * deno run -A tests/bench/recall_bench.ts [DAYS] [SEED]
 *
 * Each call is put to ripgrep with the same pattern, app and kind. "in range" gives it only the lines of the call's
 * range, and "and tail" also keeps only as many of the newest lines as the call's limit allows.
 */

import { resolveSpan } from "../../core/base/time/mod.ts";
import { connect } from "../agents/client.ts";
import { answer, QUESTIONS } from "../agents/questions.ts";
import { work } from "../agents/session.ts";
import { askAboutTime } from "../agents/time_questions.ts";
import { desktop } from "../support/desktop.ts";

const [days = 7, seed = 1] = Deno.args.map(Number);
const USUAL_LIMIT = 50;
const HOUR_MS = 3_600_000;

async function rg(args, input) {
  const child = new Deno.Command("rg", { args: ["-i", ...args], stdin: "piped", stdout: "piped" }).spawn();
  const [{ code, stdout }] = await Promise.all([child.output(), new Blob([input]).stream().pipeTo(child.stdin)]);
  if (code > 1) throw new Error(`rg ${args.join(" ")} failed`);
  return new TextDecoder().decode(stdout);
}

/** The lines that a pipeline of ripgreps prints for a call. */
async function grepped(history, { name, input: { text, regex, app, kind, id } }) {
  const filters = [
    text && ["-F", text],
    regex && [regex],
    app && [`"app":\\{[^}]*${app}`],
    kind && ["-F", `"kind":"${kind}"`],
    id && [`"(id|visit)":${id}\\b`],
    /timeline|usage/.test(name) && ["-F", '"kind":"visit"'],
  ];
  let lines = history;
  for (const args of filters.filter(Boolean)) lines = await rg(args, lines);
  return lines.match(/[^\n]+\n/g) ?? [];
}

/** Those of `lines` that are in the range of a call. */
function inRange(lines, { text, regex, id, since }) {
  const span = resolveSpan({ since }, Date.now(), text || regex || id ? 0 : Date.now() - HOUR_MS);
  return lines.filter((line) => {
    const { end, ts } = JSON.parse(line);
    return Date.parse(end ?? ts) >= span.since;
  });
}

await using desk = await desktop();
const facts = await work(desk, { seed, days });
const history = (await desk.run(["export"])).stdout;
await using agent = await connect(desk, { scopes: ["activity.read"] });

const size = (lines) => new TextEncoder().encode(lines.join("")).length;
const rows = [];
for (const question of QUESTIONS) {
  const { calls, bytes, found } = await answer(agent, question, facts);
  const row = {
    question: question[0],
    found: Number(found),
    calls: calls.length,
    daybook: bytes,
    rg: 0,
    "in range": 0,
    "and tail": 0,
  };
  for (const call of calls) {
    const lines = await grepped(history, call);
    row.rg += size(lines);
    const recent = inRange(lines, call.input);
    row["in range"] += size(recent);
    row["and tail"] += size(call.name === "get_entry" ? recent : recent.slice(-(call.input.limit ?? USUAL_LIMIT)));
  }
  rows.push(row);
}

const sum = (key) => rows.reduce((total, row) => total + row[key], 0);
const median = (key) => rows.map((row) => row[key] / row.daybook).sort((a, b) => a - b)[rows.length >> 1];
console.log(`${days} days and one recorded session: ${Math.round(size([history]) / 1e6)} MB of JSONL. Bytes returned:`);
console.table(rows);
console.log(`${sum("found")} of ${rows.length} answered, in ${sum("daybook")} bytes`);
for (const key of ["rg", "in range", "and tail"]) {
  console.log(
    `${key}: ${(sum(key) / sum("daybook")).toFixed(1)}x as many in all, ${median(key).toFixed(1)}x at the median`,
  );
}

console.log("Questions about time, on a scripted week after the generated days:");
console.table(await askAboutTime({ days, seed }));
