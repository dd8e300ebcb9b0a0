import assert from "node:assert/strict";
import { claimsFocus, matchFrame } from "./match.ts";
import { toolkitNamed } from "./toolkit.ts";

const [LEFT, RIGHT] = [0, 800].map((x) => ({ x, y: 0, width: 700, height: 500 }));
const window = (more) => ({ key: "1:7", pid: 7, title: "Mail - Chromium", classes: ["Chromium"], box: LEFT, ...more });
const frame = (name, more) => ({
  pid: 7,
  appName: "Chromium",
  toolkit: toolkitNamed("Chromium"),
  name,
  box: LEFT,
  ...more,
});

Deno.test("two windows with one title are told apart by activity or place, or not at all", () => {
  const ordinary = frame("Mail - Chromium");
  const incognito = frame("Mail - Chromium (Incognito)");
  assert.equal(matchFrame(window(), [ordinary, incognito]), undefined);
  assert.equal(matchFrame(window(), [ordinary, { ...incognito, active: true }]).name, incognito.name);
  assert.equal(matchFrame(window({ box: RIGHT }), [ordinary, { ...incognito, box: RIGHT }]).name, incognito.name);
});

Deno.test("a browser's other window is not taken for one that has yet to join the bus", () => {
  assert.equal(matchFrame(window(), [frame("News - Chromium")]), undefined);
});

Deno.test("without a pid, another app's window of the same name is no match", () => {
  const terminal = window({ pid: 0, title: "notes.txt", classes: ["foot"], box: undefined });
  const editor = frame("notes.txt", { appName: "mousepad", toolkit: toolkitNamed("gtk") });
  assert.equal(matchFrame(terminal, [editor]), undefined);
  assert.equal(matchFrame({ ...terminal, classes: ["org.xfce.mousepad"] }, [editor]), editor);
});

Deno.test("an active frame is believed to have the focus, unless it is Plasma's desktop", () => {
  const [desktop, launcher] = ["Desktop @ QRect(0,0 1280x800) ", "Application Launcher"]
    .map((name) => frame(name, { appName: "plasmashell", active: true }));
  const others = [true, false].map((active) => frame(desktop.name, { active }));
  assert.deepEqual([desktop, launcher, ...others].map(claimsFocus), [false, true, true, false]);
});
