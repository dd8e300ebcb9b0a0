/** What must hold on both desktops. The steps run in one session, in this order, and leave their windows open. */

import assert from "node:assert/strict";
import { VIEWER_TITLE } from "../../core/privacy/rules/self.ts";
import { assertNowhere, frontIs, glance } from "../desktop/privacy.ts";
import { chromiumCommand } from "../support/desktop_apps.ts";
import { until } from "../support/scratch.ts";

/** The rule that excludes one of them is in config.json, so it names only a part of that title. */
const CANARIES = ["CanaryPrivate", "CanaryExcluded plans", "CanaryCopied", "CanaryNotice", "CanaryPrompt"];
/** Long enough for the recorder to read whatever is in front, and to give up waiting for a window. */
export const DWELL_MS = 3000;
const NO_WELCOME = {
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "datareporting.policy.dataSubmissionEnabled": false,
};
const SHELL = /shell|kwin|krunner|mutter|^desktop$/;

/** Steps that stop at the first failure, since each builds on what those before it left on the screen. */
export function inTurn(context) {
  return { step: async (name, run) => assert.ok(await context.step(name, run), "the later steps were not run") };
}

/** Opens a file of `text` in an editor of its own. */
export async function edit(desk, name, text, backend = "wayland") {
  const file = desk.write(name, text);
  await desk.open(["env", `GDK_BACKEND=${backend}`, "gnome-text-editor", "--standalone", file], name);
}

export function browse(desk, title, body, ...args) {
  const page = desk.write(`${title}.html`, `<title>${title}</title>${body}`);
  const browser = chromiumCommand("/scratch/home/chromium", "127.0.0.1:1");
  return desk.open([...browser, "--ozone-platform=wayland", "--new-window", ...args, `file://${page}`], title);
}

export async function browseInFirefox(desk, title, body) {
  await desk.exec("mkdir", "-p", "firefox");
  desk.write(
    "firefox/user.js",
    Object.entries(NO_WELCOME).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`).join(""),
  );
  const page = desk.write(`${title}.html`, `<title>${title}</title>${body}`);
  await desk.open(
    ["firefox-esr", "--profile", "firefox", "--width", 800, "--height", 600, `file://${page}`],
    `${title} — `,
  );
}

const check = async (desk, name) => (await desk.json("doctor")).checks.find((check) => check.name === name);

/** The visits and gaps that began after `since`, in order, each as its title or its reason. */
export async function stretchesAfter(desk, since) {
  const rows = (await desk.exported()).filter(({ start }) => Date.parse(start) > since);
  return rows.sort((a, b) => a.start.localeCompare(b.start)).map(({ reason, window }) => reason ?? window.title);
}

export async function beforeInstalling(t, desk) {
  await t.step("without daybook's part, start and doctor offer it, and an unseen window is not idleness", async () => {
    await desk.record();
    assert.match((await desk.run("daybook", "start")).stderr, /daybook desktop install/);
    assert.match((await check(desk, "windows")).remedy, /daybook desktop install/);
    await edit(desk, "early.txt", "read through XWayland", "x11");
    await desk.found("read through XWayland");
    const since = Date.now();
    await desk.open(["kitty", "--title", "Unseen"], "Unseen");
    await desk.type("typing away");
    await frontIs(desk, "unseen");
    await until("the gap", async () => (await stretchesAfter(desk, since)).length);
    assert.deepEqual(await stretchesAfter(desk, since), ["unseen"]);
    assert.match((await desk.run("daybook", "desktop", "install")).stderr, /Nothing was changed/);
  });
}

export async function windows(t, desk) {
  await t.step("native and XWayland windows, with and without accessibility, each get one visit", async () => {
    assert.equal((await check(desk, "windows")).ok, true);
    await edit(desk, "native.txt", "shown natively");
    await desk.found("shown natively");
    await desk.type("typed natively ");
    assert.equal((await desk.found("typed natively", "--kind", "text.committed")).app.id, "gnome-text-editor");
    await edit(desk, "x11.txt", "shown through XWayland", "x11");
    await desk.found("shown through XWayland");
    await desk.open(["xterm", "-T", "Old xterm", "-e", "cat"], "xterm");
    await desk.open(["kitty", "--title", "Native kitty"], "Native kitty");
    await desk.visited("Native kitty");

    const since = Date.now();
    const titles = ["x11.txt", "Native kitty", "Old xterm", "native.txt", "x11.txt", "native.txt"];
    for (const title of titles) {
      await desk.activate(title);
      await glance(2000);
    }
    const stretches = await stretchesAfter(desk, since);
    assert.deepEqual(stretches.map((stretch) => titles.find((title) => stretch.includes(title)) ?? stretch), titles);
    for (const [title, id] of [["Native kitty", "kitty"], ["Old xterm", "xterm"]]) {
      const { app, textless } = await desk.visited(title, ({ seconds }) => seconds >= 1);
      assert.deepEqual([app.id, textless], [id, true]);
    }
  });

  await t.step("doctor tells two apps with one title apart", async () => {
    const { title } = await desk.front();
    desk.launch(["kitty", "--title", title]);
    await until("the twin", async () => (await desk.json("now")).app?.id === "kitty");
    const readable = Object.fromEntries((await desk.json("doctor")).apps.map(({ id, readable }) => [id, readable]));
    assert.deepEqual([readable.kitty, readable.xterm, readable["gnome-text-editor"]], [false, false, true]);
    await desk.type("exit\n");
  });
}

