import assert from "node:assert/strict";
import { keyFolder } from "../../core/keys/vault.ts";
import { scratch } from "../support/scratch.ts";
import { viewer } from "./browser.ts";
import { addVisits } from "./history.ts";

Deno.test("backup and the viewer ask to save the recovery key until it is, and the viewer takes it back", async () => {
  await using box = scratch();
  await addVisits(box, [{ ago: 1, title: "Kiln notes", typed: "hello" }]);
  const backup = async (name) => (await box.run(["backup", `${box.root}/${name}`])).stderr;
  assert.match(await backup("first"), /daybook key show/);
  assert.equal((await box.run(["key", "show"])).stdout, "");

  let key;
  {
    await using view = await viewer(box, { page: "timeline" });
    await view.button("Show the key…").click();
    await view.button("Cancel").click();
    await view.button("Show the key…").click();
    key = await view.page.locator("dialog code").textContent();
    await view.checkAccessibility();
    await view.button("I have saved it").click();
    await view.button("Show the key…").waitFor({ state: "detached" });
  }
  assert.equal(await backup("second"), "");

  Deno.removeSync(keyFolder(box.root), { recursive: true });
  await using view = await viewer(box, { page: "timeline" });
  await view.button("Enter recovery key…").click();
  await view.page.locator("dialog input").fill(key);
  await view.page.keyboard.press("Enter");
  await view.page.getByText("Kiln notes").first().waitFor();
});
