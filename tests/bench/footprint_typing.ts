/** How long a key takes to show in a large page, and how much of the delay is Chromium's own for having a tree. */

import { setTimeout as sleep } from "node:timers/promises";
import { desktop } from "../support/desktop.ts";
import { until } from "../support/scratch.ts";
import { article, row, startRecorder, typeOn, words } from "./footprint_work.ts";

const ROUNDS = 4;
const KEYS = 64;
const LOAD_MS = 15_000;
/** A recorder takes its first snapshot within this time. */
const SETTLE_MS = 1500;

/** The page times each key from its X event to the frame after it, and sends the times to `results` at Escape. */
function largePage(results) {
  return `<title>Large</title><textarea autofocus rows=8 cols=80></textarea>
    ${article(12_500, () => `<p><b>${words(2)}</b> <a href="#">${words(1)}</a> <i>${words(3)}</i></p>`)}
    <script>const times = [];
      onkeydown = ({ key, timeStamp }) => key === "Escape"
        ? fetch("${results}", { method: "POST", body: JSON.stringify(times.splice(0)) })
        : requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - timeStamp)));
    </script>`;
}

/**
 * Chromium builds its tree when it is first read, and keeps it from then on. So one browser is never read, and the
 * other is typed in with each recorder and with neither. They take turns, so that other load slows all alike.
 */
export async function typing(commands) {
  await using desk = await desktop();
  let sent;
  const page = desk.serve(largePage(desk.serve(async (request) => (sent = await request.json(), new Response()))));
  const read = await desk.chromium(page, { title: /Large/, profile: "read" });
  const [former, present] = await Promise.all(commands.map((command) => startRecorder(desk, command)));
  await sleep(LOAD_MS);
  for (const recorder of [former, present]) await recorder.run("disable");
  const unread = await desk.chromium(page, { title: /Large/, profile: "unread" });
  await sleep(LOAD_MS / 2);

  async function timeKeys(browser, recorder) {
    await browser.activate();
    await recorder?.run("enable");
    await sleep(SETTLE_MS);
    sent = undefined;
    await typeOn(desk, words(KEYS).slice(0, KEYS));
    await desk.key("Escape");
    const times = await until("the page's times", () => sent);
    await recorder?.run("disable");
    return times;
  }

  const cases = [
    { what: "without accessibility", browser: unread, times: [] },
    { what: "with Chromium's tree, and no recorder", browser: read, times: [] },
    { what: "with 0.1.0", browser: read, recorder: former, times: [] },
    { what: "with this version", browser: read, recorder: present, times: [], goal: "p95 at most 1.05x" },
  ];
  for (let round = 0; round < ROUNDS; round++) {
    for (const { browser, recorder, times } of cases) times.push(...await timeKeys(browser, recorder));
  }
  const quantile = ({ times }, share) => times.toSorted((a, b) => a - b)[Math.floor(times.length * share)];
  console.log("\nTyping in a 50,000-node page, from key to frame: median and p95");
  for (const each of cases) {
    const [median, p95] = [quantile(each, 0.5), quantile(each, 0.95)];
    const ratio = p95 / quantile(cases[0], 0.95);
    row(each.what, `${median.toFixed(1)} ms, ${p95.toFixed(1)} ms (${ratio.toFixed(2)}x)`, each.goal);
  }
}
