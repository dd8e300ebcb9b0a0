import assert from "node:assert/strict";
import { setTimeout as stay } from "node:timers/promises";
import { folderIn, listKept } from "../../core/screenshots/files.ts";
import { screenshot } from "../../core/operations/screenshot.ts";
import { filesHolding } from "../support/canary.ts";
import { desktop } from "../support/desktop.ts";
import { until } from "../support/scratch.ts";
import { count, decode, share } from "./pixels.ts";

const TOKEN = ["ghp", "Zx81kQp0Lm3Nv7Rt5Wy9Bc2Df4Gh6Jk8Ms0A"].join("_");
const [GREEN, RED, GREY] = [0x40c060, 0xff0000, 0x808080];
/** Twice what a picture takes, for a window that must get none. */
const STAY_MS = 2500;

const page = (title, body) => `<title>${title}</title><body style="background:#40c060;margin:60px">${body}`;

Deno.test("the recorder pictures what it may, with no pixel of anything else, until it is erased", async () => {
  await using desk = await desktop();
  const marked = async () => (await desk.json("timeline")).visits.filter((visit) => visit.screenshot).reverse();
  async function pictureOf(title) {
    const visit = await until(
      `a picture of ${title}`,
      async () => (await marked()).find(({ window }) => window.title.includes(title)),
    );
    return { visit, pixels: await decode((await screenshot(desk.context, { id: visit.id })).jpeg) };
  }

  await desk.record();
  await desk.mousepad("before the opt-in");
  await desk.found("before the opt-in");
  await stay(STAY_MS);
  assert.throws(() => Deno.statSync(folderIn(desk.home)), Deno.errors.NotFound);

  await desk.json("rules", "add", "--title", "diary");
  const diary = await desk.open([
    "xlogo",
    "-title",
    "diary",
    "-bg",
    "red",
    "-fg",
    "red",
    "-geometry",
    "200x200+500+300",
  ]);
  await desk.exec("wmctrl", "-ir", diary.window, "-b", "add,above");
  await desk.json("config", "screenshots.enabled", "true");
  await desk.chromium(await desk.serve(page("Garden", "green canary words")), { title: "Garden" });
  const { visit, pixels } = await pictureOf("Garden");
  assert.equal(count(pixels, RED, 100), 0);
  assert.ok(count(pixels, GREY) > 190 * 190, "the excluded window leaves a hole");
  assert.ok(share(pixels, GREEN) + share(pixels, GREY) > 0.99, "the tab strip and address bar are cut off");

  await desk.chromium(await desk.serve(page("Hidden", "unseen")), { title: "Hidden", args: ["--incognito"] });
  await stay(STAY_MS);
  await desk.chromium(await desk.serve(page("Sign in", "Welcome <input aria-label=Password value=letters>")), {
    title: "Sign in",
  });
  await desk.found("Welcome");
  await stay(STAY_MS);
  await desk.mousepad(`deploy with ${TOKEN}`, { name: "keys.txt" });
  await desk.found("deploy with");
  await stay(STAY_MS);
  await desk.mousepad("the last note", { name: "last.txt" });
  assert.ok(share((await pictureOf("last.txt")).pixels, 0xffffff) > 0.5);
  // A window may be in front for a moment while the next one opens.
  const titles = new Set(
    (await marked()).map(({ window }) => window.title.match(/Garden|last\.txt/)?.[0] ?? window.title),
  );
  assert.deepEqual([[...titles], listKept(desk.home).length], [["Garden", "last.txt"], (await marked()).length]);

  await desk.json("clear", "--matching", "green canary", "--yes");
  assert.equal(await screenshot(desk.context, { id: visit.id }), undefined);
  assert.deepEqual([filesHolding(desk.home, "green canary"), filesHolding(desk.home, TOKEN)], [[], []]);
  await desk.json("clear", "--all", "--yes");
  await stay(STAY_MS);
  assert.deepEqual([...Deno.readDirSync(folderIn(desk.home))], []);
});
