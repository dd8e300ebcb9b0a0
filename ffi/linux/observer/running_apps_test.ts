import assert from "node:assert/strict";
import { runningApps } from "./running_apps.ts";

// No process has these ids, so apps are named by their classes.
const EDITOR = 5_000_001;
const TERMINAL = 5_000_002;

Deno.test("an app is not readable because another has a window of the same title", () => {
  const frames = [{ pid: EDITOR, appName: "mousepad", name: "notes" }];
  for (const knowsPids of [true, false]) {
    const windows = [[TERMINAL, "kitty"], [EDITOR, "org.xfce.mousepad"]].map(([pid, name]) => ({
      key: name,
      pid: knowsPids ? pid : 0,
      title: "notes",
      classes: [name],
    }));
    const found = runningApps(frames, windows).map(({ app, readable }) => [app.id, readable]);
    assert.deepEqual(found, [["kitty", false], ["org.xfce.mousepad", true]]);
  }
});
