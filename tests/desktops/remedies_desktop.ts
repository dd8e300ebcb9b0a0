/** Tries what `doctor` tells the user to do about an app that is not on the accessibility bus. */

import assert from "node:assert/strict";
import { desktop } from "../support/desktop.ts";
import { installPackages } from "../support/packages.ts";
import { openJEdit, PACKAGES } from "./everyday_apps.ts";

const WORDS = "harbour tide table";

/** The flags and variables that `doctor` names for the one app that is open, which it must call unreadable. */
async function adviceOn(desk) {
  const [{ readable, remedy }] = (await desk.json("doctor")).apps;
  assert.equal(readable, false);
  const named = [...remedy.matchAll(/`([^`]+)`/g)].map(([, code]) => code);
  const variables = named.map((code) => code.match(/^([A-Z_]+)="?([^"]*)"?$/)?.slice(1)).filter(Boolean);
  return { remedy, args: named.filter((code) => code.startsWith("--")), env: Object.fromEntries(variables) };
}

const openPage = (desk, browser, options) =>
  desk[browser](desk.serve(`<title>Notes</title>${WORDS}`), { title: "Notes", ...options });

await installPackages(PACKAGES);

Deno.test("a Qt app that was started before accessibility is read once it is restarted", async () => {
  await using desk = await desktop({ accessibility: false });
  const unread = await desk.featherpad(WORDS);
  assert.match((await adviceOn(desk)).remedy, /Restart it/);
  await desk.setAccessibility(true);
  await desk.record();
  await unread.stop();
  await desk.featherpad(WORDS);
  await desk.found(WORDS);
});

Deno.test("Chromium that does not see the desktop's switch is read once it is started as doctor says", async () => {
  await using desk = await desktop({ accessibility: false });
  const unread = await openPage(desk, "chromium");
  const { args, env } = await adviceOn(desk);
  await unread.stop();
  await openPage(desk, "chromium", { args, env });
  await desk.setAccessibility(true);
  await desk.record();
  await desk.found(WORDS);
});

Deno.test("Firefox is read once the preference that doctor names is put back", async () => {
  await using desk = await desktop();
  await desk.record();
  const unread = await openPage(desk, "firefox", { preferences: { "accessibility.force_disabled": 1 } });
  assert.match((await adviceOn(desk)).remedy, /accessibility\.force_disabled/);
  await unread.stop();
  await openPage(desk, "firefox", { profile: "second", preferences: { "accessibility.force_disabled": 0 } });
  await desk.found(WORDS);
});

Deno.test("a Java app's standard controls are read once it is started as doctor says", async () => {
  await using desk = await desktop();
  await desk.record();
  const unread = await openJEdit(desk, WORDS);
  const { env } = await adviceOn(desk);
  await unread.stop("SIGKILL");
  await openJEdit(desk, WORDS, env.JAVA_TOOL_OPTIONS);
  await desk.found("UTF-8");
  assert.equal((await desk.json("status")).front, "textless", "jEdit draws its editor itself");
  await desk.key("F1");
  await desk.found("Useful menu commands");
});
