import assert from "node:assert/strict";
import { desktop } from "../support/desktop.ts";
import { until } from "../support/scratch.ts";
import { assertNowhere, frontIs, glance } from "./privacy.ts";

Deno.test("X11 titles and window types", async (t) => {
  await using desk = await desktop({ env: { LC_ALL: "C.UTF-8" } });
  await desk.record();
  const visited = (title) =>
    until(title, async () => (await desk.json("timeline")).visits.some(({ window }) => window.title === title));

  await t.step("titles outside Latin-1 are kept as they are shown, and rules match them", async () => {
    for (const title of ["予算メモ", "Отчёт — café λ 한글 简体 🙂"]) {
      desk.launch(["xterm", "-T", title]);
      await visited(title);
    }
    assert.match(await desk.exec("xprop", "-id", await desk.xdotool("getactivewindow"), "WM_NAME"), /COMPOUND_TEXT/);
    await desk.json("rules", "add", "--title", "給与");
    desk.launch(["xterm", "-T", "給与 canarypay"]);
    await frontIs(desk, "excluded");
  });

  await t.step("a window of a shell's type is not read, whatever its app", async () => {
    await desk.mousepad("plain words");
    await desk.found("plain words");
    const window = await desk.xdotool("getactivewindow");
    const type = "_NET_WM_WINDOW_TYPE";
    await desk.exec("xprop", "-id", window, "-f", type, "32a", "-set", type, `${type}_NOTIFICATION`);
    await desk.xdotool("set_window", "--name", "canarytitle", window);
    assert.match((await desk.json("now")).blockedBy, /shells/);
    await desk.type("canarytyped");
    await glance(3000);
    assertNowhere(desk, ["canarypay", "canarytitle", "canarytyped"], "plain words");
  });
});
