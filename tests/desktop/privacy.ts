/** What the privacy tests share. Each ends by looking for its canaries in every file of the data folder. */

import assert from "node:assert/strict";
import { filesHolding } from "../support/canary.ts";
import { until } from "../support/scratch.ts";

/** Longer than the recorder waits before its first snapshot of a window. */
const GLANCE_MS = 900;
const KEYS_MS = 200;
const LOAD_MS = 6000;

/** Stays on what is in front, as a reader would. No result is waited for: it gives a leak the time to happen. */
export const glance = (ms = GLANCE_MS) => new Promise((resolve) => setTimeout(resolve, ms));

/** Waits until the recorder says that the front window is "recorded", "textless" or "excluded". */
export function frontIs(desk, front) {
  return until(`the front window to be ${front}`, async () => (await desk.json("status")).front === front);
}

/** Calls `begin`, and waits for the recorder's first look. What is typed before that is taken to be from the pause. */
export async function afterFirstLook(desk, begin) {
  const since = new Date().toISOString();
  await begin();
  await desk.found(["--kind", "content.snapshot", "--since", since]);
}

/** Loads `url` by typing it into the address bar, and waits for its title. */
export async function browse(desk, url, title) {
  // A busy browser drops keys, or takes the focus back from the address bar.
  await until(`the title ${title}`, async () => {
    await desk.key("ctrl+l");
    await glance(KEYS_MS);
    await desk.type(`${url}\n`);
    const titled = async () => (await desk.attempt("xdotool", "getactivewindow", "getwindowname"))?.includes(title);
    return until("the page", titled, LOAD_MS).catch(() => false);
  });
}

/** Fails if any file of the data folder holds one of `canaries`, or if none holds `control`, which was to be recorded. */
export function assertNowhere(desk, canaries, control) {
  assert.notDeepEqual(filesHolding(desk.home, control), [], `${control} was not recorded`);
  assert.deepEqual(canaries.filter((canary) => filesHolding(desk.home, canary).length), []);
}
