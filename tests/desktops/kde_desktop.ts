import assert from "node:assert/strict";
import { until } from "../support/scratch.ts";
import * as both from "./scenarios.ts";
import { kde } from "./shells.ts";

Deno.test("KDE Plasma", async (context) => {
  const t = both.inTurn(context);
  await using desk = await kde();
  const escape = () => desk.key("Escape", "Escape");
  const shellShows = (name) =>
    until(
      name,
      () => desk.evaluate(`workspace.activeWindow && workspace.activeWindow.resourceClass.includes("${name}")`),
    );
  const scripts = async () => (await desk.exec("ls", "/run/user/1000")).match(/daybook-kwin.*/g) ?? [];
  const detours = {
    async "the switcher"() {
      await desk.input("keydown", "alt");
      await desk.key("Tab");
      await until(
        "the switcher",
        () => desk.evaluate("workspace.stackingOrder.some(window => `${window}`.includes('Internal'))"),
      );
      return async () => {
        await desk.key("Escape");
        await desk.input("keyup", "alt");
      };
    },
    async "the launcher"() {
      await desk.call("org.kde.krunner", "/App", "org.kde.krunner.App.query", "Canary");
      await shellShows("krunner");
      return escape;
    },
    async "the clipboard's history"() {
      desk.launch(["wl-copy", "CanaryCopied"]);
      const history = () => desk.call("org.kde.klipper", "/klipper", "org.kde.klipper.klipper.getClipboardContents");
      await until("the copy", async () => (await history()).includes("CanaryCopied"));
      await desk.key("super+v");
      await shellShows("plasmashell");
      return escape;
    },
  };

  await both.beforeInstalling(t, desk);
  await t.step("installing works at once, for the recorder that is running", async () => {
    assert.equal((await desk.install()).loginNeeded, false);
    assert.equal((await desk.visited("Unseen")).app.id, "kitty");
  });

  await t.step("the script of a recorder that was killed is unloaded", async () => {
    const [orphan] = await scripts();
    await desk.exec("kill", "-KILL", (await desk.json("status")).pid);
    await until("the next recorder's script", async () => (await scripts()).some((name) => name !== orphan));
    assert.equal(
      await desk.call("org.kde.KWin", "/Scripting", "org.kde.kwin.Scripting.isScriptLoaded", orphan),
      "(false,)",
    );
    assert.equal((await scripts()).length, 1);
  });

  await both.windows(t, desk);
  await both.privateWindows(t, desk);
  await both.shellLeaksNothing(t, desk, detours);
  await both.trayAndViewer(t, desk, async () => {
    // The icon is the only thing of its red on the screen.
    await desk.capture("screen.png");
    const red = await desk.exec(
      "convert",
      "screen.png",
      "-fill",
      "white",
      "+opaque",
      "#e5484d",
      "-format",
      "%@",
      "info:",
    );
    const [, x, y] = red.split("+").map(Number);
    await desk.click(x + 6, y + 6, 3);
    await until(
      "the menu",
      () => desk.evaluate("workspace.stackingOrder.some(window => window.popupWindow && window.height > 200)"),
    );
  });

  await t.step("KWin without OpenGL pictures no native window, and doctor says so", async () => {
    const { checks } = await desk.json("doctor");
    assert.match(checks.find(({ name }) => name === "screenshots").detail, /only XWayland.*OpenGL/);
    await desk.json("config", "screenshots.enabled", "true");
    await desk.activate("x11.txt");
    await desk.visited("x11.txt", ({ screenshot }) => screenshot);
  });

  await both.locking(t, desk, {
    lock: () => desk.call("org.freedesktop.ScreenSaver", "/ScreenSaver", "org.freedesktop.ScreenSaver.Lock"),
    async unlock() {
      await desk.key("ctrl+a");
      await desk.type("letmein-77\n");
    },
  });
  await both.uninstalling(t, desk);
  await both.shellLeaksNothing(t, desk, detours, "with nothing installed, ");
});
