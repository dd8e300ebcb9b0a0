/** Where the command line would name a command, the page has a button. */

import assert from "node:assert/strict";
import { join } from "node:path";
import { historyPath } from "../../core/store/mod.ts";
import { connect } from "../agents/client.ts";
import { scratch, until } from "../support/scratch.ts";
import { viewer } from "./browser.ts";
import { addVisits, fakeOpener, zoneAtNoon } from "./history.ts";

Deno.test("the page has a control of its own for each thing that a message advises", async (t) => {
  await using other = scratch();
  await using box = scratch({ env: { TZ: zoneAtNoon() } });
  const opened = fakeOpener(box);
  await addVisits(other, [{ ago: 5, title: "Kiln notes", typed: "cone six" }]);
  await other.json("backup", join(box.root, "laptop.db"));
  Deno.mkdirSync(box.home);
  Deno.writeTextFileSync(historyPath(box.home), "not a database ".repeat(1000));
  await using view = await viewer(box, { page: "timeline" });
  const { page, button } = view;
  const notice = (hasText) => page.locator(".notice", { hasText }).waitFor();
  async function isInPageWords() {
    assert.doesNotMatch(
      await page.locator("body").innerText(),
      /daybook (recover|import|mcp|key)|--\w|`|retentionDays/,
    );
  }

  await t.step("a damaged history is repaired", async () => {
    await page.getByText("That did not work").first().waitFor();
    await isInPageWords();
    await button("Repair").click();
    await notice("The history is repaired.");
  });

  await t.step("a backup is imported, with its key if it is another computer's", async () => {
    async function give(path, key) {
      await button("Import…").click();
      await page.getByLabel("Path of the backup").fill(path);
      await page.getByLabel("Its recovery key").fill(key);
      await page.keyboard.press("Enter");
    }
    await give("laptop.db", "");
    await notice("whole path");
    await give("~/laptop.db", "");
    await notice("no key at hand opens it");
    await isInPageWords();
    await give("~/laptop.db", (await other.json("key", "show", "--yes")).key);
    await notice("Imported 2 records, 1 visit");
    await page.getByText("Kiln notes").first().waitFor();
  });

  await t.step("another MCP client is given settings that start the server", async () => {
    await button("Agents").click();
    await button("Show its settings…").click();
    await page.getByRole("textbox", { name: "The name that it will have" }).fill("My Agent");
    await view.checkAccessibility();
    await page.keyboard.press("Enter");
    const server = JSON.parse(await page.locator("dialog pre").textContent()).mcpServers.daybook;
    await button("Cancel").click();
    await using agent = await connect(box, { server });
    assert.equal((await agent.call("get_timeline")).isError, true);
    await page.getByRole("heading", { name: "my-agent" }).waitFor();
    await isInPageWords();
  });

  await t.step("a wrong setting is named as Settings names it, and its folder can be opened", async () => {
    Deno.writeTextFileSync(join(box.home, "config.json"), '{"retentionDays": 0}');
    await page.locator(".banner", { hasText: "“Keep history for” must be at least 1" }).waitFor();
    await button("Doctor").click();
    await page.locator(".row", { hasText: "Keep history for" }).getByText("Show folder").first().click();
    await until("the folder to open", () => opened().includes(box.home));
    await isInPageWords();
  });
});
