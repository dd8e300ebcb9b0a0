import assert from "node:assert/strict";
import { join } from "node:path";
import { updateState } from "../../core/digests/state.ts";
import { readSettings, updateSettings } from "../../core/settings/file.ts";
import { scratch, until } from "../support/scratch.ts";
import { viewer } from "./browser.ts";
import { addVisits, zoneAtNoon } from "./history.ts";

Deno.test("controls that could do harm, and state that could be hidden", async (t) => {
  await using box = scratch({ env: { TZ: zoneAtNoon() } });
  await addVisits(box, [
    { ago: 30, app: "Chromium", title: "Docs", url: "https://example.org/" },
    { ago: 20, title: "Notes", typed: "hello" },
  ]);
  await using view = await viewer(box, { page: "welcome" });
  const { page, button, shows } = view;
  const rules = () => readSettings(box.home).rules.list;
  const ownRules = () => rules().filter(({ preset }) => !preset).map(({ value }) => value);
  const toggle = (name, checked) => page.getByRole("switch", { name, exact: true, checked });
  const banner = (text) => page.locator(".banner", { hasText: text });
  async function enter(name, text) {
    await page.getByRole("textbox", { name }).fill(text);
    await page.keyboard.press("Enter");
  }

  await t.step("the welcome page says why config.json cannot be read", async () => {
    await page.getByLabel("Banking").waitFor();
    Deno.writeTextFileSync(join(box.home, "config.json"), "{ broken");
    await banner("config.json cannot be read").waitFor();
    Deno.removeSync(join(box.home, "config.json"));
    await shows(".banner", []);
  });

  await t.step("Not now keeps the exclusions that were ticked", async () => {
    await page.getByLabel("Banking").check();
    await button("Not now").click();
    await banner("Recording is off").waitFor();
    assert.ok(rules().some(({ value }) => value === "paypal.com"));
  });

  await t.step("a preset is one switch, apart from the user's rules, and turning it off can be undone", async () => {
    const before = rules();
    await button("Capture").click();
    await toggle("Exclude Banking", true).click();
    await toggle("Exclude Banking", false).waitFor();
    assert.equal(rules().length, 1);
    await button("Undo").click();
    await toggle("Exclude Banking", true).waitFor();
    assert.deepEqual(rules(), before);
    await shows(".chip bdi", ["password"]);
  });

  await t.step("word rules look different, and sites are in their own letters", async () => {
    await enter("title to exclude", "payroll");
    await shows(".chip-tag", ["whole word", "any part"]);
    await page.locator(".notice", { hasText: "matches nothing yet" }).waitFor();
    for (const site of ["bücher.example", "aaa.example", "bbb.example"]) {
      await enter("site to exclude", site);
      await button(`Remove ${site}`).waitFor();
    }
  });

  await t.step("a double click removes one rule, nothing moves, and Undo brings it back", async () => {
    const before = rules();
    await button("Remove aaa.example").scrollIntoViewIfNeeded();
    const next = await button("Remove bbb.example").boundingBox();
    const { x, y } = await button("Remove aaa.example").boundingBox();
    await page.mouse.click(x + 9, y + 9);
    await shows(".chip.gone bdi", ["aaa.example"]);
    await page.mouse.click(x + 9, y + 9);
    assert.deepEqual(await button("Remove bbb.example").boundingBox(), next);
    assert.deepEqual(ownRules(), ["password", "payroll", "xn--bcher-kva.example", "bbb.example"]);
    await view.checkAccessibility();
    await page.keyboard.press("Control+z");
    await button("Remove aaa.example").waitFor();
    assert.deepEqual(rules(), before);
    await toggle("Record Editor", true).dblclick({ delay: 150 });
    await toggle("Record Editor", false).waitFor();
  });

  await t.step("an empty include list has a banner, which does not push the control away", async () => {
    const mode = button("Only those I choose").first();
    await page.evaluate(() => scrollTo(0, 0));
    const place = await mode.boundingBox();
    await mode.click();
    await banner("No app is chosen, so nothing is recorded").waitFor();
    await until("the control to stay", async () => Math.abs((await mode.boundingBox()).y - place.y) < 1);
    await enter("app to record", "editor");
    await page.locator(".notice", { hasText: "It is excluded too" }).waitFor();
    await button("All but those excluded").first().click();
    await button("Undo").waitFor();
  });

  await t.step("a notice does not follow the user to another page", async () => {
    await button("Agents").click();
    await page.getByText("Connect an agent").waitFor();
    assert.equal(await page.locator(".notice").count(), 0);
  });

  await t.step("Revoke all takes one client's scopes, keeps its limits, and can be undone", async () => {
    await box.json("agents", "grant", "activity.read", "--client", "first", "--look-back", "1d");
    await box.json("agents", "grant", "screen", "--client", "second");
    const grants = async () =>
      (await box.json("agents", "list")).clients.map(({ scopes, lookBack }) => [scopes, lookBack]);
    const second = page.getByRole("region", { name: "second" });
    await second.waitFor();
    await button("Revoke all").first().dblclick({ delay: 150 });
    await button("Undo").waitFor();
    assert.deepEqual(await grants(), [[[], "1d"], [["screen"], undefined]]);
    await button("Undo").click();
    await page.getByText("Undone.").waitFor();
    await second.getByRole("switch", { name: "activity.read" }).click();
    await page.getByRole("dialog", { name: "Open all of your history to second?" }).waitFor();
    await button("Cancel").click();
    assert.deepEqual(await grants(), [[["activity.read"], "1d"], [["screen"], undefined]]);
  });

  await t.step("excluding a site says that subdomains go too, and that deleting is for good", async () => {
    await button("Timeline").click();
    await button("Actions for Docs").click();
    await page.getByRole("menuitem", { name: "Never record example.org" }).click();
    await page.getByLabel(/history, and that of its subdomains: 1 visit.*cannot be undone/).check();
    assert.doesNotMatch(await page.getByRole("dialog").textContent(), /can undo/);
  });

  await t.step("a slow delete shows that it is going on", async () => {
    const held = Promise.withResolvers();
    await page.route("**/api/erase", (route) => held.promise.then(() => route.continue()));
    await button("Never record").click();
    await page.getByText("Deleting…").waitFor();
    held.resolve();
    await page.getByText("Deleted 1 visit and 1 record").waitFor();
  });

  await t.step("a request that fails can be tried again, whichever part of a page it was for", async () => {
    for (
      const [tab, operation, part] of [["Timeline", "activity", ".bar"], ["Capture", "rulePresets", ".preset-rules"]]
    ) {
      await button("Digests").click();
      await page.route(`**/api/${operation}`, (route) => route.abort());
      await button(tab).click();
      await button("Try again").waitFor();
      await page.unroute(`**/api/${operation}`);
      await button("Try again").click();
      await page.locator(part).first().waitFor();
      await button("Try again").waitFor({ state: "detached" });
    }
  });

  await t.step("an app that was stopped during a pause says so, and so does the doctor", async () => {
    updateSettings(box.home, (settings) => Object.assign(settings, { enabled: true, pause: {} }));
    await shows(".state", ["Not running"]);
    await banner("daybook is not running").waitFor();
    await button("Doctor").click();
    await page.locator(".row", { hasText: "Recorder" }).getByLabel("Needs attention").waitFor();
  });

  await t.step("writing digests answers, and a failing writer has a banner and a line in the doctor", async () => {
    updateSettings(box.home, (settings) => settings.digests.enabled = true);
    await button("Digests").click();
    await button("Write those that are due").click();
    await page.locator(".notice", { hasText: /are written|No digest is due/ }).waitFor();
    updateState(box.home, (state) => state.failure = { id: "", at: 0, times: 1, stamp: "", message: "It gave up." });
    await banner("It gave up.").waitFor();
    await button("Doctor").click();
    await page.locator(".row", { hasText: "It gave up." }).getByLabel("Needs attention").waitFor();
  });

  await t.step("no page speaks of commands, keys, rule numbers or Punycode", async () => {
    const jargon = /daybook (start|doctor|rules|config|agents|enable|open)|retentionDays|[Rr]ule \d|xn--|\d events?/;
    for (
      const [tab, part] of [["Doctor", ".verdict"], ["Capture", ".chip"], ["Agents", ".switch"], ["Settings", "select"]]
    ) {
      await button(tab).click();
      await page.locator(part).first().waitFor();
      assert.doesNotMatch(await page.locator("body").innerText(), jargon);
    }
    await enter("Keep history for", "0");
    await shows(".field-error", ["This must be at least 1."]);
  });

  await t.step("Turn on recording ends a pause", async () => {
    await page.route("**/api/launch", (route) => route.fulfill({ json: {} }));
    updateSettings(box.home, (settings) => settings.enabled = false);
    await button("Turn on…").click();
    await button("Turn on recording").click();
    await page.getByRole("heading", { name: "Today" }).first().waitFor();
    const { enabled, pause } = readSettings(box.home);
    assert.deepEqual([enabled, pause], [true, undefined]);
  });
});
