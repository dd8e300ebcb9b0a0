/** Trees as the UI Automation providers in Chromium's and Firefox's sources give them. */

import assert from "node:assert/strict";
import * as C from "../../ffi/windows/native/constants.ts";
import { fakeWindows, OPEN } from "./fake_windows.ts";
import { browser, element, field, page, text } from "./tree.ts";

const WEB = { ...OPEN, webOnly: true, frame: (url) => url !== "" && !url.includes("vault") };
const FIREFOX = { className: "MozillaWindowClass" };
const gecko = (url, more, ...children) =>
  Object.assign(page(url, "Title", ...children), { FrameworkId: "Gecko" }, more);

function look({ observer, key }) {
  return [observer.page(key(), { marks: false }).document?.url, observer.visible(key(), WEB, 1000).text];
}

Deno.test("Chromium's view that holds a page is not taken for the page", () => {
  using windows = fakeWindows();
  const holder = element("Document", "", { FrameworkId: "Chrome", ClassName: "ContentsWebView" }, [
    page("https://a.example/", "A", text("story")),
  ]);
  windows.open(browser("A", holder), { className: "Chrome_WidgetWin_1" });
  assert.deepEqual(look(windows), ["https://a.example/", "story"]);
});

Deno.test("in Firefox, a page or frame whose body has a role still has its URL", () => {
  using windows = fakeWindows();
  const application = { type: "Pane", IsKeyboardFocusable: true };
  const frame = gecko("https://vault.example/", application, text("entry"));
  windows.open([gecko("https://a.example/", application, text("story"), frame)], FIREFOX);
  assert.deepEqual(look(windows), ["https://a.example/", "story"]);
});

Deno.test("a Firefox that tells passwords and background tabs only through MSAA gives neither", () => {
  using windows = fakeWindows();
  const hidden = { LegacyIAccessibleState: C.STATE_SYSTEM_OFFSCREEN, rows: 9 };
  const secret = field("Entry word", "hunter2", { LegacyIAccessibleState: C.STATE_SYSTEM_PROTECTED });
  const tabs = [
    gecko("https://b.example/", hidden, text("other tab")),
    gecko("https://a.example/", {}, text("story"), secret),
  ];
  windows.open(tabs, FIREFOX);
  assert.deepEqual(look(windows), ["https://a.example/", "story"]);
  assert.ok(!windows.uia.reads.includes("hunter2"));
});

Deno.test("a control in a page has its classes, by which core tells a web terminal's input", () => {
  using windows = fakeWindows();
  const keyboard = windows.state.focused = field("Shell", "", { ClassName: "wide xterm-helper-textarea" });
  windows.open(browser("A", page("https://a.example/", "A", keyboard)));
  assert.deepEqual(windows.observer.focus(windows.key()).classes, ["wide", "xterm-helper-textarea"]);
});

Deno.test("a control in a page has its size, by which core tells a hidden input", () => {
  using windows = fakeWindows();
  const keyboard = field("Shell", "");
  windows.state.focused = keyboard;
  windows.open(browser("A", page("https://a.example/", "A", keyboard)));
  keyboard.box = [90, 400, 9, 17];
  assert.deepEqual(windows.observer.focus(windows.key()).size, { width: 9, height: 17 });
});

Deno.test("the whole process is aware of each monitor's scale before UI Automation starts", () => {
  let started;
  using windows = fakeWindows({
    SetProcessDpiAwarenessContext: (context) => void (started ??= context),
    CoInitializeEx: () => void (started ??= "COM"),
  });
  assert.deepEqual([started, windows.observer.access().session], [-4n, "windows"]);
});
