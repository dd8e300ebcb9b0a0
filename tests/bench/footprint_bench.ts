/**
 * What the recorder costs beside 0.1.0, over all its processes, with the tray on and the viewer closed. Arguments pick
 * parts. The parts `day`, `flood` and `switches` are of the present version alone, and run only when they are named.
 */

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { prune } from "../../core/operations/erase/retention.ts";
import { CHECKPOINT_MS } from "../../core/store/mod.ts";
import { desktop } from "../support/desktop.ts";
import { generateHistory, writeDay } from "../support/history_generator.ts";
import { scratch } from "../support/scratch.ts";
import { flicker } from "./footprint_flicker.ts";
import { typing } from "./footprint_typing.ts";
import { compare, openWork, row, startRecorder, words } from "./footprint_work.ts";
import { installFormerIn } from "./former.ts";
import { installIn } from "./installed.ts";
import { cpuShares, descriptors, handedOverMb, memoryMb, writtenMb } from "./process_meter.ts";

const MEASURE_MS = 60_000;
const HOUR_MS = 3_600_000;
const DAY_MS = 8 * HOUR_MS;
const SWITCHES = 10_000;

const percent = (share) => `${share.toFixed(2)}%`;

await using programs = scratch();
const former = await installFormerIn(join(programs.root, "former"));
const present = await installIn(join(programs.root, "present"));

function reportMemory(when, ours) {
  const { pss, anonymous } = memoryMb(ours);
  row(`memory ${when}`, `${pss.toFixed(0)} MB PSS, ${anonymous.toFixed(1)} MB anon.`, "at most 80 and 45");
}

/** Both versions record one desktop at once, so that they see the very same work. */
async function work() {
  await using desk = await desktop();
  const recorders = await Promise.all([former.command, present].map((command) => startRecorder(desk, command)));
  const both = recorders.map(({ pids }) => pids);
  const workFor = await openWork(desk);
  const [began, before] = [performance.now(), both.map(writtenMb)];
  const shares = await cpuShares(both, () => workFor(3));
  const daily = both.map((pids, at) => (writtenMb(pids) - before[at]) * DAY_MS / (performance.now() - began));
  compare("CPU while typing, scrolling and switching", shares, "%", 0.5);
  compare("disk writes of 8 hours of that without a break", daily, " MB", 0.33);
  // Memory is tidied once after work, which is not part of being idle.
  await sleep(MEASURE_MS / 2);
  // The hourly upkeep would count sixty times over in the minute that it falls in.
  const toHour = HOUR_MS - Date.now() % HOUR_MS;
  if (toHour < MEASURE_MS) await sleep(toHour + MEASURE_MS / 4);
  compare("CPU while idle", await cpuShares(both, () => sleep(MEASURE_MS)), "%", 0.5);
  const [formerMb, presentMb] = both.map((pids) => memoryMb(pids).anonymous.toFixed(1));
  row("anonymous memory after that", `${formerMb} MB, ${presentMb} MB`, "at most 45 MB");
  compare("different words recorded", await Promise.all(recorders.map(countWords)), "");
}

async function countWords({ run }) {
  const lines = (await run("export")).split("\n");
  return new Set(lines.flatMap((line) => JSON.parse(line).text?.match(/\S+/g) ?? [])).size;
}

/** A generated day, committed as the recorder does. All that is handed to the system counts, coalesced or not. */
async function day() {
  await using box = scratch();
  const [end, store] = [Date.now(), await box.context.store()];
  const days = [...generateHistory({ days: 12, seed: 9, end })];
  const [today] = days.splice(-2);
  for (const day of days) writeDay(store, day);
  const before = handedOverMb([Deno.pid]);
  for (const { events, ...visit } of today.visits) {
    const id = store.write((writer) => writer.addVisit({ ...visit, end: visit.start }));
    for (let at = visit.start; at < visit.end; at += CHECKPOINT_MS) {
      store.write((writer) => writer.updateVisit(id, { end: at }));
    }
    for (const event of events) {
      store.write((writer) => {
        writer.updateVisit(id, { end: visit.end + event.ts % 1000 });
        writer.addEvent(id, event);
      });
    }
  }
  await prune(box.context, { options: { ...await box.json("config"), retentionDays: 10 } });
  const events = today.visits.reduce((sum, visit) => sum + visit.events.length, 0);
  row(
    `disk writes of a day of ${events} events, with pruning`,
    `${(handedOverMb([Deno.pid]) - before).toFixed(0)} MB`,
    "under 200",
  );
}

async function flood() {
  await using desk = await desktop();
  const { pids: ours } = await startRecorder(desk, present);
  await desk.terminal();
  await desk.type("while :; do cat /usr/share/common-licenses/*; done\n");
  await sleep(3000);
  row(
    "a terminal flooding output: our CPU",
    percent((await cpuShares([ours], () => sleep(MEASURE_MS / 2)))[0]),
    "under 3%",
  );
}

async function switches() {
  await using desk = await desktop();
  const { pids: ours, run } = await startRecorder(desk, present);
  const windows = [await desk.mousepad(words(200)), await desk.featherpad(words(200))].map(({ window }) => window);
  async function flip(times) {
    const chain = Array.from({ length: 100 }, (_, i) => ["windowactivate", windows[i % 2], "sleep", 0.025]).flat();
    for (let done = 0; done < times; done += 100) await desk.xdotool(...chain);
    await sleep(MEASURE_MS / 2);
    return { ...memoryMb(ours), descriptors: descriptors(ours) };
  }
  const [before, after] = [await flip(SWITCHES / 20), await flip(SWITCHES)];
  const seen = JSON.parse(await run("apps", "--json")).apps.reduce((sum, { visits }) => sum + visits, 0);
  const growth = `${(after.anonymous - before.anonymous).toFixed(1)} MB, ${
    after.descriptors - before.descriptors
  } descriptors`;
  row(`growth over ${SWITCHES} switches (${seen} visits in all)`, growth, "under 5 MB");
  reportMemory("after that", ours);
}

const COMPARED = { work, flicker: () => flicker(former.load), typing: () => typing([former.command, present]) };
const PARTS = { ...COMPARED, day, flood, switches };

row("", "0.1.0, this version", "goal");
for (const name of Deno.args.length ? Deno.args : Object.keys(COMPARED)) await PARTS[name]();
