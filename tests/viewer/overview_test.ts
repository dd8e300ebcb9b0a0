import assert from "node:assert/strict";
import { connect } from "../agents/client.ts";
import { scratch } from "../support/scratch.ts";
import { addWorkWeek } from "../support/work_week.ts";
import { viewer } from "./browser.ts";

/** Each day's work runs past midnight. In the last night, the clocks in Berlin go back at 01:00 UTC. */
const STARTS = [21, 22, 23, 24, 25].map((day) => Date.parse(`2025-10-${day}T21:30:00Z`));
const SUNDAY = ["--since", "2025-10-26", "--until", "2025-10-26"];
const WEEK = ["--since", "2025-10-20", "--until", "2025-10-26"];

Deno.test("the Overview, the CLI and MCP agree across midnight and a change of clocks", async () => {
  await using box = scratch({ env: { TZ: "Europe/Berlin" } });
  addWorkWeek(await box.context.store(), STARTS);
  const sunday = await box.json("report", ...SUNDAY);
  assert.deepEqual(sunday.rows.map(({ name, seconds }) => [name, seconds / 60]), [
    ["shop", 110],
    ["blog", 45],
    ["Other", 65],
  ]);
  assert.equal(sunday.totalSeconds + sunday.notRecordedSeconds, 25 * 3600);

  await using agent = await connect(box, { scopes: ["activity.read"] });
  const { text } = await agent.call("get_time_report", { since: "2025-10-26", until: "2025-10-26" });
  assert.match(text, /^3h 40m by project[^]*1h 50m.*shop[^]*45m.*blog[^]*1h 5m.*Other[^]*Not recorded: 21h 20m/);

  await using view = await viewer(box, { page: "overview", permissions: ["clipboard-read", "clipboard-write"] });
  const { page, button, shows } = view;
  const projects = (...expected) => shows("[aria-label=Projects] .top-row", expected);
  await page.getByLabel("Go to a day").fill("2025-10-26");
  await projects("shop1 h 50 min", "blog45 min", "Other1 h 5 min");
  await shows(".page-head p", ["3 h 40 min recorded, 21 h 20 min not"]);
  assert.equal(await page.locator(".project-chart li").count(), 25);

  await button("7 days").click();
  await projects("shop10 h", "blog3 h 45 min", "Other7 h 5 min");
  await page.getByText("Round totals once").waitFor();
  await view.checkAccessibility();
  await button("Copy").click();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), (await box.json("recap", ...WEEK)).text);
  const [download] = await Promise.all([page.waitForEvent("download"), button("Download CSV").click()]);
  const sheet = await box.run(["report", ...WEEK, "--by", "day,project", "--format", "csv"]);
  assert.equal(Deno.readTextFileSync(await download.path()).trim(), sheet.stdout.trim());
  assert.match(sheet.stdout, /day,project,seconds,hours\r\n2025-10-21,shop,600,0.17\r\n/);

  await button("Assign tracker.example to a project").click();
  await page.getByLabel("Project", { exact: true }).fill("shop");
  await page.keyboard.press("Enter");
  await projects("shop11 h 40 min", "blog3 h 45 min", "Other5 h 25 min");
  await page.locator(".top-row", { hasText: /^shop/ }).click();
  await shows(".page-head p", ["11 h 40 min in this slice"]);
  await page.locator(".visit-head", { hasText: "Board" }).first().waitFor();
  assert.equal(await page.locator(".visit-head", { hasText: "blog" }).count(), 0);
  await page.goBack();
  await button("Remove tracker.example from shop").click();
  await projects("shop10 h", "blog3 h 45 min", "Other7 h 5 min");
});
