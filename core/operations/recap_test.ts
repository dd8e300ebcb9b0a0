import assert from "node:assert/strict";
import { DAY, iso, ms, seen, stored } from "../../tests/support/stored.ts";
import { addWorkWeek } from "../../tests/support/work_week.ts";
import { withoutOwnOutput } from "../privacy/own_output/mod.ts";
import { recap } from "./recap.ts";
import { addRule } from "./rules.ts";
import { renderRecap } from "./text/reports.ts";

const ran = (at, text, exit, cwd = undefined) => ({ at, kind: "command.ran", source: "shell", text, exit, cwd });
const ALL = { since: iso(0) };

Deno.test("a recap tells each project's time, commits, messages, failures and end", async () => {
  await using box = await stored();
  addWorkWeek(box.store, [ms(0)]);
  box.clock.now = DAY / 2;
  const answer = await recap(box.context, ALL);
  const uncited = answer.text.replace(/ \[\d+\]/g, "").replace(/, 2026[\d :-]+/g, "");
  assert.deepEqual(uncited.split("\n"), [
    "- **shop** 2h",
    "  - Worked on: totals.ts (1h 15m); \\~/src/shop/api (25m); Round totals · Pull Request #12 (20m)",
    "  - Committed: “Round totals once”",
    "  - Failed, then fixed: `npm test totals` (TypeError: totals is not iterable)",
    "  - Left off at: Round totals · Pull Request #12",
    "- **blog** 45m",
    "  - Worked on: about-totals.md (35m); \\~/src/blog (10m)",
    "  - Still failing: `hugo build` (exit code 255)",
    "  - Noted: “TODO add a chart”",
    "  - Left off at: about-totals.md",
    "- **Other** 1h 25m",
    "  - Worked on: Array.prototype.reduce() | MDN (40m); dev - Acme (25m); Board (20m)",
    "  - Wrote: “The fix for totals is ready for review” in dev - Acme",
    "- Left off at: **blog**, about-totals.md",
  ]);
  const scrolled = renderRecap(answer, "").split("\n").slice(4).join("\n");
  assert.doesNotMatch(withoutOwnOutput(scrolled), /hugo/);

  await addRule(box.context, { kind: "app", value: "slack" });
  const later = await recap(box.context, ALL);
  assert.doesNotMatch(later.text, /Acme|review/);
  assert.equal(later.totalSeconds, answer.totalSeconds);
});

Deno.test("a pass in another project fixes nothing, and a refused commit is none", async () => {
  await using box = await stored();
  const terminal = { app: "Terminal", title: "bash" };
  box.visit(0, 600, terminal, ran(100, "make", 2, "/home/dev/src/shop"), ran(400, "make", 0, "/home/dev/src/blog"));
  const screen = "$ git commit -m first\nnothing to commit\n$ git commit\n[main 1a2b3c4] Second\n$";
  box.visit(600, 700, { app: "Terminal", title: "~/src/blog" }, seen(650, screen));
  const { text, projects } = await recap(box.context, ALL);
  assert.deepEqual(projects, [{ name: "blog", seconds: 600 }, { name: "shop", seconds: 100 }]);
  assert.match(text, /Committed: “Second” \[\d+\]\n[^]*shop[^]*Still failing: `make`/);
});

Deno.test("a command that fails again just as before keeps its error", async () => {
  await using box = await stored();
  const screen = "$ make\nfatal: no rule\n$";
  const events = [ran(100, "make", 2), seen(102, screen), seen(200, "$"), ran(400, "make", 2), seen(402, screen)];
  box.visit(0, 600, { app: "Terminal", title: "~/src/shop" }, ...events);
  assert.match((await recap(box.context, ALL)).text, /Still failing: `make` \(fatal: no rule\)/);
});

Deno.test("a recap keeps to 4 KB however much was done", async () => {
  await using box = await stored();
  for (let at = 0; at < 50; at++) {
    const long = `${"第".repeat(200)}${at}`;
    const events = [ran(at * 70, `git commit -m "${long}"`, 0), ran(at * 70 + 1, `make ${long}`, 1)];
    box.visit(at * 70, at * 70 + 70, { app: "Terminal", title: `~/src/${at % 20}${"号".repeat(300)}` }, ...events);
  }
  const answer = await recap(box.context, ALL);
  assert.match(answer.text, /Committed/);
  for (const form of [JSON.stringify(answer, null, 2), renderRecap(answer)]) assert.ok(new Blob([form]).size <= 4000);
});
