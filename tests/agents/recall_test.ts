import assert from "node:assert/strict";
import { grant } from "../../core/operations/agents.ts";
import { desktop } from "../support/desktop.ts";
import { filesHolding } from "../support/canary.ts";
import { connect, unfenced } from "./client.ts";
import { answer, QUESTIONS } from "./questions.ts";
import { work } from "./session.ts";

Deno.test("an agent recalls a session in real apps", async (t) => {
  await using desk = await desktop();
  const facts = await work(desk, { seed: 6, days: 2 });
  await using agent = await connect(desk, { scopes: ["activity.read", "screen"] });

  for (const question of QUESTIONS) {
    await t.step(question[0], async () => {
      const { calls, bytes, found, text } = await answer(agent, question, facts);
      assert.ok(found, text);
      assert.ok(calls.length <= 2 && bytes <= 8000, `${bytes} bytes in ${calls.length} calls`);
    });
  }

  await t.step("it sees the front window within its grant and the rules, and nothing is stored", async () => {
    await desk.mousepad("", { name: "walnut.txt" });
    const front = async () => (await agent.call("get_desktop_context")).text;
    const text = await front();
    assert.match(text, /┆ app: Mousepad.*\n┆ title: .*walnut.txt[^]*Monitors: 1/);
    assert.doesNotMatch(unfenced(text), /walnut|mousepad/i);
    assert.deepEqual(filesHolding(desk.home, "walnut"), []);
    await grant(desk.context, { client: "test", apps: ["chromium"] });
    const hidden = await front();
    await grant(desk.context, { client: "test", apps: ["mousepad"] });
    assert.match(await front(), /walnut/);
    await desk.json("rules", "add", "--title", "walnut");
    assert.equal(await front(), hidden);
    assert.match(hidden, /^The front window is not shown/);
    assert.doesNotMatch(hidden, /walnut|mousepad/i);
  });
});
