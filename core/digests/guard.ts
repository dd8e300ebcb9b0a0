/** Cancels a run when history is erased or the settings change, as they do at a pause or a disable. */

import type { Context } from "../context.ts";
import { settingsStamp, whileSettingsStand } from "../settings/file.ts";
import { whileDigestsStand } from "./folder.ts";
import type { Settings } from "../settings/schema.ts";
import type { Allowed } from "./places.ts";

const LOOK_MS = 100;

/** The run was called off, which is no failure of the writer. */
export class Cancelled extends Error {}

export interface RunGuard extends Disposable {
  /** Aborted, with a Cancelled, soon after there is an objection. */
  signal: AbortSignal;
  /** Why the run must not go on, if it must not. */
  objection(): string | undefined;
  /**
   * Runs `work` unless there is an objection, which throws a Cancelled. An erase counts itself before it takes the
   * same lock, so it either is seen here or finds what `work` wrote.
   */
  unlessCancelled<T>(work: () => T): T;
}

/** Begins to watch. Call it before reading the settings or any history. */
export async function guard(context: Context, stop?: AbortSignal): Promise<RunGuard> {
  const { home } = context;
  const store = await context.store();
  const stamp = settingsStamp(home);
  const before = store.erasures("digests");
  const controller = new AbortController();

  function objection(): string | undefined {
    if (stop?.aborted) return "it was told to stop";
    if (settingsStamp(home) !== stamp) return "recording was paused or turned off, or a setting was changed";
    try {
      return before.pending || store.erasures().count !== before.count ? "history was erased" : undefined;
    } catch {
      return "the history can no longer be read";
    }
  }

  function look(): void {
    const reason = objection();
    if (reason) controller.abort(new Cancelled(reason));
  }
  const timer = setInterval(look, LOOK_MS);

  return {
    signal: controller.signal,
    objection,
    unlessCancelled: (work) =>
      whileDigestsStand(home, () =>
        whileSettingsStand(home, () => {
          look();
          controller.signal.throwIfAborted();
          return work();
        })),
    [Symbol.dispose]: () => clearInterval(timer),
  };
}

/** What the jobs of a run share. */
export interface Job {
  context: Context;
  settings: Settings;
  allowed: Allowed;
  guard: RunGuard;
  timeLimitMs?: number;
}
