import assert from "node:assert/strict";
import { changeDevices } from "../../core/devices/registry.ts";
import { texts } from "../support/records.ts";
import { viewer } from "../viewer/browser.ts";
import { twoComputers } from "./history.ts";

Deno.test("the viewer shows one other computer or all, over one connection", async () => {
  await using computers = await twoComputers();
  const { here, there, server } = computers;
  changeDevices(here.home, () => ["laptop", "locked"].map((name) => ({ name, ssh: name, timeoutSeconds: 120 })));
  await using view = await viewer(here);
  const { page } = view;
  async function choose(label) {
    const loaded = page.waitForEvent("load");
    await page.getByLabel("Computer", { exact: true }).selectOption({ label });
    await loaded;
  }

  await choose("All computers");
  await page.getByText("locked refused the login").waitFor();
  await page.getByRole("searchbox").fill("walrus");
  await page.getByText("9 results").waitFor();
  await page.locator(".hit", { hasText: "walrus 710" }).filter({ hasText: "laptop" }).click();
  await page.locator(".visit.open").getByText("walrus 720").waitFor();
  await page.getByText("16 min in 3 visits").waitFor();
  await view.checkAccessibility();

  await page.getByRole("button", { name: "Actions for Evening" }).click();
  await page.getByRole("menuitem", { name: "Delete this visit…" }).click();
  await view.button("Delete").click();
  await page.getByText("15 min in 2 visits").waitFor();
  assert.deepEqual([(await texts(there)).length, (await texts(here)).length], [5, 4]);

  await choose("laptop");
  await page.getByText("10 min in 1 visit").waitFor();
  await view.button("Settings").click();
  await page.getByRole("switch", { name: "Text on screen" }).click();
  await page.getByRole("switch", { name: "Text on screen", checked: false }).waitFor();
  assert.equal((await there.json("config", "snapshots")).value, false);
  await page.waitForTimeout(3000);
  await page.waitForTimeout(2000);
  assert.equal(server.logins(), 1);

  await choose("locked");
  await view.button("Show this computer").click();
  await view.button("Doctor").waitFor();
});
