/** What single apps do differently from the rest of their toolkit. */

import assert from "node:assert/strict";
import { desktop } from "../support/desktop.ts";
import { installPackages } from "../support/packages.ts";
import { APPS, PACKAGES } from "./everyday_apps.ts";

const WORDS = "harbour tide table";

async function recorded(name) {
  const desk = await desktop();
  await desk.record();
  await APPS[name].open(desk, WORDS);
  await desk.found(WORDS);
  return desk;
}

await installPackages(PACKAGES);

Deno.test("an error that Konsole shows for a moment is kept", async () => {
  await using desk = await recorded("Konsole");
  await desk.type("sleep 1; echo error-$((6 * 7)); sleep 1; clear\n");
  await desk.found("error-42");
});

Deno.test("a message in Thunderbird is kept with its sender", async () => {
  await using desk = await recorded("Thunderbird");
  await desk.found(WORDS, ({ text }) => text.includes("office@example.com"));
});

Deno.test("what is entered through Calc's formula bar is typing, and is not called sent", async () => {
  await using desk = await recorded("Calc");
  await desk.key("Down", "ctrl+shift+F2");
  await desk.type("quarterly budget\n", { keyMs: 150 });
  await desk.found(["quarterly budget", "--kind", "content.snapshot"]);
  const { reason, sent } = await desk.found(["quarterly", "--kind", "text.committed"]);
  assert.notEqual(reason, "cleared");
  assert.ok(!sent);
});
