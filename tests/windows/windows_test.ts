import assert from "node:assert/strict";
import { ReadError } from "../../core/ports/observer.ts";
import { createGate } from "../../core/privacy/windows/gate.ts";
import { compileRules } from "../../core/privacy/rules/mod.ts";
import { fakeWindows, OPEN } from "./fake_windows.ts";
import { browser, page, text } from "./tree.ts";

const HIGH_INTEGRITY = 12288;
const CHROME = { className: "Chrome_WidgetWin_1", title: "News - Google Chrome", process: { path: "C:\\chrome.exe" } };
const news = (more = {}) => Object.assign(page("https://news.example/", "News", text("story")), more);

Deno.test("the front window has its executable as its id, and a dialog its owner", () => {
  using windows = fakeWindows();
  assert.equal(windows.observer.front(), null);
  const owner = windows.open([], { title: "Notes", pid: 7 });
  const { key, ...front } = windows.observer.front();
  assert.deepEqual(front, {
    pid: 7,
    app: { id: "app.exe", name: "App" },
    aliases: ["App", "App"],
    title: "Notes",
    accessible: true,
  });
  windows.open([], { owner, pid: 7 });
  assert.equal(windows.observer.front().owner, key);
});

Deno.test("a handle that has passed to another process is not read as the old window", () => {
  using windows = fakeWindows();
  const window = windows.open([text("another app's text")]);
  const key = windows.key();
  windows.user.windows.get(window).pid++;
  assert.throws(() => windows.observer.visible(key, OPEN, 100), ReadError);
});

Deno.test("an elevated window, and another user's, keep only their app and title", () => {
  using windows = fakeWindows();
  windows.open([], { title: "Registry", process: { path: "C:\\regedit.exe", integrity: HIGH_INTEGRITY } });
  windows.open([], { title: "Vault", process: { path: "C:\\KeePass.exe", foreign: true } });
  const { app, title, accessible } = windows.observer.front();
  assert.deepEqual([app.id, title, accessible], ["keepass.exe", "Vault", false]);
  const apps = windows.observer.apps();
  assert.deepEqual(apps.map(({ app, readable }) => [app.id, readable]), [["regedit.exe", false], [
    "keepass.exe",
    false,
  ]]);
  assert.match(apps[0].remedy, /administrator/);
});

Deno.test("a Store app is named after itself, and never after its frame", () => {
  using windows = fakeWindows();
  const parent = windows.open([], {
    className: "ApplicationFrameWindow",
    process: { path: "C:\\ApplicationFrameHost.exe" },
  });
  assert.equal(windows.observer.front(), null);
  windows.open([], { parent, className: "Windows.UI.Core.CoreWindow", process: { path: "C:\\Calculator.exe" } });
  assert.equal(windows.observer.front().app.id, "calculator.exe");
});

Deno.test("hidden windows are not reported, and those that show other windows' titles only as the shell", () => {
  using windows = fakeWindows();
  windows.open([], { title: "daybook tray", hidden: true });
  assert.equal(windows.observer.front(), null);
  windows.open([], { className: "Ghost", title: "Bank - KeePass" });
  assert.equal(windows.observer.front(), null);
  const explorer = (className) => {
    windows.open([], { className, title: "Taxes", process: { path: "C:\\Windows\\Explorer.EXE" } });
    const { shell, title } = windows.observer.front();
    return { shell, title };
  };
  for (const className of ["XamlExplorerHostIslandWindow", "Shell_TrayWnd", "Progman", "NotifyIconOverflowWindow"]) {
    assert.deepEqual(explorer(className), { shell: true, title: "" });
  }
  assert.deepEqual(explorer("CabinetWClass"), { shell: undefined, title: "Taxes" });
});

Deno.test("while Windows shows a stand-in for a hung window, that window is in front, and is not read", () => {
  using windows = fakeWindows();
  const ghostOf = windows.open([text("notes")], { title: "Notes", hung: true });
  const before = windows.observer.front();
  windows.open([], { className: "Ghost", title: "Notes (Not Responding)", ghostOf, process: { path: "C:\\dwm.exe" } });
  assert.deepEqual(windows.observer.front(), { ...before, accessible: false });
});

Deno.test("the page is the shown document, not a hidden tab or the developer tools", () => {
  using windows = fakeWindows();
  const hidden = Object.assign(page("https://hidden.example/", "Hidden"), { IsOffscreen: true });
  const tools = Object.assign(page("devtools://devtools/", "DevTools"), { rows: 9 });
  const content = news({ rows: 3 });
  windows.open(browser("News - Google Chrome - Ada", hidden, tools, content), CHROME);
  assert.deepEqual(windows.observer.page(windows.key(), { marks: true }), {
    name: "News - Google Chrome",
    rootName: "News - Google Chrome - Ada",
    document: { url: "https://news.example/", title: "News" },
    marks: ["BrowserRootView", "OmniboxViewViews"],
  });
  assert.ok(!windows.uia.touched.has(content.children[0]));
});

Deno.test("asking a window that can hold no page costs its app nothing", () => {
  using windows = fakeWindows();
  windows.open([text("notes")], { title: "Notes" });
  assert.deepEqual(windows.observer.page(windows.key(), { marks: true }), { name: "Notes", marks: [] });
  assert.equal(windows.uia.touched.size, 0);
});

Deno.test("core tells an incognito window by its root view, whichever API names that", () => {
  using windows = fakeWindows();
  const gate = createGate(windows.observer);
  const rules = compileRules({ mode: "exclude", siteMode: "exclude", list: [] });
  const verdict = (
    tree,
    more,
  ) => (windows.open(tree, { ...CHROME, ...more }), gate.judge(windows.observer.front(), rules).kind);
  const incognito = "News - Google Chrome (Incognito)";
  assert.equal(verdict(browser(CHROME.title, news())), "open");
  assert.equal(verdict(browser(incognito, news())), "excluded");
  assert.equal(verdict([news()], { msaa: { name: incognito } }), "excluded");
  assert.equal(verdict([news()], { msaa: { name: CHROME.title } }), "bare");
});

Deno.test("the page's area is below the browser's bars, and is not given while a control is over it", () => {
  using windows = fakeWindows();
  const suggestion = text("a suggestion from the history");
  windows.open(browser("", news({ rows: 13 }), suggestion), CHROME);
  assert.deepEqual(windows.observer.pageArea(windows.key()), { left: 0, top: 40 / 600, right: 0.75, bottom: 0.5 });
  suggestion.box[1] = 100;
  assert.equal(windows.observer.pageArea(windows.key()), null);
});
