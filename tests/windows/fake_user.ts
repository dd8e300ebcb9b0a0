/** Windows, hooks and one thread's messages, as user32 has them. */

import { addressOf, fromWide, Struct } from "../../ffi/windows/native/abi.ts";
import * as C from "../../ffi/windows/native/constants.ts";
import * as S from "../../ffi/windows/native/structs.ts";
import { bytesOf } from "./fake_libraries.ts";

const WINDOW_PROCEDURE = { parameters: ["usize", "u32", "usize", "isize"], result: "isize" };
const EVENT_PROCEDURE = { parameters: ["usize", "u32", "usize", "i32", "i32", "u32", "u32"], result: "void" };

const fill = (buffer, layout, fields) => (bytesOf(buffer).set(new Struct(layout, fields).bytes), 1);

export function fakeUser() {
  const [windows, own, hooks, queue] = [new Map(), new Map(), new Map(), []];
  let [lastHandle, procedure] = [0x10000n, undefined];
  const user = {
    /** Other apps' windows by handle, each with `pid`, `title`, `className` and maybe `parent`, `owner`, `hidden`, `hung` or `ghostOf`. */
    windows,
    /** The procedures of the windows that the adapter has made. */
    own,
    hooks,
    front: 0n,
    focus: 0n,
    lastInput: 0,
    ticks: 0,
    cursor: { x: 0, y: 0 },
    secureDesktop: false,
    add: (window) => (windows.set(++lastHandle, { title: "", className: "App", ...window }), lastHandle),
    /** Sends a WinEvent to the hooks that take it. */
    emit(event, window, { object = C.OBJID_CLIENT, pid = windows.get(window)?.pid } = {}) {
      for (const [handle, hook] of hooks) {
        if (event < hook.first || event > hook.last || (hook.pid && hook.pid !== pid)) continue;
        queue.push(() => hooks.has(handle) && hook.callback.call(handle, event, window, object, 0, 0, 0));
      }
    },
    /** Sends a message to each of the adapter's windows. */
    broadcast(message, wParam = 0, lParam = 0) {
      queue.push(() => own.forEach((each, window) => each.call(window, message, BigInt(wParam), BigInt(lParam))));
    },
  };
  const rootOf = (window) => windows.get(window)?.parent ? rootOf(windows.get(window).parent) : window;
  const rect = (_window, buffer) => fill(buffer, S.RECT, { right: 800, bottom: 600 });

  user.functions = {
    GetForegroundWindow: () => user.front,
    GetWindowThreadProcessId: (window, pid) => void pid?.set([windows.get(window)?.pid ?? 0]),
    InternalGetWindowText: (window, buffer) => buffer.write(windows.get(window)?.title ?? "", "utf16le"),
    GetClassNameW: (window, buffer) => buffer.write(windows.get(window)?.className ?? "", "utf16le"),
    HungWindowFromGhostWindow: (window) => windows.get(window)?.ghostOf,
    GetWindowRect: rect,
    GetClientRect: rect,
    GetAncestor: rootOf,
    GetWindow: (window) => windows.get(window)?.owner,
    IsWindowVisible: (window) => Number(windows.has(window) && !windows.get(window).hidden),
    FindWindowExW: (parent, after) =>
      [...windows].find(([handle, each]) => handle > after && (each.parent ?? 0n) === parent)?.[0],
    GetGUIThreadInfo: (_thread, buffer) => fill(buffer, S.GUITHREADINFO, { hwndFocus: user.focus }),
    SendMessageTimeoutW: (window) => windows.get(window)?.hung ? 0n : 1n,
    GetLastInputInfo: (buffer) => fill(buffer, S.LASTINPUTINFO, { dwTime: user.lastInput }),
    GetTickCount: () => user.ticks,
    GetCursorPos: (buffer) => fill(buffer, S.POINT, user.cursor),
    GetSystemMetrics: (metric) => metric === C.SM_CMONITORS ? 2 : 1000,
    OpenInputDesktop: () => user.secureDesktop ? 0n : 1n,
    CreateIconFromResourceEx: () => ++lastHandle,
    RegisterWindowMessageW: (name) => 0xc000 + fromWide(name).length,
    RegisterClassExW(bytes) {
      const address = Struct.at(S.WNDCLASSEXW, addressOf(bytes)).handle("lpfnWndProc");
      procedure = new Deno.UnsafeFnPointer(Deno.UnsafePointer.create(address), WINDOW_PROCEDURE);
    },
    CreateWindowExW: () => (own.set(++lastHandle, procedure), lastHandle),
    DestroyWindow: (window) => Number(own.delete(window)),
    SetWinEventHook(first, last, _module, pointer, pid) {
      hooks.set(++lastHandle, { first, last, pid, callback: new Deno.UnsafeFnPointer(pointer, EVENT_PROCEDURE) });
      return lastHandle;
    },
    UnhookWinEvent: (handle) => Number(hooks.delete(handle)),
    MsgWaitForMultipleObjectsEx(_count, _handles, ms) {
      if (!queue.length) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    },
    PeekMessageW: () => queue.splice(0).forEach((deliver) => deliver()),
  };
  return user;
}
