/**
 * The viewer in Chromium, on 90 days of history.
 * deno run -A tests/bench/viewer_bench.ts [SEED]
 */

import { query } from "../../core/operations/history/query.ts";
import { stopViewer } from "../../core/app/viewer/instance.ts";
import { loadPage } from "../../core/http/page.ts";
import { fillHistory, seededRandom } from "../support/history_generator.ts";
import { scratch } from "../support/scratch.ts";
import { launchBrowser, viewer } from "../viewer/browser.ts";
import { chooseSearches } from "./history_searches.ts";

const DAYS = 90;
const RUNS = 5;
const SAMPLED_EVENTS = 3000;
/** As fast as a hard flick of a touchpad. */
const SCROLL_PX_PER_FRAME = 300;
const LATE_FRAME_MS = 34;
const [seed = 1] = Deno.args.map(Number);

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];
const rows = {};
function report(name, times, target = "") {
  rows[name] = { "median ms": Math.round(quantile(times, 0.5)), "worst ms": Math.round(quantile(times, 1)), target };
}

/** In the page: the time of the frame that first shows `selector`. */
function painted(selector) {
  return new Promise(function look(done) {
    requestAnimationFrame(() =>
      document.querySelector(selector) ? setTimeout(() => done(performance.now())) : look(done)
    );
  });
}

await using box = scratch();
fillHistory(box.home, { days: DAYS, seed });
const store = await box.context.store();
const newest = store.lastEventAt();
const sample = store.events({ since: newest - 20 * 86_400_000, until: newest }).take(SAMPLED_EVENTS)
  .flatMap(({ text = "" }) => text.split("\n")).toArray();
const countHits = async (text) => (await query(box.context, { text })).count;
await loadPage();
const browser = await launchBrowser(box.env);

const [starts, paints] = [[], []];
for (let run = 0; run < RUNS; run++) {
  const began = performance.now();
  const { url } = await box.json("open", "--print-url");
  starts.push(performance.now() - began);
  const page = await browser.newPage();
  await page.addInitScript(
    `history.replaceState({ zoom: "month" }, ""); paint = (${painted})(".timeline:has(.stack i) .visit")`,
  );
  await page.goto(url);
  paints.push(await page.evaluate("paint"));
  await page.close();
  await stopViewer(box.home);
}
report("start the server", starts);
report("first paint of 30 days, new server", paints, "500");

{
  await using view = await viewer(box, { browser });
  const { page, button } = view;
  await page.evaluate(`globalThis.painted = ${painted}; 0`);

  await button("30 days").click();
  await page.locator(".visit").first().waitFor();
  const scrolling = await page.evaluate(async (step) => {
    const frames = [];
    let [last, elements] = [await new Promise(requestAnimationFrame), 0];
    while (document.querySelector(".more") || scrollY + innerHeight < document.documentElement.scrollHeight - 1) {
      scrollBy(0, step);
      const now = await new Promise(requestAnimationFrame);
      frames.push(now - last);
      last = now;
      if (frames.length % 100 === 0) elements = Math.max(elements, document.getElementsByTagName("*").length);
    }
    return { frames, elements };
  }, SCROLL_PX_PER_FRAME);
  report("a frame, scrolling through 30 days", scrolling.frames);
  const late = scrolling.frames.filter((ms) => ms > LATE_FRAME_MS).length;
  console.log(`Scrolled ${await page.locator(".page-head p").textContent()}: ${scrolling.frames.length} frames,`);
  console.log(`${late} of them over ${LATE_FRAME_MS} ms, with at most ${scrolling.elements} elements in the page.`);

  for (const [kind, searches] of Object.entries(await chooseSearches(sample, seededRandom(seed), countHits))) {
    const times = [];
    for (const { text, regex } of searches) {
      await page.getByRole("searchbox").fill("");
      const toggle = button(regex ? "Regular expression" : "Exact text");
      if (await toggle.getAttribute("aria-pressed") !== "true") await toggle.click();
      times.push(
        await page.getByRole("searchbox").evaluate(async (input, value) => {
          const began = performance.now();
          input.value = value;
          input.dispatchEvent(new Event("input"));
          return await globalThis.painted(".results[aria-busy=false], [role=alert].empty") - began;
        }, text ?? regex),
      );
    }
    report(`search: ${kind}`, times, "150");
  }
}
await browser.close();
console.table(rows);
