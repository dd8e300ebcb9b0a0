import assert from "node:assert/strict";
import { attempt } from "../../core/ports/attempt.ts";
import { look } from "../../core/capture/accessibility/judged_window.ts";
import { createGate } from "../../core/privacy/windows/gate.ts";
import { compileRules } from "../../core/privacy/rules/mod.ts";
import { inspect } from "../../core/screenshots/inspect.ts";
import { settingsSchema } from "../../core/settings/schema.ts";
import { gtkApp, widget } from "../desktop/gtk.ts";
import { desktop } from "../support/desktop.ts";
import { isolatedTest, observe } from "../support/desktop_observer.ts";
import { until } from "../support/scratch.ts";

const TOKEN = ["ghp", "Zx81kQp0Lm3Nv7Rt5Wy9Bc2Df4Gh6Jk8Ms0A"].join("_");

/** Gives what `inspect` finds in the front window. */
function inspector(observer) {
  const [gate, rules] = [createGate(observer), compileRules(settingsSchema.parse({}).rules)];
  return () => {
    observer.wait(0);
    const judged = attempt(() => look(observer, gate, rules));
    return judged && inspect(observer, judged);
  };
}

isolatedTest(import.meta, "a secret in a tool bar or a revealed password forbids a picture", async () => {
  await using desk = await desktop();
  using observer = await observe(desk);
  const finding = inspector(observer);
  const bar = (text) => widget("Toolbar", {}, widget("ToolItem", {}, widget("Entry", { text })));
  const words = widget("Label", { label: "ordinary words" });

  await gtkApp(desk, "Plain", [bar("a search"), words]);
  await until("both texts", () => /a search\s+ordinary words/.test(finding()?.text));
  await gtkApp(desk, "Client", [bar(TOKEN), words]);
  await until("the token to be found", () => finding() === "forbidden");

  await gtkApp(desk, "Sign in", [words, widget("Entry", { text: "plain letters", "placeholder-text": "Password" })]);
  const everything = { webOnly: false, frame: () => true, field: (_, read) => read() };
  await until(
    "the form",
    () => attempt(() => observer.visible(observer.front().key, everything, 999))?.text.includes("plain letters"),
  );
  assert.equal(finding(), "unsure");
});

const PAGE = `<title>News</title><body style="margin:0">
  <a href="/next?token=abc" style="position:fixed;left:0;top:250px;height:200px;width:400px">a link</a>`;

for (const browser of ["chromium", "firefox"]) {
  isolatedTest(import.meta, `${browser} is not pictured while it draws over its page`, async () => {
    await using desk = await desktop();
    using observer = await observe(desk);
    const finding = inspector(observer);
    const away = () => desk.xdotool("mousemove", 800, 600);
    const overlays = {
      "the address of a link": [() => desk.xdotool("mousemove", 200, 440, "mousemove", 210, 450), away],
      "suggestions": [() => desk.key("ctrl+l", "e", "x"), () => desk.key("Escape", "Escape", "Escape")],
      // Firefox's card is a window of its own, which the camera leaves out.
      ...browser === "chromium" &&
        { "a tab's card": [() => desk.xdotool("mousemove", 140, 20, "mousemove", 150, 22), away] },
    };
    await away();
    await desk[browser](await desk.serve(PAGE), { title: "News" });
    const { area } = await until("the page", () => finding()?.area && finding());
    assert.ok(area.top > 0.08 && area.top < 0.2 && area.bottom > 0.98, JSON.stringify(area));
    for (const [name, [show, hide]] of Object.entries(overlays)) {
      await show();
      await until(name, () => attempt(() => observer.pageArea(observer.front().key)) === null);
      await hide();
      await until(`${name} to go`, () => finding()?.area);
    }
  });
}

for (const browser of ["chromium", "firefox"]) {
  isolatedTest(import.meta, `on a scaled screen all that ${browser} shows is checked`, async () => {
    await using desk = await desktop({ size: "1920x1400" });
    using observer = await observe(desk);
    const finding = inspector(observer);
    const rows = Array.from({ length: 300 }, (_, row) => `row ${row}`).join("\n");
    const url = await desk.serve(
      `<title>Log</title><body style="margin:0"><pre style="margin:0;font:12px/20px serif">${rows}`,
    );
    const { window } = await desk[browser](url, { title: "Log", env: { GDK_SCALE: "2" } });
    await desk.xdotool("mousemove", 0, 0);
    await desk.exec("wmctrl", "-ir", window, "-b", "remove,maximized_vert,maximized_horz");
    await desk.exec("wmctrl", "-ir", window, "-e", "0,200,120,1500,900");
    await until("the rows that fit in the page, and no more", () => {
      const { area, text } = finding() ?? {};
      const fitting = area && Math.ceil((area.bottom - area.top) * 900 / 40);
      return fitting >= 17 && text.includes(`row ${fitting - 1}`) && !text.includes(`row ${fitting + 2}`);
    });
  });
}
