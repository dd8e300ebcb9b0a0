/**
 * Finds the window in front. NSWorkspace's answer goes stale unless the main run loop turns, and the system-wide
 * element's is missing or stale for Chromium. So candidates come from the window server, and each is asked itself.
 */

import type { FrontWindow } from "../../../core/ports/observer.ts";
import { asElement, asText, type Ax, FAILED } from "../native/ax.ts";
import type { Services } from "../native/services.ts";
import type { Ref } from "../native/symbols.ts";
import { numberIn, type ServerWindow, windowKey } from "../native/window_server.ts";
import { identify } from "./apps.ts";
import type { Backoff } from "./backoff.ts";

const APP_WINDOWS = ["AXFocusedWindow", "AXMainWindow"] as const;
const ABOUT = ["AXRole", "AXSubrole", "AXTitle", "AXParent"] as const;
/** Overlays of other apps may lie above the active app's window. */
const MAX_CANDIDATES = 4;
const SYSTEM_WIDE = 0;

export interface Front {
  window: FrontWindow;
  /** Absent if it is not accessible. */
  element?: Ref;
}

function activePid({ ax }: Services, backoff: Backoff, windows: ServerWindow[]): number | undefined {
  const isActive = (pid: number): unknown => backoff.maybe(pid, () => ax.get(ax.application(pid), "AXFrontmost"));
  const [top, ...others] = new Set(windows.map(({ pid }) => pid));
  const topSays = top === undefined ? false : isActive(top);
  if (topSays === true) return top;
  const focused = asElement(backoff.maybe(SYSTEM_WIDE, () => ax.get(ax.systemWide(), "AXFocusedApplication")));
  // A message to our own process would run AppKit on this thread.
  const active = [focused ? ax.pid(focused) : undefined, ...others.slice(0, MAX_CANDIDATES)]
    .find((pid) => pid !== undefined && pid !== top && pid !== Deno.pid && isActive(pid) === true);
  // An app that cannot say is taken to be active if its window is on top.
  return active ?? (topSays === false ? undefined : top);
}

function focusedWindow(ax: Ax, pid: number): { element: Ref; key: string; owner?: string; title: string } | undefined {
  const windows = ax.batch(ax.application(pid), APP_WINDOWS);
  const main = asElement(windows.AXMainWindow);
  const element = asElement(windows.AXFocusedWindow) ?? main;
  const number = element ? ax.windowNumber(element) : undefined;
  if (!element || !number) return undefined;
  const got = ax.batch(element, ABOUT);
  // Finder gives the desktop as a scroll area.
  if (got.AXTitle === FAILED || got.AXRole === "AXScrollArea") return undefined;
  const isSheet = got.AXRole === "AXSheet";
  const parent = isSheet ? asElement(got.AXParent) : got.AXSubrole === "AXStandardWindow" ? undefined : main;
  const owner = parent ? ax.windowNumber(parent) : undefined;
  return {
    element,
    key: windowKey(pid, number),
    title: asText(got.AXTitle),
    ...(owner && owner !== number && { owner: windowKey(pid, owner) }),
  };
}

/** The front window. While its app hangs, `last` keeps its key and title. */
export function findFront(services: Services, backoff: Backoff, last?: FrontWindow): Front | undefined {
  const windows = services.server.windows("on screen");
  const pid = activePid(services, backoff, windows);
  if (pid === undefined) return undefined;
  const own = windows.filter((window) => window.pid === pid);
  const { app, aliases } = identify(services, pid, own[0]?.ownerName ?? "");
  const found = backoff.maybe(pid, () => focusedWindow(services.ax, pid));
  if (found) {
    const { element, ...facts } = found;
    return { element, window: { ...facts, pid, app, aliases, accessible: true } };
  }
  if (!own[0]) return undefined;
  if (last?.pid === pid && own[0].number === numberIn(last.key)) return { window: { ...last, accessible: false } };
  return { window: { key: windowKey(pid, own[0].number), pid, app, aliases, title: "", accessible: false } };
}
