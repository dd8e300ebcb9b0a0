/**
 * Nothing is read during a pause, so a terminal or field that is first seen afterwards may have been used in it. This
 * tells where that cannot be so, by the apps and windows that there were when the pause ended.
 */

import { LruCache } from "../../base/lru_cache.ts";
import { attempt } from "../../ports/attempt.ts";
import type { Observer, WindowKey } from "../../ports/observer.ts";

/** A tab that was used in the pause cannot be told from one opened since, so each new one is doubted for this long. */
const AFTER_PAUSE_MS = 15 * 60_000;
/** A window that was there at the pause is doubted for this long from its first read, however late that comes. */
const FIRST_READ_MS = 10_000;
const REMEMBERED_WINDOWS = 256;

export interface AppWindow {
  app: string;
  window: WindowKey;
}

/** Whether a control of this window that has never been seen may hold text from the pause. */
export type PauseDoubt = (where: AppWindow) => boolean;

/** Call it as the pause ends. `now` gives the monotonic time. */
export function doubtAfterPause(observer: Observer, now: () => number): PauseDoubt {
  const endedAt = now();
  const existed = attempt(() => observer.windowsNow?.());
  const running = new Set(attempt(() => observer.apps())?.map(({ app }) => app.id));
  const front = attempt(() => observer.front());
  // A list that lacks what is in front cannot be trusted to have the rest.
  const knowsWindows = existed && (!front || existed(front.key));
  const knowsApps = running.size > 0 && (!front || running.has(front.app.id));
  const firstRead = new LruCache<number>(REMEMBERED_WINDOWS);

  return ({ app, window }) => {
    const soon = now() - endedAt < AFTER_PAUSE_MS;
    if (!knowsWindows) return soon && (!knowsApps || running.has(app));
    if (!existed(window)) return false;
    const readAt = firstRead.get(window) ?? now();
    firstRead.set(window, readAt);
    return soon || now() - readAt < FIRST_READ_MS;
  };
}
