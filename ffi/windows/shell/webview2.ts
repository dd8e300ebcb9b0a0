/**
 * The viewer in a WebView2 window. Microsoft's loader DLL only finds the installed runtime and calls one export of it;
 * this does the same, so that no binary is shipped.
 */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { assetPath } from "../../../core/base/install.ts";
import { fn, type Handle, Struct, wide } from "../native/abi.ts";
import { check, Com, ComError, type ComRef, enterApartment } from "../native/com.ts";
import { serve } from "../native/com_server.ts";
import * as C from "../native/constants.ts";
import { type Interface, IUnknown } from "../native/interfaces.ts";
import { user32 } from "../native/libraries.ts";
import { createWindow, pumpUntil, raise, useRealPixels } from "../native/own_window.ts";
import { awaitExit } from "../native/process.ts";
import { registryStrings } from "../native/registry.ts";
import { RECT } from "../native/structs.ts";
import { rectOf } from "../native/window.ts";
import { loadIcon } from "./icon.ts";
import { POLL_MS, type ViewOptions } from "./view_options.ts";
import * as W from "./webview2_interfaces.ts";

const RUNTIME_KEY = String.raw`SOFTWARE\Microsoft\EdgeUpdate\ClientState\{F3017226-FE2A-4295-8BDF-00C3A9A7E4C5}`;
const INSTALLED_RUNTIME = 0;
const FOCUS_PROGRAMMATIC = 0;
const START_MS = 15_000;
const EXIT_MS = 5000;

const RUNTIME = {
  CreateWebViewEnvironmentWithOptionsInternal: fn("i32", "i32", "i32", "buffer", "usize", "usize"),
} as const;

/** The DLL of the installed runtime, if there is one. */
export function findWebView2(): string | undefined {
  const processor = Deno.build.arch === "aarch64" ? "arm64" : "x64";
  return registryStrings(RUNTIME_KEY, "EBWebView")
    .map((folder) => join(folder, "EBWebView", processor, "EmbeddedBrowserWebView.dll")).find((path) =>
      existsSync(path)
    );
}

/** The runtime may let go of a handler at any time, so handlers live as long as the process. */
const handlers = new DisposableStack();

/** Starts a step that reports to a handler, and waits for the object that it makes. */
function completed<Name extends string>(
  scope: DisposableStack,
  handlerType: Interface<"Invoke">,
  type: Interface<Name>,
  start: (handler: { address: bigint }) => void,
): Com<Name> {
  let outcome: Com<Name> | number | undefined;
  start(serve(handlers, handlerType, {
    Invoke(result: number, address: bigint): void {
      if (!scope.disposed) outcome = result >= 0 && address ? Com.borrow(scope, type, address) : result;
    },
  }));
  pumpUntil(() => outcome !== undefined, START_MS);
  if (outcome === undefined) throw new Error("WebView2 did not start.");
  if (typeof outcome === "number") throw new ComError("Starting WebView2", outcome);
  return outcome;
}

function createController(
  scope: DisposableStack,
  dll: string,
  profile: string,
  window: Handle,
): ComRef<typeof W.ICoreWebView2Controller> {
  const createEnvironment = Deno.dlopen(dll, RUNTIME).symbols.CreateWebViewEnvironmentWithOptionsInternal;
  const environment = completed(scope, W.EnvironmentCompleted, IUnknown, ({ address }) => {
    check("Loading WebView2", createEnvironment(1, INSTALLED_RUNTIME, wide(profile), 0n, address));
  }).as(W.ICoreWebView2Environment10);
  if (!environment) throw new Error("This WebView2 is too old to keep pages off the disk.");
  const options = environment.object(W.ICoreWebView2ControllerOptions, "CreateCoreWebView2ControllerOptions");
  options.call("put_IsInPrivateModeEnabled", 1);
  return completed(scope, W.ControllerCompleted, W.ICoreWebView2Controller, (handler) => {
    environment.call("CreateCoreWebView2ControllerWithOptions", window, options, handler);
  });
}

/** Shows the page until the window is closed, and returns once the runtime has let go of `profile`. */
export function runWebView2(dll: string, profile: string, { url, title, width, height, poll }: ViewOptions): void {
  let browser = 0;
  using scope = new DisposableStack();
  scope.defer(() => awaitExit(browser, EXIT_MS));
  useRealPixels();
  enterApartment(scope, C.COINIT_APARTMENTTHREADED);
  let controller: ComRef<typeof W.ICoreWebView2Controller> | undefined;
  let closed = false;

  function handle(message: number): void {
    try {
      if (message === C.WM_CLOSE) closed = true;
      if (message === C.WM_SIZE) {
        const { width: right, height: bottom } = rectOf(window, "GetClientRect");
        controller?.call("put_Bounds", new Struct(RECT, { right, bottom }).bytes);
      }
      if (message === C.WM_MOVE) controller?.call("NotifyParentWindowPositionChanged");
      if (message === C.WM_SETFOCUS) controller?.call("MoveFocus", FOCUS_PROGRAMMATIC);
    } catch (error) {
      // The view refuses these while it is minimised or restarting, and the next message puts it right.
      if (!(error instanceof ComError)) throw error;
    }
  }

  const scale = user32().GetDpiForSystem() / C.USER_DEFAULT_SCREEN_DPI;
  const size = {
    width: Math.min(Math.round(width * scale), user32().GetSystemMetrics(C.SM_CXFULLSCREEN)),
    height: Math.min(Math.round(height * scale), user32().GetSystemMetrics(C.SM_CYFULLSCREEN)),
  };
  const icon = loadIcon(scope, assetPath("icons/daybook.png"), C.SM_CXICON);
  const window = createWindow(scope, { title, size, icon, handle });
  const created = controller = createController(scope, dll, profile, window);
  using closing = new DisposableStack();
  closing.defer(() => {
    controller = undefined;
    created.call("Close");
  });
  const view = created.object(W.ICoreWebView2, "get_CoreWebView2");
  browser = view.number("get_BrowserProcessId");
  view.call("Navigate", wide(url));
  raise(window);
  handle(C.WM_SIZE);
  created.call("put_IsVisible", 1);
  while (!closed) {
    pumpUntil(() => closed, POLL_MS);
    const asked = poll();
    if (asked === "raise") raise(window);
    closed ||= asked === "close";
  }
}
