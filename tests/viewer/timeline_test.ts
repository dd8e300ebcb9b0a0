import assert from "node:assert/strict";
import { assetPath } from "../../core/base/install.ts";
import { updateSettings } from "../../core/settings/file.ts";
import { scratch, until } from "../support/scratch.ts";
import { viewer } from "./browser.ts";
import { addVisits, zoneAtNoon } from "./history.ts";

const TITLES = ".visit .visit-title";
const CHAT = { app: "Chromium", title: "Vendor chat", url: "https://chat.example.com/c/7" };

Deno.test("the timeline", async (t) => {
  await using box = scratch({ env: { TZ: zoneAtNoon() } });
  await addVisits(box, [
    { ago: 3 * 24 * 60, title: "Old draft" },
    { ago: 300, minutes: 2, app: "Terminal", title: "bash" },
    { ago: 200, minutes: 30, gap: "locked" },
    {
      ago: 150,
      minutes: 10,
      ...CHAT,
      typed: "We accept",
      selected: "4,200 units",
      screens: ["one\ntwo", "two\nthree"],
    },
    { ago: 80, minutes: 5, title: "Notes" },
    { ago: 20, minutes: 3, title: "Plan" },
  ]);
  await using view = await viewer(box);
  const { page, button, shows } = view;
  const all = ["Plan", "Notes", "Vendor chat", "bash"];
  const choose = async (title, action) => {
    await button(`Actions for ${title}`).click();
    await page.getByRole("menuitem", { name: action }).click();
  };

  await t.step("shows today's visits, apps and gaps, with what was typed and selected", async () => {
    await shows(TITLES, all);
    await shows(".app-list button", ["Chromium10 min", "Editor8 min", "Terminal2 min"]);
    await shows(".preview bdi", ["We accept", "4,200 units"]);
    await page.getByText("Screen locked · 30 min").waitFor();
    await page.locator(".band .gap-locked").first().waitFor();
  });

  await t.step("a visit opens by keyboard, and its screen text is collapsed to what was new", async () => {
    for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await shows("summary .clip", ["2 new lines · one", "1 new line · three"]);
    await page.locator("summary").last().press("Enter");
    await shows("details pre", ["two\nthree"]);
    await view.checkAccessibility();
  });

  await t.step("an app filters, and a bar narrows and widens again", async () => {
    await page.locator(".app-list button", { hasText: "Editor" }).click();
    await shows(TITLES, ["Plan", "Notes"]);
    await page.locator(".app-list button", { hasText: "Terminal" }).click({ modifiers: ["Shift"] });
    await shows(TITLES, all.filter((title) => ["Plan", "Notes", "bash"].includes(title)));
    assert.equal(await button("Delete this range…").count(), 0);
    await button("Show all apps").click();
    await shows(TITLES, all);
    await shows(".app-list [aria-pressed=true]", []);
    await page.locator(".bar [style*='tint-3']").first().waitFor({ state: "attached" });
    const bar = page.locator(".bar:has(.stack i)").first();
    await bar.click();
    await shows(TITLES, ["bash"]);
    await shows(".app-list bdi", ["Terminal"]);
    await bar.press("Enter");
    await shows(TITLES, all);
  });

  await t.step("every range and any past day can be reached", async () => {
    await button("1 hour").click();
    await shows(TITLES, ["Plan"]);
    await button("30 days").click();
    await shows(TITLES, [...all, "Old draft"]);
    const day = new Date(Date.now() - 3 * 86_400_000).toLocaleDateString("sv", { timeZone: box.env.TZ });
    await page.getByLabel("Go to a day").fill(day);
    await shows(TITLES, ["Old draft"]);
    await button("Earlier").click();
    await page.getByText("Nothing was being recorded").waitFor();
    await button("Back to now").click();
    await shows(TITLES, all);
  });

  await t.step("what is recorded or erased elsewhere shows without a reload", async () => {
    const [id] = await addVisits(box, [{ ago: 2, title: "Fresh", typed: "soon gone" }]);
    await shows(TITLES, ["Fresh", ...all]);
    await box.json("delete", `${id}`, "--yes");
    await shows(TITLES, all);
  });

  await t.step("a visit is deleted only after the user agrees", async () => {
    await choose("Notes", "Delete this visit");
    await page.getByRole("dialog").getByText("1 visit and 1 record").waitFor();
    await view.checkAccessibility();
    await page.keyboard.press("Escape");
    assert.equal((await box.json("query", "Notes")).count, 1);
    await page.locator(".visit-head", { hasText: "Notes" }).press("Delete");
    await button("Delete").click();
    await shows(TITLES, ["Plan", "Vendor chat", "bash"]);
    assert.equal((await box.json("query", "Notes")).count, 0);
  });

  await t.step("a site is excluded with its past, as far as that was shown, and an app without its past", async () => {
    await choose("Vendor chat", "Never record chat.example.com");
    await page.getByLabel("Also delete its history").check();
    const [uncounted] = await addVisits(box, [{ ago: 10 * 24 * 60, ...CHAT }]);
    await button("Never record").click();
    await page.getByText("chat.example.com is no longer recorded. Deleted").waitFor();
    await page.getByText("Also delete what was recorded of chat.example.com just now?").waitFor();
    assert.equal((await box.json("show", `${uncounted}`)).visit.id, uncounted);
    await button("Delete").click();
    await page.getByText(/^Deleted 1 visit and/).waitFor();
    assert.equal((await box.run(["show", `${uncounted}`])).code, 1);
    await shows(TITLES, ["Plan", "bash"]);
    await choose("bash", "Never record Terminal");
    await button("Never record").click();
    await page.getByText("Terminal is no longer recorded").waitFor();
    const { rules } = await box.json("rules", "list");
    assert.deepEqual(rules.slice(1).map(({ kind, value }) => [kind, value]), [["domain", "chat.example.com"], [
      "app",
      "terminal",
    ]]);
    await shows(TITLES, ["Plan", "bash"]);
  });

  await t.step("deleting a range with an app chosen takes nothing else", async () => {
    await page.locator(".app-list button", { hasText: "Editor" }).click();
    await button("Delete this range…").click();
    await button("Delete").click();
    await shows(TITLES, []);
    const { visits } = await box.json("timeline", "--since", "1w");
    assert.deepEqual(visits.map(({ window }) => window.title), ["bash", "Old draft"]);
  });

  await t.step("a pause shows in the header, and is ended there", async () => {
    updateSettings(box.home, (settings) => Object.assign(settings, { enabled: true, pause: {} }));
    await button("Resume").click();
    await button("Resume").waitFor({ state: "detached" });
    await shows(".state", ["Not running"]);
    await button("Start recording").waitFor();
  });
});

