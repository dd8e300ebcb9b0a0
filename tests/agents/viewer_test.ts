import assert from "node:assert/strict";
import { join } from "node:path";
import { scratch } from "../support/scratch.ts";
import { viewer } from "../viewer/browser.ts";
import { addVisits } from "../viewer/history.ts";
import { connect } from "./client.ts";

Deno.test("the Agents panel", async (t) => {
  await using box = scratch();
  await addVisits(box, [
    { ago: 3 * 24 * 60, app: "Mail", title: "Old mail" },
    { ago: 20, app: "Mail", title: "New mail" },
    { ago: 5, app: "Editor", title: "Notes" },
  ]);
  await using view = await viewer(box, { page: "agents" });
  await using agent = await connect(box, { client: "helper" });
  const { page, button, shows } = view;
  const seen = async () => (await agent.call("get_timeline", { since: "1w" })).text.match(/\w+ mail|Notes/g);
  const scope = (checked) => page.getByRole("switch", { name: "activity.read", checked });

  await t.step("a client appears at its first call, which is logged as text", async () => {
    await button("Connect Claude Code").waitFor();
    await agent.call("search_history", { text: "<img src=x>" });
    await shows(".call-outcome", ["Refused"]);
    await page.getByText("text “<img src=x>”").waitFor();
  });

  await t.step("a switch grants, and the limits bind the next call", async () => {
    await scope(false).click();
    await button("Allow").click();
    await scope(true).waitFor();
    assert.deepEqual(await seen(), ["Notes", "New mail", "Old mail"]);
    const length = page.getByRole("textbox", { name: "How far back" });
    await length.fill("soon");
    await length.press("Enter");
    await page.getByRole("alert").getByText("write a length of time").waitFor();
    await length.fill("1d");
    await length.press("Enter");
    await page.getByRole("alert").waitFor({ state: "detached" });
    assert.deepEqual(await seen(), ["Notes", "New mail"]);
    await button("Only those I choose").click();
    await button("Add an app").click();
    await page.getByRole("menuitem", { name: "Mail" }).click();
    await shows(".chip bdi", ["Mail"]);
    assert.deepEqual(await seen(), ["New mail"]);
    await view.checkAccessibility();
  });

  await t.step("taking the last app away leaves none, not all", async () => {
    await button("Remove Mail").click();
    await page.getByText("None is chosen").waitFor();
    assert.equal(await seen(), null);
  });

  await t.step("it follows the command line, and can revoke all", async () => {
    await box.json("agents", "grant", "screen", "--client", "helper");
    await page.getByRole("switch", { name: "screen", exact: true, checked: true }).waitFor();
    await button("Revoke all").click();
    await scope(false).waitFor();
    assert.equal((await agent.call("get_timeline")).isError, true);
  });

  await t.step("an agent is connected once the user has seen which files change", async () => {
    await button("Connect Codex").click();
    await page.getByRole("dialog").getByText(join(box.root, ".codex/config.toml")).waitFor();
    await page.getByLabel("only the last 7 days").check();
    await button("Connect").click();
    await page.getByText("Restart Codex").waitFor();
    assert.match(Deno.readTextFileSync(join(box.root, ".codex/config.toml")), /daybook/);
    assert.equal((await box.json("agents", "list")).clients[0].lookBack, "7d");
  });
});
