import assert from "node:assert/strict";
import { openTray } from "../../ffi/windows/shell/tray.ts";
import { until } from "../support/scratch.ts";
import { KEYS, press } from "./inside.ts";

Deno.test("the shell takes the icon in every look, and Ctrl+Win+H opens the viewer", async () => {
  const tray = openTray();
  for (const look of ["recording", "excluded", "paused", "off", "trouble"]) {
    tray.show({ look, tooltip: look, menu: [] });
    assert.ok(tray.hosted(), look);
  }
  press(KEYS.control, KEYS.windows, KEYS.h);
  assert.equal(await until("the shortcut", () => tray.wait(100)[0]), "open");
  tray.close();
});
