/**
 * Import, export and deleting one visit, beside 0.1.0. Both run as npm installs them, on the same file.
 * deno run -A tests/bench/transfer_bench.ts [DAYS...] imports 9 days and then each of DAYS, which is 30 unless given.
 */

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { SqliteConnection } from "../../core/base/sqlite.ts";
import { DAY_MS } from "../../core/base/time/mod.ts";
import { historyPath } from "../../core/store/mod.ts";
import { filesHolding } from "../support/canary.ts";
import { fillHistory } from "../support/history_generator.ts";
import { scratch } from "../support/scratch.ts";
import { keysOf } from "../support/store.ts";
import { installFormerIn } from "./former.ts";
import { installIn, median } from "./installed.ts";
import { repeatHistory } from "./repeated_history.ts";

const MB = 1e6;
const FEW_DAYS = 9;
const DELETES = 9;

const fixed = (value, digits = 1) => Number(value.toFixed(digits));

await using shelf = scratch();
const former = (await installFormerIn(join(shelf.root, "former"))).command;
const present = await installIn(join(shelf.root, "package"));

/** Runs `command ...args` in `box` under GNU time, with its output going to the file `output`. */
async function measure({ command, box }, args, output = join(box.root, "output")) {
  const figures = join(box.root, "time");
  const script = 'figures=$1 output=$2; shift 2; exec time -f "%U %S %M %O" -o "$figures" "$@" > "$output"';
  const argv = ["-c", script, "sh", figures, output, command, ...args];
  const began = performance.now();
  const { success } = await new Deno.Command("sh", { args: argv, env: box.env, clearEnv: true }).spawn().status;
  const seconds = (performance.now() - began) / 1000;
  if (!success) throw new Error(`daybook ${args[0]} failed`);
  const [user, system, kib, sectors] = Deno.readTextFileSync(figures).split(" ").map(Number);
  const answer = () => JSON.parse(Deno.readTextFileSync(output));
  return { seconds, cpu: user + system, peak: kib * 1024, written: sectors * 512, answer };
}

/** Prints the cost of moving `days` of history, and returns both versions with that history. */
async function transfer(days, stack) {
  await using box = scratch();
  fillHistory(box.home, { days });
  const source = { command: present, box };
  const file = join(box.root, "history.jsonl");
  const versions = [former, present].map((command) => ({ command, box: stack.use(scratch()) }));
  const cost = ({ seconds, cpu, peak }) => ({ s: fixed(seconds), "CPU s": fixed(cpu), "peak MB": fixed(peak / MB, 0) });
  const rows = {
    "search through every block": cost(await measure(source, ["query", "--grep", String.raw`\b[a-z]{31}\b\W{9}`])),
    "search, the largest page": cost(await measure(source, ["query", "the", "--limit", "100000"])),
    "export": cost(await measure(source, ["export"], file)),
  };
  for (const step of ["import (goal 3)", "import again (goal 5)"]) {
    const before = await measure(versions[0], ["import", file, "--json"]);
    const after = await measure(versions[1], ["import", file, "--json"]);
    const counts = ({ events, visits, duplicates }) => ({ events, visits, duplicates });
    assert.deepEqual(counts(after.answer()), counts(before.answer()));
    rows[step] = {
      ...cost(after),
      "0.1.0 s": fixed(before.seconds),
      "0.1.0 CPU s": fixed(before.cpu),
      "times faster": fixed(before.seconds / after.seconds, 2),
    };
  }
  console.log(`${days} days, ${fixed(Deno.statSync(file).size / MB, 0)} MB of JSONL`);
  console.table(rows);
  return versions;
}

/** A copy of the few days of `version`, repeated until it has `days`. `ids` are visits from all over the few days. */
function lengthened({ command, box: original }, days, stack) {
  const box = stack.use(scratch());
  cpSync(original.root, box.root, { recursive: true });
  using db = new SqliteConnection(historyPath(box.home), {
    key: command === present ? keysOf(box.home).own() : undefined,
  });
  const visits = db.all("SELECT id FROM visits ORDER BY since");
  const ids = Array.from({ length: DELETES }, (_, at) => visits[Math.floor(visits.length * (at + 0.5) / DELETES)].id);
  repeatHistory(db, FEW_DAYS, days / FEW_DAYS);
  return { command, box, days, ids, runs: [] };
}

/** Adds a visit to a sealed block, deletes it, and looks for its text in every decrypted page and frame. */
async function proveGone(version) {
  const canary = crypto.randomUUID().replaceAll(/[\d-]/g, "x");
  const { root, home } = version.box;
  const path = join(root, "canary.jsonl");
  const shown = (daysAgo, text) => {
    const ts = new Date(Date.now() - daysAgo * DAY_MS).toISOString();
    return `${JSON.stringify({ ts, kind: "content.snapshot", app: "Notes", window: { title: text }, text })}\n`;
  };
  Deno.writeTextFileSync(path, shown(3, canary) + shown(2, "a later day"));
  await measure(version, ["import", path]);
  const [{ visit }] = (await measure(version, ["query", canary, "--json"])).answer().events;
  assert.notDeepEqual(filesHolding(home, canary), []);
  await measure(version, ["delete", String(visit), "--yes"]);
  assert.deepEqual(filesHolding(home, canary), []);
  console.log(`At ${version.days} days, the text of a deleted visit is in no page or frame of the decrypted files.`);
}

async function deleteVisits([formerFew, presentFew], stack) {
  const histories = [
    ...[9, 90].map((days) => lengthened(formerFew, days, stack)),
    ...[9, 90, 900].map((days) => lengthened(presentFew, days, stack)),
  ];
  for (let round = 0; round < DELETES; round++) {
    for (const history of histories) {
      const run = await measure(history, ["delete", String(history.ids[round]), "--yes", "--json"]);
      assert.equal(run.answer().visits, 1);
      history.runs.push(run);
    }
  }
  const usual = ({ runs }, figure) => median(runs.map((run) => run[figure]));
  const rowOf = (history) => ({
    "version": history.command === present ? "present" : "0.1.0",
    "days": history.days,
    "history MB": fixed(Deno.statSync(historyPath(history.box.home)).size / MB, 0),
    "s": fixed(usual(history, "seconds"), 2),
    "CPU s": fixed(usual(history, "cpu"), 2),
    "MB written": fixed(usual(history, "written") / MB),
    "times as long as at 9 days (goal 1.5)": fixed(
      usual(history, "seconds") / usual(histories.find(({ command }) => command === history.command), "seconds"),
      2,
    ),
  });
  console.log(
    `\`daybook delete\`, the median of ${DELETES} visits. Longer histories are the rows of 9 days, repeated.`,
  );
  console.table(histories.map(rowOf));
  await proveGone(histories.find(({ command, days }) => command === present && days === 90));
}

{
  await using stack = new AsyncDisposableStack();
  await deleteVisits(await transfer(FEW_DAYS, stack), stack);
}
for (const days of Deno.args.length ? Deno.args.map(Number).filter((days) => days !== FEW_DAYS) : [30]) {
  await using stack = new AsyncDisposableStack();
  await transfer(days, stack);
}
