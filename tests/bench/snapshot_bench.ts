/** One snapshot of a page in each browser, against walks through libatspi, and how much of the viewport it holds. */

import { fileURLToPath } from "node:url";
import { attempt } from "../../core/ports/attempt.ts";
import { longPage, viewportReporter } from "../desktop/pages.ts";
import { desktop } from "../support/desktop.ts";
import { observe, openFilter } from "../support/desktop_observer.ts";
import { until } from "../support/scratch.ts";

const ROUNDS = 5;
const SNAPSHOTS_A_ROUND = 9;
const SIZES = Deno.args.length ? Deno.args.map(Number) : [600, 5000];
/** Above this the walks take minutes. */
const MAX_WALKED = 1000;
const WALK = fileURLToPath(new URL("snapshot_walk.ts", import.meta.url));

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function startWalker(desk) {
  const { child, stop } = desk.launch([Deno.execPath(), "run", "-A", "--no-config", WALK], {
    stdin: "piped",
    stdout: "piped",
  });
  const [input, output] = [child.stdin.getWriter(), child.stdout.getReader()];
  async function walk(method) {
    await input.write(new TextEncoder().encode(`${method}\n`));
    return JSON.parse(new TextDecoder().decode((await output.read()).value));
  }
  return { walk, stop };
}

async function measure(browser, paragraphs) {
  await using desk = await desktop();
  using observer = await observe(desk);
  let reported;
  const report = desk.serve(async (request) => (reported = await request.json(), new Response()));
  const scroll = `<script>onkeyup = () => { scrollTo(0, document.body.scrollHeight / 2); reportViewport(); }</script>`;
  await desk[browser](desk.serve(longPage("Long read", paragraphs, viewportReporter(report) + scroll)), {
    title: "Long read",
  });
  const { key } = await until("the window", () => observer.front()?.accessible && observer.front());
  const snapshot = () => observer.visible(key, openFilter(true), 65_536).text;
  await until("the page", () => attempt(snapshot)?.includes("para-0-start"));
  await desk.key("x");
  await until("the middle of the page", () => reported && attempt(snapshot)?.includes(reported.at(-1)));

  const walker = paragraphs <= MAX_WALKED ? startWalker(desk) : undefined;
  const times = { ours: [], whole: [], showing: [] };
  for (let round = 0; round < ROUNDS; round++) {
    for (const method of walker ? ["whole", "showing"] : []) times[method].push((await walker.walk(method)).ms);
    for (let i = 0; i < SNAPSHOTS_A_ROUND; i++) {
      const start = performance.now();
      snapshot();
      times.ours.push(performance.now() - start);
    }
  }
  const captured = new Set(snapshot().match(/[\w-]+/g));
  const ours = median(times.ours);
  const against = (method) =>
    walker ? `${median(times[method]).toFixed(0)} ms, ${(median(times[method]) / ours).toFixed(1)}x` : "";
  return {
    browser,
    paragraphs,
    snapshot: `${ours.toFixed(1)} ms`,
    "whole tree (goal 20x)": against("whole"),
    "skipping hidden (goal 2x)": against("showing"),
    "viewport words (goal 98%)": `${
      (100 * reported.filter((word) => captured.has(word)).length / reported.length).toFixed(1)
    }%`,
  };
}

const rows = [];
for (const browser of ["chromium", "firefox"]) for (const size of SIZES) rows.push(await measure(browser, size));
console.table(rows);
