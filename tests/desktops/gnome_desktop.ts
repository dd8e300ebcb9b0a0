import assert from "node:assert/strict";
import { share } from "../screenshots/pixels.ts";
import { until } from "../support/scratch.ts";
import * as both from "./scenarios.ts";
import { gnome } from "./shells.ts";

/** Asks the extension as any other program might, and prints what it gets. */
const ASK_IN_PYTHON = `
import socket, sys
connection = socket.socket(socket.AF_UNIX)
connection.connect("/run/user/1000/daybook-gnome-shell")
try:
    connection.send(sys.argv[1].encode() + b"\\n")
    print(len(connection.recv(100)))
except ConnectionError:
    print(0)`;
const ASK_IN_DENO = `
const connection = await Deno.connect({ transport: "unix", path: "/run/user/1000/daybook-gnome-shell" });
const answer = connection.write(new TextEncoder().encode("windows\\n")).then(() => connection.read(new Uint8Array(100)));
console.log(String(await answer.catch(() => 0) ?? 0));`;

Deno.test("GNOME Shell", async (context) => {
  const t = both.inTurn(context);
  await using desk = await gnome();
  const shellShows = (what, state) => until(what, () => desk.evaluate(state));
  const escape = () => desk.key("Escape", "Escape");
  const shield = {
    lock: () => desk.evaluate("Main.screenShield.lock(false)"),
    unlock: () => desk.evaluate("Main.screenShield.deactivate(false)"),
  };
  const detours = {
    async "the switcher"() {
      await desk.input("keydown", "alt");
      await desk.key("Tab");
      await shellShows("the switcher", "Main.modalCount > 0");
      return async () => {
        await desk.key("Escape");
        await desk.input("keyup", "alt");
      };
    },
    async "the overview and its search"() {
      await desk.key("super");
      await shellShows("the overview", "Main.overview.visible");
      await desk.type("CanaryCopied");
      return escape;
    },
    async "the list of notifications"() {
      await desk.exec("notify-send", "CanaryNotice", "CanaryNotice in the list");
      await desk.key("super+v");
      await shellShows("the list", "Main.panel.statusArea.dateMenu.menu.isOpen");
      return escape;
    },
    async "the keyring prompt"() {
      desk.launch(["python3", "/opt/tests/keyring_prompt.py", "Unlock the key of CanaryPrompt"]);
      await shellShows("the prompt", "Main.modalCount > 0");
      await desk.type("CanaryPrompt");
      return escape;
    },
  };

  await both.beforeInstalling(t, desk);
  await both.edit(desk, "native.txt", "before the extension");
  await both.locking(t, desk, shield, "without the extension or org.gnome.ScreenSaver, the lock screen is a gap");

  await t.step("installing asks for a new login, and keeps other extensions on", async () => {
    await desk.json("stop");
    assert.equal((await desk.install()).loginNeeded, true);
    assert.deepEqual(await desk.json("desktop"), { missing: [], needed: false, loginNeeded: false });
    assert.match(
      await desk.exec("gsettings", "get", "org.gnome.shell", "enabled-extensions"),
      /appindicators.*daybook/,
    );
    await desk.record();
  });
  await both.windows(t, desk);

  await t.step("the extension answers no other program, not even one that daybook's Deno runs", async () => {
    const id = await desk.evaluate("global.display.focus_window.get_id()");
    for (const request of ["windows", `picture ${id}`]) {
      assert.equal(await desk.exec("python3", "-c", ASK_IN_PYTHON, request), "0");
    }
    const ask = (script) => desk.exec("/scratch/daybook/deno", "run", "-A", script, "/scratch/daybook/dist/app/cli.js");
    assert.equal(await ask(desk.write("ask.js", ASK_IN_DENO)), "0");
    desk.write("../daybook/ask.js", ASK_IN_DENO);
    assert.equal(await ask("/scratch/daybook/ask.js"), "100");
  });

  await both.privateWindows(t, desk);
  await both.shellLeaksNothing(t, desk, detours);
  await both.trayAndViewer(t, desk, async () => {
    const icon = "Object.entries(Main.panel.statusArea).find(([name]) => name.startsWith('appindicator'))[1]";
    const [x, y] = await desk.evaluate(`${icon}.get_transformed_position()`);
    await desk.click(x + 15, y + 15);
    await shellShows("the menu", `${icon}.menu.isOpen`);
  });

  await t.step("a native window is pictured, and of a browser only the page", async () => {
    await desk.json("config", "screenshots.enabled", "true");
    const orange = '<body style="background: #e07020">words on orange';
    const shadow =
      "(window => window.get_buffer_rect().width - window.get_frame_rect().width)(global.display.focus_window)";
    const browsers = {
      Maximised: () => both.browse(desk, "Maximised", orange),
      Shadowed: () => both.browse(desk, "Shadowed", orange, "--user-data-dir=small", "--window-size=700,500"),
      Fox: () => both.browseInFirefox(desk, "Fox", orange),
    };
    for (const [title, open] of Object.entries(browsers)) {
      await open();
      assert.ok(share(await desk.pictureOf(title), 0xe07020) > 0.99, title);
      assert.equal(await desk.evaluate(shadow) > 0, title !== "Maximised");
    }
    await desk.activate("native.txt");
    await desk.visited("native.txt", ({ screenshot }) => screenshot);

    await desk.open(["kitty", "--title", "Blue", "-o", "background=#2040c0"], "Blue");
    const key = `gnome:${await desk.evaluate("global.display.focus_window.get_id()")}`;
    await until("a terminal's picture", async () => (await desk.picture(key))?.colours[0] === "2040c0");
    await desk.activate("native.txt");
    assert.equal(await desk.picture(key), null);
  });
  await both.locking(t, desk, shield);
  await both.uninstalling(t, desk);
  await both.shellLeaksNothing(t, desk, detours, "with nothing installed, ");
});
