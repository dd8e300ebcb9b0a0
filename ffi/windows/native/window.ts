/** Facts about other apps' windows. Only `ask` waits for the app. */

import { ReadError, type WindowKey } from "../../../core/ports/observer.ts";
import type { Box } from "../../shared/geometry.ts";
import { fromWide, type Handle, Struct, wideBuffer } from "./abi.ts";
import * as C from "./constants.ts";
import { user32 } from "./libraries.ts";
import { GUITHREADINFO, RECT } from "./structs.ts";

/** How long an app has to answer one call. */
export const CALL_TIMEOUT_MS = 1000;
const TITLE_CHARS = 4096;
const CLASS_CHARS = 256;
/** The list of windows may change while it is followed, so following it must have an end. */
const MAX_WINDOWS = 2000;

/** Its process is in the key, since Windows hands a handle out again after its window has gone. */
export function keyOf(window: Handle): WindowKey {
  return `${window}:${pidOf(window)}`;
}

/** The handle in `key`, whether or not its window is still there. */
export function handleIn(key: WindowKey): Handle {
  return BigInt(/^\d+/.exec(key)?.[0] ?? 0);
}

/** The window that `key` names. Throws if it has gone. */
export function windowOf(key: WindowKey): Handle {
  const window = handleIn(key);
  if (!pidOf(window) || keyOf(window) !== key) throw new ReadError("the window has gone");
  return window;
}

/** Zero if the window has gone. */
export function pidOf(window: Handle): number {
  const pid = new Uint32Array(1);
  user32().GetWindowThreadProcessId(window, pid);
  return pid[0]!;
}

/** The title as Windows holds it, so that a hung app still has one. */
export function titleOf(window: Handle): string {
  const text = wideBuffer(TITLE_CHARS);
  user32().InternalGetWindowText(window, text, TITLE_CHARS);
  return fromWide(text);
}

/** The name of the window's class. */
export function classOf(window: Handle): string {
  const text = wideBuffer(CLASS_CHARS);
  user32().GetClassNameW(window, text, CLASS_CHARS);
  return fromWide(text);
}

/** Where the window is on the screen, or with "GetClientRect" the size of its inside. */
export function rectOf(window: Handle, read: "GetWindowRect" | "GetClientRect" = "GetWindowRect"): Box {
  const rect = new Struct(RECT);
  user32()[read](window, rect.bytes);
  const x = rect.number("left");
  const y = rect.number("top");
  return { x, y, width: rect.number("right") - x, height: rect.number("bottom") - y };
}

/** The top-level window that `window` is in. */
export function rootOf(window: Handle): Handle {
  return user32().GetAncestor(window, C.GA_ROOT);
}

/** The visible windows directly in `parent`, or with zero the top-level ones. */
export function childrenOf(parent: Handle): Handle[] {
  const user = user32();
  const children: Handle[] = [];
  let child = 0n;
  for (let count = 0; count < MAX_WINDOWS; count++) {
    child = user.FindWindowExW(parent, child, null, null);
    if (!child) break;
    if (user.IsWindowVisible(child)) children.push(child);
  }
  return children;
}

/** The visible windows at any depth in `parent`. */
export function descendantsOf(parent: Handle): Handle[] {
  return childrenOf(parent).flatMap((child) => [child, ...descendantsOf(child)]);
}

/** The window that has the keyboard focus, if it is in `window`; otherwise zero. */
export function focusIn(window: Handle): Handle {
  const info = new Struct(GUITHREADINFO, { cbSize: GUITHREADINFO.size });
  user32().GetGUIThreadInfo(user32().GetWindowThreadProcessId(window, null), info.bytes);
  const focus = info.handle("hwndFocus");
  return focus && rootOf(focus) === window ? focus : 0n;
}

/** Sends a message and returns the answer. Throws if the app does not give one in time. */
export function ask(window: Handle, message: number, wParam = 0n, lParam = 0n): bigint {
  const answer = new BigInt64Array(1);
  const flags = C.SMTO_ABORTIFHUNG | C.SMTO_ERRORONEXIT;
  if (!user32().SendMessageTimeoutW(window, message, wParam, lParam, flags, CALL_TIMEOUT_MS, answer)) {
    throw new ReadError("the app did not answer");
  }
  return answer[0]!;
}
