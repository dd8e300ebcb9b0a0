/** Windows of our own, and the message loop that serves them. */

import { type Handle, Struct, wide } from "./abi.ts";
import * as C from "./constants.ts";
import { kernel32, user32 } from "./libraries.ts";
import { MSG, WNDCLASSEXW } from "./structs.ts";

/** Answers a message, or returns nothing to leave it to Windows. It must not throw. */
export type Handler = (message: number, wParam: bigint, lParam: bigint) => bigint | void;

export interface WindowOptions {
  title: string;
  /** Without a size it is never shown, but still gets the broadcasts that a message-only window would miss. */
  size?: { width: number; height: number };
  className?: string;
  icon?: Handle;
  handle?: Handler;
}

const WINDOW_PROCEDURE = { parameters: ["usize", "u32", "usize", "isize"], result: "isize" } as const;

/** A flood of messages must not keep `pump` from returning. */
const MESSAGES_PER_PUMP = 1000;

/** Creates a top-level window that lasts until `scope` ends. Asking it to close only sends WM_CLOSE to its handler. */
export function createWindow(scope: DisposableStack, options: WindowOptions): Handle {
  const user = user32();
  const procedure = new Deno.UnsafeCallback(WINDOW_PROCEDURE, (window, message, wParam, lParam) => {
    const answer = options.handle?.(message, wParam, lParam);
    return answer ?? (message === C.WM_CLOSE ? 0n : user.DefWindowProcW(window, message, wParam, lParam));
  });
  scope.defer(() => procedure.close());
  const className = wide(options.className ?? `daybook-${crypto.randomUUID()}`);
  const module = kernel32().GetModuleHandleW(null);
  user.RegisterClassExW(
    new Struct(WNDCLASSEXW, {
      cbSize: WNDCLASSEXW.size,
      lpfnWndProc: BigInt(Deno.UnsafePointer.value(procedure.pointer)),
      hInstance: module,
      hIcon: options.icon ?? 0n,
      hCursor: user.LoadCursorW(0n, BigInt(C.IDC_ARROW)),
      hbrBackground: C.COLOR_WINDOW + 1,
      lpszClassName: className,
    }).bytes,
  );
  scope.defer(() => user.UnregisterClassW(className, module));
  const { width = 0, height = 0 } = options.size ?? {};
  const title = wide(options.title);
  const style = C.WS_OVERLAPPEDWINDOW;
  const at = C.CW_USEDEFAULT | 0;
  const window = user.CreateWindowExW(0, className, title, style, at, at, width, height, 0n, 0n, module, 0n);
  if (!window) throw new Error("Windows refused to create a window.");
  scope.defer(() => user.DestroyWindow(window));
  return window;
}

/** Shows `window` in front. */
export function raise(window: Handle): void {
  const user = user32();
  // The first ShowWindow of a process may be overridden by how the process was started, hidden or minimised.
  user.ShowWindow(window, C.SW_SHOW);
  user.ShowWindow(window, user.IsIconic(window) ? C.SW_RESTORE : C.SW_SHOW);
  user.SetForegroundWindow(window);
}

const message = new Struct(MSG).bytes;

/** Sleeps until this thread has a message, for at most `timeoutMs`, and handles those that are waiting. */
export function pump(timeoutMs: number): void {
  const user = user32();
  user.MsgWaitForMultipleObjectsEx(0, null, Math.max(0, Math.ceil(timeoutMs)), C.QS_ALLINPUT, C.MWMO_INPUTAVAILABLE);
  for (let count = 0; count < MESSAGES_PER_PUMP && user.PeekMessageW(message, 0n, 0, 0, C.PM_REMOVE); count++) {
    user.TranslateMessage(message);
    user.DispatchMessageW(message);
  }
}

/** Handles messages until `done`, for at most `timeoutMs`. */
export function pumpUntil(done: () => boolean, timeoutMs: number): void {
  const deadline = performance.now() + timeoutMs;
  do pump(done() ? 0 : deadline - performance.now()); while (!done() && performance.now() < deadline);
}

/** Works in real pixels on every monitor. UI Automation goes by the setting of the whole process. */
export function useRealPixels(): void {
  const context = BigInt(C.DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2);
  user32().SetProcessDpiAwarenessContext(context);
  // A process can be set only once, and a compatibility setting may have come first. A thread can always be set.
  user32().SetThreadDpiAwarenessContext(context);
}