Deno.test("a long list stays light, reaches its end, and keeps local days when the clocks change", async () => {
  await using box = scratch({ env: { TZ: "Australia/Sydney" } });
  const first = Date.parse("2025-10-04T00:00:00+10:00");
  const count = 3 * 24 * 12 - 12;
  await addVisits(
    box,
    Array.from({ length: count }, (_, n) => ({ at: new Date(first + n * 300_000).toISOString(), title: `Page ${n}` })),
  );
  await using view = await viewer(box);
  const { page, button, shows } = view;
  await button("Go to the last recorded day").click();
  await button("30 days").click();
  await shows(".page-head p", [`14 h 12 min in ${count} visits`]);
  const bars = await page.locator(".bar").evaluateAll((bars) => bars.slice(-3).map((bar) => bar.ariaLabel));
  assert.deepEqual(bars.map((label) => label.match(/(\d+) October 2025: (.*) recorded/).slice(1)), [
    ["4", "4 h 48 min"],
    ["5", "4 h 36 min"],
    ["6", "4 h 48 min"],
  ]);
  const last = page.getByText("Page 0", { exact: true });
  while (!await last.count()) {
    await page.evaluate(() => new Promise((done) => (scrollTo(0, 1e9), setTimeout(done, 50))));
  }
  assert.equal(await page.locator(".day").count(), 3);
  assert.ok(await page.locator(".visit").count() < count / 4);
});

Deno.test("the row in view stays in place while visits arrive above it, and its screenshot enlarges", async () => {
  await using box = scratch({ env: { TZ: zoneAtNoon() } });
  const ids = await addVisits(box, Array.from({ length: 60 }, (_, n) => ({ ago: 70 - n, title: `Page ${n}` })));
  await using view = await viewer(box);
  const { page, button, shows } = view;
  await page.route("**/api/screenshots/*", (route) => route.fulfill({ path: assetPath("icons/daybook.png") }));
  await page.route("**/api/visits", async (route) => {
    const json = await (await route.fetch()).json();
    json.visits.find(({ id }) => id === ids[20]).screenshot = true;
    await route.fulfill({ json });
  });
  const row = page.getByText("Page 20", { exact: true });
  await page.locator(".visit").first().waitFor();
  await page.evaluate(() => scrollTo(0, 2200));
  await row.click();
  const { y } = await row.boundingBox();
  await addVisits(box, [5, 4, 3].map((ago) => ({ ago, title: "Newer", typed: "more" })));
  await shows(".page-head p", ["1 h 3 min in 63 visits"]);
  await button("Show the screenshot at full size").waitFor();
  await until("the row to be where it was", async () => Math.abs((await row.boundingBox()).y - y) < 2);
  await button("Show the screenshot at full size").click();
  assert.ok(
    await page.getByRole("dialog").getByRole("img").evaluate((image) => image.decode().then(() => image.width)) > 200,
  );
  await view.checkAccessibility();
});
