import assert from "node:assert/strict";
import { ReadError } from "../../core/ports/observer.ts";
import { adopt, area, element, field, group, label, page } from "./fake/elements.ts";
import { fakeMac, filter } from "./fake/mac.ts";

Deno.test("the front window is named by bundle id, with no AppKit loop and off the main thread", () => {
  using mac = fakeMac();
  const app = mac.launch("Visual Studio Code", { bundleId: "com.microsoft.VSCode", executable: "Electron" });
  mac.open(app, "main.ts — 日本語 😀");
  const { key: _, ...front } = mac.observe().front();
  assert.deepEqual(front, {
    pid: app.pid,
    app: { id: "com.microsoft.VSCode", name: "Visual Studio Code" },
    aliases: ["Electron", "Visual Studio Code"],
    title: "main.ts — 日本語 😀",
    accessible: true,
  });
});

Deno.test("a process with no bundle, or unknown to Launch Services, still has a name", () => {
  using mac = fakeMac();
  mac.open(mac.launch("Plot", { bundleId: undefined, executable: "python3" }), "Figure 1");
  assert.deepEqual(mac.observe().front().app, { id: "python3", name: "Plot" });
  mac.open(mac.launch("game", { unregistered: true }), "Level 1");
  assert.deepEqual(mac.observe().front().app, { id: "game", name: "game" });
});

Deno.test("neither a stale focused app nor another app's overlay is taken for the front app", () => {
  using mac = fakeMac();
  const [old, overlay, chat] = ["Old", "Overlay", "Chat"].map((name) => mac.launch(name));
  const [, above] = [mac.open(old, "old"), mac.open(overlay, "border")];
  mac.open(chat, "general");
  mac.focusedApp = old;
  assert.equal(mac.observe().front().app.name, "Chat");
  mac.stack = [above, ...mac.stack.filter((window) => window !== above)];
  assert.equal(mac.observe().front().app.name, "Chat");
});

Deno.test("an active app with no window does not credit the app behind it", () => {
  using mac = fakeMac();
  mac.open(mac.launch("Behind"), "behind");
  mac.active = mac.launch("Finder");
  assert.equal(mac.observe().front(), null);
});

Deno.test("the recorder's own process is never asked anything", () => {
  using mac = fakeMac();
  mac.open(mac.launch("Behind"), "behind");
  mac.open(mac.launch("deno", { pid: Deno.pid }), "alert");
  assert.equal(mac.observe().front(), null);
  assert.deepEqual(mac.observe().apps().map(({ app }) => app.name), ["Behind"]);
});

Deno.test("a sheet and a dialog name the window that they belong to", () => {
  using mac = fakeMac();
  const app = mac.launch("Browser");
  const window = mac.open(app, "page");
  const { key, owner } = mac.observe().front();
  assert.equal(owner, undefined);
  mac.open(app, "Alert", [], { AXSubrole: "AXDialog" });
  assert.equal(mac.observe().front().owner, key);
  mac.open(app, "another page");
  adopt(window, app.AXFocusedWindow = element("AXSheet", { number: 500 }));
  assert.equal(mac.observe().front().owner, key);
});

Deno.test("a hung app keeps its time, costs few time-outs, and is read again when it recovers", () => {
  using mac = fakeMac();
  const app = mac.launch("Slow");
  mac.open(app, "work", [label("text")]);
  const observer = mac.observe();
  const before = observer.front();
  app.hung = true;
  assert.throws(() => observer.visible(before.key, filter(), 100), ReadError);
  mac.messages = 0;
  for (const end = mac.time + 120_000; mac.time < end; observer.wait(250)) {
    assert.deepEqual(observer.front(), { ...before, accessible: false });
  }
  assert.ok(mac.messages < 80, `${mac.messages} messages in two minutes`);
  app.hung = false;
  mac.time += 20_000;
  assert.deepEqual(observer.wait(0), [{ type: "window" }]);
  assert.equal(observer.visible(observer.front().key, filter(), 100).text, "text");
});

Deno.test("an app with no accessibility is in front, and inaccessible", () => {
  using mac = fakeMac();
  mac.open(mac.launch("Game", { mute: true }), "secret level");
  const { app, title, accessible, key } = mac.observe().front();
  assert.deepEqual([app.name, title, accessible], ["Game", "", false]);
  assert.throws(() => mac.observe().page(key, { marks: false }), ReadError);
});

Deno.test("thousands of focus changes across apps that exit leave nothing behind", () => {
  using mac = fakeMac();
  const observer = mac.observe();
  const held = [];
  for (let i = 1; i <= 2000; i++) {
    const [app, input] = [mac.launch("App"), field("x")];
    mac.open(app, "window", [input]);
    const { key } = observer.front();
    observer.watch(key);
    mac.focus(input);
    observer.wait(0);
    observer.focus(key);
    mac.quit(app);
    if (i % 1000 === 0) held.push([mac.heap.leaks().length, mac.observers.size, mac.sources.size]);
  }
  assert.deepEqual(held[1], held[0]);
  assert.equal(mac.observers.size, 1);
});

Deno.test("Chromium and Electron are woken by reading their role, and only old Electron by setting anything", () => {
  using mac = fakeMac();
  const observer = mac.observe();
  const urlOf = () => observer.page(observer.front().key, { marks: false }).document?.url;
  const open = (sleeping) => {
    const app = mac.launch("Chat", { sleeping, AXManualAccessibility: false });
    mac.open(app, "chat", [group({}, page("https://chat.example/", {}))]);
    return app;
  };
  const modern = open("until its role is read");
  observer.front();
  assert.ok(modern.sleeping, "an app that may be excluded is left asleep");
  assert.equal(urlOf(), "https://chat.example/");
  mac.time += 10_000;
  urlOf();
  assert.equal(modern.AXManualAccessibility, false);

  open("until told");
  let url = urlOf();
  assert.equal(url, undefined);
  for (const end = mac.time + 7000; !url && mac.time < end;) {
    if (observer.wait(250).some(({ type }) => type === "window")) url = urlOf();
  }
  assert.equal(url, "https://chat.example/");
});

Deno.test("running apps are judged without reading any text", () => {
  using mac = fakeMac();
  const title = label("Untitled");
  mac.open(mac.launch("Editor"), "notes", [group({}, area("secret"))], { offScreen: true });
  mac.open(mac.launch("Canvas"), "Untitled", [title, element("AXButton")], { AXTitleUIElement: title });
  mac.open(mac.launch("Hung", { hung: true }), "stuck");
  mac.open(mac.launch("Helper", { accessory: true }), "hidden", [], { offScreen: true });
  const apps = mac.observe().apps().map(({ app, readable, remedy }) => [app.name, readable, Boolean(remedy)]);
  assert.deepEqual(apps, [["Hung", false, true], ["Canvas", false, true], ["Editor", true, false]]);
  assert.equal(mac.textRead.size, 0);
});