export async function privateWindows(t, desk) {
  await t.step("private and excluded windows are gaps", async () => {
    await desk.json("rules", "add", "--title", "CanaryExcluded");
    await desk.open(["kitty", "--title", "CanaryExcluded plans"], "CanaryExcluded");
    await frontIs(desk, "excluded");
    await browse(desk, "Tides", "high water at noon");
    await desk.found("high water at noon");
    await browse(desk, "CanaryPrivate", "CanaryPrivate text", "--incognito");
    await frontIs(desk, "excluded");
  });
}

/** Each of `detours` opens a part of the shell, and returns what closes it. */
export async function shellLeaksNothing(t, desk, detours, when = "") {
  const notification = async () => {
    await desk.exec("notify-send", "CanaryNotice", "CanaryNotice body");
    return () => {};
  };
  for (const [name, open] of Object.entries({ ...detours, "a notification": notification })) {
    await t.step(`${when}${name} leaves no text, visit or gap`, async () => {
      await desk.activate("native.txt");
      await glance(DWELL_MS);
      const since = Date.now();
      const close = await open();
      await glance(DWELL_MS);
      await desk.keepPicture(name);
      assert.equal((await desk.json("status")).front, "recorded");
      await close();
      await glance(DWELL_MS);
      assert.deepEqual(await stretchesAfter(desk, since), []);
      assertNowhere(desk, CANARIES, "high water at noon");
      assert.deepEqual((await desk.exported()).filter(({ app }) => SHELL.test(app?.id ?? "")), []);
    });
  }
}

/** `openMenu` clicks the tray icon. */
export async function trayAndViewer(t, desk, openMenu) {
  await t.step("the open tray menu offers the app that was in use", async () => {
    await desk.activate("Native kitty");
    await frontIs(desk, "textless");
    await openMenu();
    await glance(DWELL_MS);
    const watcher = ["org.kde.StatusNotifierWatcher", "/StatusNotifierWatcher", "org.freedesktop.DBus.Properties.Get"];
    const items = await desk.call(...watcher, watcher[0], "RegisteredStatusNotifierItems");
    const menu = await desk.call(items.match(/:[\d.]+/)[0], "/Menu", "com.canonical.dbusmenu.GetLayout", 0, -1, "[]");
    assert.match(menu, /Recording; of this window only the time.*Never record kitty/);
    await desk.keepPicture("tray");
    await desk.key("Escape");
    // The next keys must not reach the menu while it closes.
    await glance(DWELL_MS);
  });

  await t.step(
    "Ctrl+Super+H opens the viewer, under daybook's menu entry and icon, and it is not recorded",
    async () => {
      await desk.key("ctrl+super+h");
      await until("the viewer", async () => (await desk.front())?.title.includes(VIEWER_TITLE));
      assert.equal((await desk.front()).entry, "daybook.desktop");
      await desk.exec("sh", "-c", 'test -f "$(sed -n s/^Icon=//p .local/share/applications/daybook.desktop)"');
      await frontIs(desk, "excluded");
      await glance(DWELL_MS);
      await desk.keepPicture("viewer");
      await desk.key("alt+F4");
    },
  );
}

/** `lock` locks the screen, and `unlock` ends that. */
export async function locking(t, desk, { lock, unlock }, name = "the lock screen is a gap") {
  await t.step(name, async () => {
    await desk.activate("native.txt");
    await frontIs(desk, "recorded");
    await glance(DWELL_MS);
    const since = Date.now();
    await lock();
    await until("the gap", async () => (await stretchesAfter(desk, since)).includes("locked"));
    await desk.type("CanaryPrompt");
    await glance(DWELL_MS);
    await unlock();
    await until("the editor again", async () => (await stretchesAfter(desk, since)).length > 1);
    const stretches = await stretchesAfter(desk, since);
    assert.deepEqual(stretches.map((stretch) => stretch.replace(/.*native\.txt.*/, "editor")), ["locked", "editor"]);
    assertNowhere(desk, ["CanaryPrompt"], "native.txt");
  });
}

export async function uninstalling(t, desk) {
  await t.step("uninstalling works at once, and leaves no file", async () => {
    await desk.activate("Native kitty");
    await desk.json("desktop", "uninstall");
    await frontIs(desk, "unseen");
    const left = (await desk.exec("find", ".local/share", "/run/user/1000")).split("\n");
    assert.deepEqual(
      left.filter((path) => /(?:applications|extensions|kwin)\/.*daybook|daybook-(?:gnome|kwin)/.test(path)),
      [],
    );
  });
}
