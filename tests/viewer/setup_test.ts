import assert from "node:assert/strict";
import { join } from "node:path";
import { furnish, userFiles } from "../integrations/machine.ts";
import { scratch, until } from "../support/scratch.ts";
import { launchBrowser, viewer } from "./browser.ts";

Deno.test("the welcome page offers the steps of setup, and Settings leads back to them", async (t) => {
  await using box = scratch();
  await using elsewhere = scratch();
  await using browser = await launchBrowser(elsewhere.env);
  furnish(box);
  const before = userFiles(box);
  await using view = await viewer(box, { browser });
  const { page, button, shows } = view;
  const toggle = (name, checked) => page.getByRole("switch", { name, exact: true, checked });
  const steps = async () => (await box.json("setup")).steps;
  const done = async () => (await steps()).filter(({ done }) => done).map(({ id }) => id);

  await t.step("it lists what the command does, and does nothing unasked", async () => {
    await shows(".row-title", (await steps()).filter(({ suits }) => suits).map(({ title }) => title));
    await view.checkAccessibility();
    await toggle("Connect Codex", false).click();
    await button("Cancel").click();
    assert.doesNotMatch(await page.content(), /daybook-key-/);
    assert.deepEqual(userFiles(box), before);
  });

  await t.step("a switch does its step, an agent is given its limit, and the key shows when asked for", async () => {
    await toggle("Shell hook for bash", false).dblclick();
    await page.getByText("each shell that you open").waitFor();
    await toggle("Extension for VS Code", false).click();
    await page.getByText("may need reloading").waitFor();
    await toggle("Connect Codex", false).click();
    await page.getByLabel("only the last 7 days").check();
    await button("Connect").click();
    await toggle("Connect Codex", true).waitFor();
    await button("Show…").click();
    await page.getByRole("dialog").getByText("daybook-key-").waitFor();
    await button("I have saved it").click();
    await button("Show again…").waitFor();
    assert.deepEqual(await done(), ["hook:bash", "editor:code", "agents:codex", "key"]);
    assert.equal((await box.json("agents", "list")).clients[0].lookBack, "7d");
  });

  await t.step("a step that cannot be undone says why, and its switch goes back", async () => {
    await button("Not now").click();
    await button("Settings").click();
    await button("Open Setup").click();
    Deno.chmodSync(join(box.root, ".bashrc"), 0o444);
    await toggle("Shell hook for bash", true).click();
    await page.locator(".notice", { hasText: "read-only" }).waitFor();
    await toggle("Shell hook for bash", true).waitFor();
    Deno.chmodSync(join(box.root, ".bashrc"), 0o644);
  });

  await t.step("one step can be undone, and then all", async () => {
    await toggle("Extension for VS Code", true).click();
    await until("the extension to go", async () => !(await done()).includes("editor:code"));
    await view.checkAccessibility();
    await button("Undo all…").click();
    await button("Undo all").click();
    await page.getByText("had added is removed").waitFor();
    assert.deepEqual([await done(), userFiles(box)], [["key"], before]);
  });
});
