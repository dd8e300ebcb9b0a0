import assert from "node:assert/strict";
import { UserError } from "../../core/base/errors.ts";
import { fakeMac } from "./fake/mac.ts";

const VIEW = {
  look: "recording",
  tooltip: "Recording",
  menu: [
    { label: "Recording R&D_notes" },
    "separator",
    { label: "Pause", items: [{ label: "For 1 hour", id: "pause:1h" }] },
    { label: "Quit", id: "quit" },
  ],
};
const VIEWER = { url: "http://127.0.0.1:4000/#token", title: "Viewer", width: 900, height: 700 };

const outline = (menu) =>
  menu.items.map((item) => item.separator ? "-" : item.submenu ? [item.title, outline(item.submenu)] : item.title);
const click = (mac, item) => mac.events.push(() => mac.perform(item.target, item.action, item.ref));

Deno.test("the tray shows the dot and the menu, and returns what is chosen", async () => {
  using mac = fakeMac();
  const tray = await mac.platform.openTray();
  for (const look of ["excluded", "paused", "off", "trouble", "recording"]) {
    tray.show({ ...VIEW, look });
    assert.ok(mac.statusItem.button.image.path.endsWith(`tray-${look}.png`));
  }
  const { menu, button } = mac.statusItem;
  assert.deepEqual(outline(menu), ["Recording R&D_notes", "-", ["Pause", ["For 1 hour"]], "Quit"]);
  assert.deepEqual([button.tooltip, button.image.size, mac.application.policy], ["Recording", [18, 18], 1n]);
  assert.deepEqual([menu.autoenables, menu.items[0].enabled, menu.items[3].enabled], [0, 0, 1]);

  mac.time = 0;
  assert.deepEqual([tray.wait(500), mac.time], [[], 500]);
  click(mac, menu.items[2].submenu.items[0]);
  assert.deepEqual([tray.wait(500), mac.time], [["pause:1h"], 500]);
  mac.press("Cmd+H");
  mac.press("Ctrl+Cmd+H");
  assert.deepEqual(tray.wait(500), ["open"]);
  tray.close();
  assert.equal(mac.statusItem, undefined);
});

Deno.test("the tray works when the hot key is taken, and a notification's words are never script", async () => {
  using mac = fakeMac({ hotKeyTaken: true });
  const tray = await mac.platform.openTray();
  const [title, body] = ["-e", '" & (do shell script "id") & "'];
  tray.notify(title, body);
  assert.deepEqual(mac.ran[0].slice(-3), ["--", title, body]);
  assert.ok(!mac.ran[0].slice(0, -3).join().includes("shell"));
  tray.close();
});

Deno.test("the tray appears though the end of launching is never announced", async () => {
  using mac = fakeMac({ neverFinishesLaunching: true });
  const tray = await mac.platform.openTray();
  assert.deepEqual([Boolean(mac.statusItem), mac.application.delegate], [true, 0n]);
  tray.close();
});

Deno.test("AppKit is refused off the main thread and with no desktop, where it would abort", async () => {
  using worker = fakeMac({ mainThread: false });
  await assert.rejects(worker.platform.openTray(), /main thread/);
  using remote = fakeMac({ session: null });
  await assert.rejects((await remote.platform.openWebView()).run(VIEWER), UserError);
});

Deno.test("the viewer keeps nothing on disk, can copy, is raised when asked, and ends with its window", async () => {
  using mac = fakeMac();
  let seen;
  const poll = () => {
    const [window] = mac.shown;
    if (seen) return mac.closeWindow(window), undefined;
    const { title, frame, restorable, view: { url, persistent } } = window;
    seen = { title, frame, restorable, url, persistent };
    return "raise";
  };
  await (await mac.platform.openWebView()).run({ ...VIEWER, poll });
  assert.deepEqual(seen, {
    title: "Viewer",
    frame: [0, 0, 900, 700],
    restorable: 0,
    url: VIEWER.url,
    persistent: false,
  });
  assert.equal(mac.application.activations, 2);
  const shortcuts = mac.application.menu.items.flatMap(({ submenu }) => submenu.items);
  assert.equal(shortcuts.find(({ key }) => key === "c").action, "copy:");
});

Deno.test("the viewer closes when asked, and leaves nothing open after a bad address", async () => {
  using mac = fakeMac();
  const view = await mac.platform.openWebView();
  await view.run({ ...VIEWER, poll: () => "close" });
  await assert.rejects(view.run({ ...VIEWER, url: "no url" }), /not a URL/);
  assert.deepEqual([mac.shown.size, mac.application.policy], [0, 2n]);
});

Deno.test("the test window shows its text in the focused view for the time asked", async () => {
  using mac = fakeMac();
  let seen;
  mac.events.push(() => seen = [...mac.shown].map(({ title, responder }) => [title, responder.text]));
  await mac.platform.showTestWindow({ title: "Test", text: "marker ✓", ms: 600 });
  assert.deepEqual([seen, mac.shown.size], [[["Test", "marker ✓"]], 0]);
  assert.ok(mac.time >= 600 && mac.time < 650);
});

Deno.test("URLs and folders are opened without a command line", async () => {
  using mac = fakeMac();
  await mac.platform.openExternal(VIEWER.url);
  await mac.platform.openExternal("/Users/a/Library/Application Support/daybook");
  assert.deepEqual([mac.opened, mac.ran], [[VIEWER.url, "file:///Users/a/Library/Application%20Support/daybook"], []]);
  await assert.rejects(mac.platform.openExternal("no url"), UserError);
});

Deno.test("the tray says whether macOS shows its item", async () => {
  for (const hidesStatusItems of [false, true]) {
    using mac = fakeMac({ hidesStatusItems });
    const tray = await mac.platform.openTray();
    tray.show(VIEW);
    assert.equal(tray.hosted(), !hidesStatusItems);
    tray.close();
  }
});
