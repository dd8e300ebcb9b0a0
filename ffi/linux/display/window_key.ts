import type { WindowKey } from "../../../core/ports/observer.ts";

/** The key of an X11 window. The pid is part of it because the server gives a dead client's ids to the next one. */
export function x11Key(window: number, pid: number): WindowKey {
  return `${window}:${pid}`;
}

/** The X11 window id in `key`, if it has one. */
export function x11WindowOf(key: WindowKey): number | undefined {
  return Number.parseInt(key) || undefined;
}
