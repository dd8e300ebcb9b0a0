/** The real adapter on a fake Windows. Disposing of it fails the test if anything was leaked or used after release. */

import assert from "node:assert/strict";
import { addressOf, Struct } from "../../ffi/windows/native/abi.ts";
import * as C from "../../ffi/windows/native/constants.ts";
import { IAccessible } from "../../ffi/windows/native/interfaces.ts";
import { openObserver } from "../../ffi/windows/accessibility/observer.ts";
import { PROCESSENTRY32W, VARIANT, WTSINFOEXW } from "../../ffi/windows/native/structs.ts";
import { comHeap, putInt, putPointer, putVariant } from "./fake_com.ts";
import { bytesOf, fakeMemory, install } from "./fake_libraries.ts";
import { fakeUia } from "./fake_uia.ts";
import { fakeUser } from "./fake_user.ts";
import { element, layOut } from "./tree.ts";

const MEDIUM_INTEGRITY = 8192;

/** A filter that lets everything be read but passwords. */
export const OPEN = { webOnly: false, frame: () => true, field: (control, read) => control.secure ? "" : read() };

/** Processes by pid, each with `path` and maybe `integrity`, or `foreign` if it cannot be opened. */
function fakeProcesses(strings) {
  const processes = new Map([[Deno.pid, { path: "C:\\deno.exe" }]]);
  const handles = new Map();
  let lastHandle = 0n;
  const open = (what) => (handles.set(++lastHandle, what), lastHandle);
  function next(list, entry) {
    const [th32ProcessID, { path } = {}] = handles.get(list).shift() ?? [];
    if (path) entry.set(new Struct(PROCESSENTRY32W, { th32ProcessID, szExeFile: path.split("\\").at(-1) }).bytes);
    return Number(Boolean(path));
  }
  const functions = {
    OpenProcess: (_access, _inherit, pid) => processes.get(pid)?.foreign ? 0n : open(processes.get(pid)),
    CloseHandle: (handle) => assert.ok(handles.delete(handle)),
    QueryFullProcessImageNameW: (handle, _flags, path) => handle ? path.write(handles.get(handle).path, "utf16le") : 0,
    CreateToolhelp32Snapshot: () => open([...processes]),
    Process32FirstW: next,
    Process32NextW: next,
    OpenProcessToken: (handle, _access, out) => handle ? (out[0] = open(handles.get(handle)), 1) : 0,
    GetTokenInformation: (token, _class, out) => (out[0] = BigInt(handles.get(token).integrity ?? MEDIUM_INTEGRITY), 1),
    ConvertSidToStringSidW: (sid, out) => (out[0] = strings.string(`S-1-16-${sid}`), 1),
  };
  return { processes, handles, functions };
}

/** An MSAA object for `{role, name, value, state, children}`. A child marked `simple` has no object of its own. */
function accessible(heap, strings, node) {
  const about = (child) => node.children?.[Struct.at(VARIANT, child).number("lVal") - 1] ?? node;
  const words = (property) => (child, out) => putPointer(out, strings.string(about(child)[property] ?? ""));
  return heap.make(IAccessible, {
    node,
    get_accChildCount: (out) => putInt(out, node.children?.length ?? 0),
    get_accName: words("name"),
    get_accValue: words("value"),
    get_accRole: (child, out) => putVariant(out, about(child).role, strings),
    get_accState: (child, out) => putVariant(out, about(child).state ?? 0, strings),
    get_accFocus(out) {
      const at = node.children?.findIndex(({ state }) => state & C.STATE_SYSTEM_FOCUSED) ?? -1;
      putVariant(out, at < 0 ? undefined : at + 1, strings);
    },
  });
}

/** `more` replaces or adds functions of Windows. */
export function fakeSystem(more = {}) {
  const [heap, strings, user] = [comHeap(), fakeMemory(), fakeUser()];
  const { processes, handles, functions } = fakeProcesses(strings);
  const state = { focused: undefined, locked: false, executionState: 0 };
  const uia = fakeUia(heap, strings, {
    rootOf: (window) => user.windows.get(window).root,
    roots: () => [user.windows.get(user.front).root],
    focused: () => state.focused,
  });
  install({
    ...strings.functions,
    ...user.functions,
    ...functions,
    CoCreateInstance: (_clsid, _outer, _context, _iid, out) => void (out[0] = uia.create()),
    AccessibleObjectFromWindow: (window, _id, _iid, out) =>
      void (out[0] = accessible(heap, strings, user.windows.get(window).msaa ?? {})),
    AccessibleChildren(object, _start, count, variants, got) {
      heap.at(object).node.children.slice(0, got[0] = count).forEach((child, at) => {
        putVariant(
          addressOf(variants) + BigInt(at * VARIANT.size),
          child.simple ? at + 1 : accessible(heap, strings, child),
          strings,
        );
      });
    },
    WTSQuerySessionInformationW(_server, _session, _class, out) {
      out[0] = strings.hand(
        new Struct(WTSINFOEXW, { "Data.WTSInfoExLevel1.SessionFlags": Number(!state.locked) }).bytes,
      );
      return 1;
    },
    CallNtPowerInformation: (_level, _input, _size, out) => void bytesOf(out).writeUInt32LE(state.executionState),
    ...more,
  });

  /** Opens a window in front whose tree is `children`, and returns its handle. */
  function open(children = [], { process = {}, ...window } = {}) {
    const pid = window.pid ?? 100 + processes.size;
    if (!processes.has(pid)) processes.set(pid, { path: "C:\\Apps\\App.EXE", ...process });
    const root = element("Window", window.title, { rows: 30 }, children);
    const handle = user.add({ pid, root, ...window });
    root.NativeWindowHandle = Number(handle);
    layOut(root, 0, 0);
    if (!window.parent) user.emit(C.EVENT_SYSTEM_FOREGROUND, user.front = handle);
    return handle;
  }

  function dispose() {
    const leaks = {
      objects: heap.held(),
      blocks: strings.blocks.size,
      handles: handles.size,
      hooks: user.hooks.size,
      windows: user.own.size,
    };
    heap[Symbol.dispose]();
    assert.deepEqual([...heap.faults, ...strings.faults], []);
    assert.deepEqual(leaks, { objects: [], blocks: 0, handles: 0, hooks: 0, windows: 0 });
  }

  return { heap, memory: strings, user, uia, state, open, [Symbol.dispose]: dispose };
}

/** A fake system with the observer open on it. `key()` is that of the front window. */
export function fakeWindows(more = {}) {
  const system = fakeSystem(more);
  const observer = openObserver();
  function dispose() {
    observer.close();
    system[Symbol.dispose]();
  }
  return { ...system, observer, key: () => observer.front().key, [Symbol.dispose]: dispose };
}
