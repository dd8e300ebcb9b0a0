import assert from "node:assert/strict";
import { join } from "node:path";
import { readSettings } from "../../core/settings/file.ts";
import { flatten } from "../../core/operations/options.ts";
import { optionsSchema, SCREENSHOT_PRESETS } from "../../core/settings/schema.ts";
import { scratch, until } from "../support/scratch.ts";
import { viewer } from "./browser.ts";
import { addVisits } from "./history.ts";

Deno.test("capture and settings", async (t) => {
  await using box = scratch();
  await addVisits(box, [
    { ago: 20 * 24 * 60, title: "Old" },
    { ago: 120, minutes: 5, app: "Mail", title: "Inbox" },
    { ago: 100, app: "KeePassXC" },
    { ago: 5, title: "Recent" },
  ]);
  await using view = await viewer(box, { page: "capture" });
  const { page, button, shows } = view;
  const rules = () =>
    readSettings(box.home).rules.list.slice(1).map((rule) => `${rule.include ? "+" : "-"}${rule.value}`);
  const titles = async () => (await box.json("timeline", "--since", "30d")).visits.map(({ window }) => window.title);
  const field = (name) => page.getByRole("textbox", { name, exact: true });
  async function enter(name, text) {
    await field(name).fill(text);
    await field(name).press("Enter");
  }
  async function flip(name, checked) {
    await page.getByRole("switch", { name, exact: true, checked: !checked }).click();
    await page.getByRole("switch", { name, exact: true, checked }).waitFor();
  }

  await t.step("OCR is turned off beside the app that it reads", async () => {
    await box.json("ocr", "add", "Mail");
    await page.getByRole("switch", { name: "Read Mail by OCR", checked: true }).click();
    await page.getByRole("switch", { name: "Read Mail by OCR" }).waitFor({ state: "detached" });
    assert.deepEqual(readSettings(box.home).ocr.apps, []);
  });

  await t.step("each app has one switch, and both lists survive a change of mode", async () => {
    await flip("Record Mail", false);
    assert.deepEqual(rules(), ["-mail"]);
    assert.equal(await page.getByRole("switch", { name: "Record KeePassXC", checked: false }).isDisabled(), true);
    await button("Only those I choose").first().click();
    await page.getByText("so nothing is recorded").waitFor();
    await flip("Record Editor", true);
    assert.deepEqual(rules(), ["-mail", "+editor"]);
    await view.checkAccessibility();
    await flip("Record Mail", true);
    await flip("Record Editor", false);
    assert.deepEqual(rules(), ["+mail"]);
    await button("All but those excluded").first().click();
    await page.getByRole("switch", { name: "Record Editor", checked: true }).waitFor();
    assert.deepEqual(rules(), ["+mail"]);
  });

  await t.step("sites and titles are added and removed, and a bad domain is explained", async () => {
    await enter("site to exclude", "not a domain");
    await page.locator(".field-error").waitFor();
    await enter("site to exclude", "https://Bank.example.com/login");
    await button("Remove bank.example.com").waitFor();
    await enter("title to exclude", "Payroll");
    await button("Remove Payroll").waitFor();
    await button("Remove bank.example.com").click();
    await shows("[aria-label='Excluded sites'] .chip:not(.gone)", []);
    assert.deepEqual(rules(), ["+mail", "-Payroll"]);
  });

  await t.step("every key of the settings can be set", async () => {
    await button("Settings").click();
    const typed = {
      "Away after": "7.5",
      "Look again every": "45",
      "Keep history for": "120",
      "Most space for history": "30",
      "Keep screenshots for": "9",
      "Most space for screenshots": "3",
      "Apps read by OCR": "kitty, xterm",
      "Model": "small",
      "Command": '["cat"]',
    };
    for (const [name, text] of Object.entries(typed)) await enter(name, text);
    for (const name of ["Text on screen", "Text", "Roll up every 6 hours"]) await flip(name, false);
    await button("Fine print").click();
    await button("10 minutes").click();
    await page.getByLabel("Writer").selectOption("command");
    const saved = () => flatten(readSettings(box.home));
    const agreeUntil = (key, value) =>
      until(key, async () => {
        if (await button("Change it").count()) await button("Change it").click();
        return saved()[key] === value;
      });
    await agreeUntil("digests.writer", "command");
    for (const [name, key] of [["Take screenshots", "screenshots.enabled"], ["Write digests", "digests.enabled"]]) {
      await page.getByRole("switch", { name }).click();
      await agreeUntil(key, true);
    }
    const unchanged = Object.entries(flatten(optionsSchema.parse({})))
      .filter(([key, usual]) => JSON.stringify(saved()[key]) === JSON.stringify(usual));
    assert.deepEqual(unchanged, []);
    assert.deepEqual([saved().idleMinutes, saved()["screenshots.width"]], [
      7.5,
      SCREENSHOT_PRESETS["fine-print"].width,
    ]);
  });

  await t.step("a value out of range is refused beside its field", async () => {
    await enter("Look again every", "900");
    await page.locator(".field-error", { hasText: "300" }).waitFor();
    assert.equal(readSettings(box.home).sampleSeconds, 45);
    await view.checkAccessibility();
  });

  await t.step("a shorter retention asks before it removes history", async () => {
    await enter("Keep history for", "7");
    await button("Cancel").click();
    await until("the old value", async () => await field("Keep history for").inputValue() === "120");
    assert.ok((await titles()).includes("Old"));
    await enter("Keep history for", "7");
    await button("Change it").click();
    await until("the old visit to go", async () => !(await titles()).includes("Old"));
  });

  await t.step("history is cleared", async () => {
    await button("Clear").press("Enter");
    await page.getByRole("menuitem", { name: "The last 10 minutes" }).waitFor();
    for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
    await page.getByRole("dialog", { name: "Delete the last hour?" }).getByRole("button", { name: "Delete" }).click();
    await page.getByText("Deleted 1 visit and 1 record. For 24 hours").waitFor();
    assert.deepEqual(await titles(), [undefined, "Inbox"]);
  });

  await t.step("a broken config.json is shown with its remedy, and the timeline still works", async () => {
    Deno.writeTextFileSync(join(box.home, "config.json"), "{ broken");
    await shows(".state", ["Failing"]);
    await page.locator(".banner", { hasText: "config.json cannot be read" }).waitFor();
    await button("Try again").waitFor();
    await button("Timeline").click();
    await button("7 days").click();
    await page.getByText("Inbox").waitFor();
  });

  await t.step("in a narrow window the tabs and the recorder's state share one row", async () => {
    await page.setViewportSize({ width: 760, height: 700 });
    const [first, last, state] = await Promise.all(
      [button("Timeline"), button("Doctor"), page.locator(".recorder")].map((part) => part.boundingBox()),
    );
    assert.ok(first.y === last.y && state.y < last.y + last.height);
  });

  await t.step("in a narrower one the tabs keep one row, and the state goes beside the search box", async () => {
    await page.setViewportSize({ width: 700, height: 700 });
    const [first, last, search, state] = await Promise.all(
      [button("Timeline"), button("Doctor"), page.locator(".search-box"), page.locator(".recorder")]
        .map((part) => part.boundingBox()),
    );
    assert.ok(first.y === last.y && state.y >= search.y && state.y < search.y + search.height);
  });
});
