import { messageOf } from "../../core/base/errors.ts";
import type { Check, Observer, ReadFilter } from "../../core/ports/platform.ts";
import { openObserver } from "./accessibility/observer.ts";
import { wide } from "./native/abi.ts";
import { user32 } from "./native/libraries.ts";
import { findEdge } from "./shell/edge.ts";
import { findWebView2 } from "./shell/webview2.ts";

const REPORT = "Please report this line, with your version of Windows.";
const SAMPLE_CHARS = 100;
/** Lets nothing be read: the checks only try the calls. */
const NOTHING: ReadFilter = { webOnly: true, frame: () => false, field: () => "" };

function attempt(name: string, work: () => string): Check {
  try {
    return { name, ok: true, detail: work() };
  } catch (error) {
    return { name, ok: false, detail: messageOf(error), remedy: REPORT };
  }
}

function trayCheck(): Check {
  const ok = user32().FindWindowExW(0n, 0n, wide("Shell_TrayWnd"), null) !== 0n;
  return ok
    ? { name: "tray", ok, detail: "the taskbar is there; the icon may be behind its ^ button" }
    : { name: "tray", ok, detail: "there is no taskbar", remedy: "Start Explorer, or use `daybook status`." };
}

function webViewCheck(): Check {
  const name = "web view";
  if (findWebView2()) return { name, ok: true, detail: "WebView2" };
  if (findEdge()) return { name, ok: true, detail: "an Edge app window, since WebView2 is not installed" };
  const remedy = "Install the WebView2 runtime. Until then the viewer opens in your browser.";
  return { name, ok: false, detail: "neither WebView2 nor Edge is installed", remedy };
}

function nativeChecks(observer: Observer): Check[] {
  const onFront = (work: (key: string) => unknown) => (): string => {
    const front = observer.front();
    if (!front?.accessible) return "not tried: no readable window is in front";
    work(front.key);
    return "works";
  };
  return [
    attempt("idle and lock", () => `idle for ${observer.presence().idleMs} ms`),
    attempt("monitors", () => String(observer.monitors())),
    attempt("running apps", () => String(observer.apps().length)),
    attempt("events", onFront((key) => (observer.watch(key), observer.wait(0)))),
    attempt("page", onFront((key) => observer.page(key, { marks: true }))),
    attempt("focus", onFront((key) => observer.focus(key))),
    attempt("selection", onFront((key) => observer.selection(key, NOTHING, SAMPLE_CHARS))),
    attempt("tree", onFront((key) => observer.visible(key, NOTHING, SAMPLE_CHARS))),
  ];
}

/** The lines of `doctor`. With `thorough`, each read is tried on the front window, taking none of its text. */
export function diagnose({ thorough }: { thorough: boolean }): Check[] {
  let observer: Observer | undefined;
  const opened = attempt("UI Automation", () => {
    observer = openObserver();
    return "available; it needs no permission";
  });
  try {
    return [opened, trayCheck(), webViewCheck(), ...thorough && observer ? nativeChecks(observer) : []];
  } finally {
    observer?.close();
  }
}
