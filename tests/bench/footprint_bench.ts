/** What the recorder costs, over all its processes, with the tray on and the viewer closed. Arguments pick parts. */

import { setTimeout as sleep } from "node:timers/promises";
import { prune } from "../../core/operations/erase/retention.ts";
import { CHECKPOINT_MS } from "../../core/store/mod.ts";
import { desktop } from "../support/desktop.ts";
import { generateHistory, seededRandom, writeDay } from "../support/history_generator.ts";
import { scratch, until } from "../support/scratch.ts";
import { cpuShares, descriptors, family, handedOverMb, memoryMb, named, writtenMb } from "./process_meter.ts";

const MEASURE_MS = 60_000;
const HOUR_MS = 3_600_000;
const DAY_MS = 8 * HOUR_MS;
const SWITCHES = 10_000;
/** About 80 words a minute. xdotool splits its delay between the press and the release. */
const KEY_MS = 150;

const row = (what, figure, target = "") => console.log(`${what.padEnd(58)}${figure.padEnd(30)}${target}`);
const percent = (share) => `${share.toFixed(2)}%`;

const random = seededRandom(9);
const WORDS = Deno.readTextFileSync("/usr/share/common-licenses/GPL-3").match(/[a-z]{2,}/g);
const words = (count) => Array.from({ length: count }, () => WORDS[Math.floor(random() * WORDS.length)]).join(" ");
const article = (paragraphs, paragraph) => Array.from({ length: paragraphs }, paragraph).join("");

async function recording(desk) {
  const { pid } = await desk.record({ args: ["--enable"] });
  await until("the chores of the start to end", () => family(pid).length === 2);
  return family(pid);
}

function reportMemory(when, ours) {
  const { pss, anonymous } = memoryMb(ours);
  row(`memory ${when}`, `${pss.toFixed(0)} MB PSS, ${anonymous.toFixed(1)} MB anon.`, "at most 80 and 45");
}

async function workingDay(recorded) {
  await using desk = await desktop();
  const ours = recorded ? await recording(desk) : [];
  const page = `<title>Article</title>${
    article(600, () => `<p>${words(30)} <a href="#">${words(2)}</a> ${words(20)}</p>`)
  }`;
  const apps = [await desk.mousepad(words(2000)), await desk.terminal(), await desk.chromium(desk.serve(page))];
  const [editor, terminal, browser] = apps;
  await sleep(15_000);
  const type = (text) => desk.xdotool("type", "--delay", 2 * KEY_MS, "--", text);
  const buses = named(desk.root, /^dbus-daemon|^at-spi/);
  const [began, before] = [performance.now(), writtenMb(ours)];
  const shares = await cpuShares([ours, family(...apps.map(({ pid }) => pid)), buses], async () => {
    for (let round = 0; round < 3; round++) {
      await editor.activate();
      await type(` ${words(20).slice(0, 70)}`);
      await terminal.activate();
      await type(`ls -l /usr/bin | head -${50 + round}\r`);
      await sleep(2000);
      await browser.activate();
      await desk.xdotool("mousemove", 100, 600, "click", "--repeat", 16, "--delay", 500, 5);
    }
  });
  if (!recorded) return shares;
  const daily = (writtenMb(ours) - before) * DAY_MS / (performance.now() - began);
  row("typing, scrolling and switching: our CPU", percent(shares[0]), "at most 1%");
  row("disk writes of 8 hours of that without a break", `${daily.toFixed(0)} MB`);
  // Memory is tidied once after work, which is not part of being idle.
  await sleep(MEASURE_MS / 2);
  // The hourly upkeep would count sixty times over in the minute that it falls in.
  const toHour = HOUR_MS - Date.now() % HOUR_MS;
  if (toHour < MEASURE_MS) await sleep(toHour + MEASURE_MS / 4);
  row("idle: our CPU", percent((await cpuShares([ours], () => sleep(MEASURE_MS)))[0]), "at most 0.1%");
  reportMemory("after that", ours);
  return shares;
}

async function work() {
  const [on, off] = [await workingDay(true), await workingDay(false)];
  row("the same work: CPU of the apps, without and with us", `${percent(off[1])}, ${percent(on[1])}`);
  row("the same work: CPU of the buses, without and with us", `${percent(off[2])}, ${percent(on[2])}`);
}

/** A generated day, committed as the recorder does. All that is handed to the system counts, coalesced or not. */
async function disk() {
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
  const ours = await recording(desk);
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
  const ours = await recording(desk);
  const windows = [await desk.mousepad(words(200)), await desk.featherpad(words(200))].map(({ window }) => window);
  async function flip(times) {
    const chain = Array.from({ length: 100 }, (_, i) => ["windowactivate", windows[i % 2], "sleep", 0.025]).flat();
    for (let done = 0; done < times; done += 100) await desk.xdotool(...chain);
    await sleep(MEASURE_MS / 2);
    return { ...memoryMb(ours), descriptors: descriptors(ours) };
  }
  const [before, after] = [await flip(SWITCHES / 20), await flip(SWITCHES)];
  const seen = (await desk.json("apps")).apps.reduce((sum, { visits }) => sum + visits, 0);
  const growth = `${(after.anonymous - before.anonymous).toFixed(1)} MB, ${
    after.descriptors - before.descriptors
  } descriptors`;
  row(`growth over ${SWITCHES} switches (${seen} visits in all)`, growth, "under 5 MB");
  reportMemory("after that", ours);
}

/** Times each key from its X event to the frame after it. */
async function latencies(recorded) {
  await using desk = await desktop();
  if (recorded) await recording(desk);
  let times;
  const results = desk.serve(async (request) => (times = await request.json(), new Response()));
  const page = `<title>Large</title><textarea autofocus rows=8 cols=80></textarea>
    ${article(12_500, () => `<p><b>${words(2)}</b> <a href="#">${words(1)}</a> <i>${words(3)}</i></p>`)}
    <script>const times = [];
      onkeydown = ({ key, timeStamp }) => key === "Escape"
        ? fetch("${results}", { method: "POST", body: JSON.stringify(times) })
        : requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - timeStamp)));
    </script>`;
  await desk.chromium(desk.serve(page), { title: /Large/ });
  await sleep(15_000);
  await desk.xdotool("type", "--delay", 2 * KEY_MS, "--", words(80).slice(0, 200));
  await desk.key("Escape");
  return await until("the page's times", () => times);
}

async function latency() {
  const times = [[], []];
  for (const recorded of [0, 1, 0, 1]) times[recorded].push(...await latencies(recorded));
  const [off, on] = times.map((all) => all.sort((a, b) => a - b)[Math.floor(all.length * 0.95)]);
  const figure = `${off.toFixed(1)}, ${on.toFixed(1)} ms (${(on / off).toFixed(2)}x)`;
  row("typing in a 50,000-node page: p95, without and with us", figure, "at most 1.10x");
}

for (const [name, part] of Object.entries({ work, disk, flood, switches, latency })) {
  if (Deno.args.length === 0 || Deno.args.includes(name)) await part();
}
