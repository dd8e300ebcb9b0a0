/** What the parts of the footprint benchmark share: recorders of both versions, and scripted work for them to record. */

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { seededRandom } from "../support/history_generator.ts";
import { until } from "../support/scratch.ts";
import { family } from "./process_meter.ts";

/** About 80 words a minute. xdotool splits its delay between the press and the release. */
const KEY_MS = 150;
const START_MS = 120_000;

const random = seededRandom(9);
const WORDS = Deno.readTextFileSync("/usr/share/common-licenses/GPL-3").match(/[a-z]{2,}/g);

export const words = (count) =>
  Array.from({ length: count }, () => WORDS[Math.floor(random() * WORDS.length)]).join(" ");
export const article = (paragraphs, paragraph) => Array.from({ length: paragraphs }, paragraph).join("");
export const typeOn = (desk, text) => desk.xdotool("type", "--delay", 2 * KEY_MS, "--", text);

export const row = (what, figure, goal = "") => console.log(`${what.padEnd(60)}${figure.padEnd(38)}${goal}`);

/** Prints a figure of 0.1.0, the same of the present version, and their ratio. */
export function compare(what, [former, present], unit, goal = undefined) {
  const [before, after] = [former, present].map((value) => Number(value.toPrecision(3)));
  row(what, `${before}${unit}, ${after}${unit} (${(present / former).toFixed(2)}x)`, goal && `at most ${goal}x`);
}

/** Starts the app of `command` with its tray, on a data folder of its own. `pids` are its two lasting processes. */
export async function startRecorder(desk, command) {
  const home = join(Deno.makeTempDirSync({ dir: desk.root }), "data");
  const run = (...args) => desk.exec("env", `DAYBOOK_HOME=${home}`, command, ...args);
  const app = desk.launch([command, "start", "--enable"], { env: { DAYBOOK_HOME: home } });
  await until("recording", async () => {
    const { running, state } = JSON.parse(await run("status", "--json"));
    return running && state === "recording";
  }, START_MS);
  await until("the chores of the start to end", () => family(app.pid).length === 2, START_MS);
  return { ...app, home, run, pids: family(app.pid) };
}

/** Opens an editor, a terminal and a browser. The function that it returns types in the first two and scrolls the third, in turn. */
export async function openWork(desk) {
  const paragraph = () => `<p>${words(30)} <a href="#">${words(2)}</a> ${words(20)}</p>`;
  const page = desk.serve(`<title>Article</title>${article(600, paragraph)}`);
  const apps = [await desk.mousepad(words(2000)), await desk.terminal(), await desk.chromium(page)];
  const [editor, terminal, browser] = apps;
  await sleep(15_000);

  async function work(rounds) {
    for (let round = 0; round < rounds; round++) {
      await editor.activate();
      await typeOn(desk, ` ${words(20).slice(0, 70)}`);
      await terminal.activate();
      await typeOn(desk, `ls -l /usr/bin | head -${50 + round}\r`);
      await sleep(2000);
      await browser.activate();
      await desk.xdotool("mousemove", 100, 600, "click", "--repeat", 16, "--delay", 500, 5);
    }
  }

  return work;
}
