import assert from "node:assert/strict";
import { mock } from "node:test";
import * as C from "../../ffi/windows/native/constants.ts";
import { fakeWindows } from "./fake_windows.ts";
import { element, field } from "./tree.ts";

/** Watches a new window whose focus is in `box`, and returns its handle and the control. */
function watched(windows, box = field("Message", ""), more = {}) {
  const window = windows.open([box], more);
  windows.state.focused = box;
  windows.observer.watch(windows.key());
  const control = windows.observer.focus(windows.key());
  windows.observer.wait(0);
  return { window, control };
}

const hookedPids = ({ user }) => [...new Set([...user.hooks.values()].map(({ pid }) => pid))].filter(Boolean).sort();

Deno.test("only the watched window's processes are listened to, and its neighbours are not heard", () => {
  using windows = fakeWindows();
  const { observer, user } = windows;
  const [other, sibling] = [windows.open([], { pid: 1 }), windows.open([], { pid: 2 })];
  const { window } = watched(windows, undefined, { pid: 2 });
  const embedded = windows.open([], { pid: 3, parent: window });
  observer.watch(windows.key());
  assert.deepEqual(hookedPids(windows), [2, 3]);
  for (const source of [other, sibling]) user.emit(C.EVENT_OBJECT_REORDER, source);
  assert.deepEqual(observer.wait(0), []);
  for (let count = 0; count < 500; count++) user.emit(C.EVENT_OBJECT_REORDER, embedded);
  assert.deepEqual(observer.wait(0), [{ type: "content" }]);
  observer.watch(null);
  user.emit(C.EVENT_OBJECT_VALUECHANGE, window);
  assert.deepEqual([observer.wait(0), hookedPids(windows)], [[], [2]]);
});

Deno.test("a new title is signalled for a window that is not watched, with or without an event", () => {
  using windows = fakeWindows();
  const window = windows.open([], { title: "Bank" });
  assert.deepEqual(windows.observer.wait(0), [{ type: "window" }]);
  windows.user.emit(C.EVENT_OBJECT_NAMECHANGE, window, { object: C.OBJID_WINDOW });
  assert.deepEqual(windows.observer.wait(0), [{ type: "window" }]);
  windows.user.windows.get(window).title = "News";
  assert.deepEqual([windows.observer.wait(0), windows.observer.wait(0)], [[{ type: "window" }], []]);
});

Deno.test("an edit that follows a change of focus names the new control, and keeps the old one readable", () => {
  using windows = fakeWindows();
  const [first, second] = [field("To", "Ada"), field("Subject", "")];
  const window = windows.open([first, second]);
  windows.observer.watch(windows.key());
  windows.state.focused = first;
  const old = windows.observer.focus(windows.key());
  windows.observer.wait(0);
  windows.state.focused = second;
  windows.user.emit(C.EVENT_OBJECT_FOCUS, window);
  windows.user.emit(C.EVENT_OBJECT_VALUECHANGE, window);
  const signals = windows.observer.wait(0);
  assert.deepEqual(signals, [{ type: "focus" }, { type: "edit", control: windows.observer.focus(windows.key()).key }]);
  assert.equal(windows.observer.value(old, 10).text, "Ada");
});

Deno.test("a scroll bar's value is no edit", () => {
  using windows = fakeWindows();
  windows.user.emit(C.EVENT_OBJECT_VALUECHANGE, watched(windows).window, { object: C.OBJID_VSCROLL });
  assert.deepEqual(windows.observer.wait(0), [{ type: "content" }]);
});

/** Steps of 250 ms, each with one of the things in `happenings`. Returns an "e" for each step that gave an edit. */
function play({ observer, user }, window, happenings) {
  let now = Math.ceil(performance.now());
  const clock = mock.method(performance, "now", () => now);
  const edits = [...happenings].map((happening) => {
    now += 250;
    if ("kKm".includes(happening)) user.lastInput++;
    if (happening === "m") user.cursor.x++;
    if (happening === "K") user.emit(C.EVENT_OBJECT_VALUECHANGE, window);
    return observer.wait(0).some(({ type }) => type === "edit") ? "e" : ".";
  });
  clock.mock.restore();
  return edits.join("");
}

Deno.test("input stands in for the events that a control does not send", () => {
  // k is a key, K a key that the app announces, and m a move of the pointer.
  const cases = {
    "..kk....": "..eeee..",
    "mmmm....": ".....e..",
    "KK......": "ee......",
    "K...mm...kk....": "e...........e..",
  };
  for (const [happenings, edits] of Object.entries(cases)) {
    using windows = fakeWindows();
    assert.equal(play(windows, watched(windows).window, happenings), edits, happenings);
  }
});

Deno.test("a terminal that sends no events is looked at every two seconds", () => {
  using windows = fakeWindows();
  const screen = element("Text", "", { ClassName: "TermControl", IsTextPatternAvailable: true, value: "" });
  assert.equal(play(windows, watched(windows, screen).window, ".".repeat(32)).replaceAll(".", ""), "eeee");
});

Deno.test("a console's output is heard, though another process announces it", () => {
  using windows = fakeWindows();
  const screen = element("Document", "", { AutomationId: "Text Area", IsTextPatternAvailable: true, value: "" });
  const { window, control } = watched(windows, screen, { className: "ConsoleWindowClass" });
  windows.user.emit(C.EVENT_CONSOLE_UPDATE_REGION, window, { pid: 999 });
  assert.deepEqual(windows.observer.wait(0), [{ type: "edit", control: control.key }]);
});

Deno.test("locking, the secure desktop, sleep and a playing video show in the presence", () => {
  using windows = fakeWindows();
  const { observer, user, state } = windows;
  const flags = () => Object.entries(observer.presence()).filter(([, on]) => on === true).map(([name]) => name);
  const after = (message, what) => {
    user.broadcast(message, what);
    assert.deepEqual(observer.wait(0), [{ type: "system" }]);
    return flags();
  };
  assert.deepEqual(flags(), []);
  state.locked = true;
  assert.deepEqual(after(C.WM_WTSSESSION_CHANGE, C.WTS_SESSION_LOCK), ["locked"]);
  state.locked = false;
  assert.deepEqual(after(C.WM_WTSSESSION_CHANGE, C.WTS_SESSION_UNLOCK), []);
  assert.deepEqual(after(C.WM_POWERBROADCAST, C.PBT_APMSUSPEND), ["asleep"]);
  assert.deepEqual(after(C.WM_POWERBROADCAST, C.PBT_APMRESUMEAUTOMATIC), []);
  user.secureDesktop = true;
  state.executionState = C.ES_DISPLAY_REQUIRED;
  assert.deepEqual(flags(), ["locked", "inhibited"]);
});

Deno.test("idle time is right when the tick count wraps", () => {
  using windows = fakeWindows();
  for (
    const [lastInput, ticks, idleMs] of [[1000, 4000, 3000], [2 ** 31 - 5, 2 ** 31 + 5, 10], [2 ** 32 - 100, 50, 150], [
      60,
      50,
      0,
    ]]
  ) {
    Object.assign(windows.user, { lastInput, ticks });
    assert.equal(windows.observer.presence().idleMs, idleMs);
  }
});
