import assert from "node:assert/strict";
import { seededRandom } from "../../../tests/support/history_generator.ts";
import { DAY, iso, stored } from "../../../tests/support/stored.ts";
import { addProject, listProjects, removeProject } from "../projects.ts";
import { reportCsv } from "../text/reports.ts";
import { report } from "./report.ts";
import { timeline } from "./timeline.ts";
import { apps } from "./usage.ts";

const CODE = { app: "Code", title: "cart.ts - shop - Visual Studio Code" };
const FOLDER = { app: "Terminal", title: "dev@box: ~/shop" };
const PULL = { app: "Chromium", title: "=Fix", url: "https://www.github.com/acme/shop/pull/1" };
const NEWS = { app: "Chromium", title: "News", url: "https://news.example/" };

const sum = (rows) => rows.reduce((total, { seconds }) => total + seconds, 0);
const rowsOf = async (context, input) =>
  (await report(context, { since: iso(0), ...input })).rows.map(({ name, seconds }) => `${name} ${seconds}`);

Deno.test("every grouping adds up to what apps gives, and a project's row is its timeline's total", async () => {
  await using box = await stored();
  const random = seededRandom(22);
  const below = (limit) => Math.floor(random() * limit);
  for (let count = 0; count < 80; count++) {
    const start = below(2 * DAY * 1000) / 1000;
    box.visit(start, start + below(3_000_000) / 1000, [CODE, FOLDER, PULL, NEWS][below(4)]);
  }
  box.clock.now = 3 * DAY;
  for (const [from, length] of Array.from({ length: 8 }, () => [below(DAY), below(DAY)])) {
    const range = { since: iso(from), until: iso(from + length) };
    const total = sum((await apps(box.context, range)).apps);
    assert.equal((await timeline(box.context, range)).totalSeconds, total);
    for (const by of ["project", "site", "app", "title", "day", "day,project"]) {
      const { rows, totalSeconds, notRecordedSeconds } = await report(box.context, { ...range, by, limit: 2 });
      assert.deepEqual([sum(rows), totalSeconds], [total, total]);
      assert.ok(Math.abs(total + notRecordedSeconds - length) <= 2);
    }
    for (const { name, seconds } of (await report(box.context, range)).rows) {
      assert.equal((await timeline(box.context, { ...range, project: name })).totalSeconds, seconds);
    }
  }
});

Deno.test("the user's projects apply to the past, and a grant hides what it leaves out", async () => {
  await using box = await stored();
  const { context } = box;
  [CODE, FOLDER, PULL, NEWS].forEach((window, at) => box.visit(at * 100, at * 100 + 100, window));
  assert.deepEqual(await rowsOf(context), ["shop 300", "Other 100"]);
  assert.deepEqual(await rowsOf(context, { since: iso(100), until: iso(200) }), ["shop 100"]);
  assert.deepEqual(await rowsOf({ ...context, view: { apps: ["terminal"] } }), ["Other 100"]);
  assert.deepEqual(await rowsOf(context, { by: "Site", project: "SHOP" }), ["github.com 100", "Other 200"]);
  assert.equal((await timeline(context, { project: "shop", app: "chrom" })).count, 1);
  const sheet = reportCsv(await report(context, { since: iso(0), by: "title,site", site: "github.com" }));
  assert.equal(sheet, "title,site,seconds,hours\r\n'=Fix,github.com,100,0.03\r\n");

  await addProject(context, { name: "Web", app: "chrom" });
  await addProject(context, { name: "Reading", site: "https://WWW.news.example/" });
  assert.deepEqual(await rowsOf(context), ["shop 200", "Web 100", "Reading 100"]);
  await removeProject(context, { name: "web" });
  const rules = [{ kind: "site", value: "news.example" }];
  assert.deepEqual(await listProjects(context, {}), { projects: [{ name: "Reading", rules }] });
  await assert.rejects(removeProject(context, { name: "shop" }), /no project called/);
  await assert.rejects(addProject(context, { name: "x" }), /Say what belongs/);
  await assert.rejects(report(context, { by: "week" }), /project.*site.*day/);
});
