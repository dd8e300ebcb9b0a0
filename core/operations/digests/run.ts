/** A run: the digests and roll-ups that are due, one job after another. */

import type { Context } from "../../context.ts";
import { UserError } from "../../base/errors.ts";
import { openLock } from "../../base/locks.ts";
import { finishErase } from "../erase/erase.ts";
import { readScope } from "../../history/scope.ts";
import { askRecorder } from "../../app/control.ts";
import { origin } from "../../base/log.ts";
import { readSettings, settingsStamp } from "../../settings/file.ts";
import { switchedOff } from "../../settings/schema.ts";
import { sleep } from "../../base/sleep.ts";
import { jobFolder, removeJobFolder, whileDigestsStand } from "../../digests/folder.ts";
import { Cancelled, guard, type Job } from "../../digests/guard.ts";
import { writeDigest, writeRollUp } from "../../digests/job.ts";
import { allowedBy } from "../../digests/places.ts";
import { dueBlocks, dueWindows, settledRewrites } from "../../digests/plan.ts";
import { TURN_ON } from "../text/digests.ts";
import type { Slot } from "../../digests/slots.ts";
import { isBackingOff, isCapped, readState, updateState } from "../../digests/state.ts";
import { ALL_TIME } from "../../model.ts";

const LOCK_RETRY_MS = 100;

export interface RunOptions {
  /** The app began it, so it gives way to a pause, the back-off, the daily cap and another run. */
  scheduled?: boolean;
  /** Cancels it. */
  signal?: AbortSignal;
  /** Stands in for the writer's own time limit. */
  timeLimitMs?: number;
  /** Told each thing that is worth saying to a user who waits. */
  onProgress?(note: string): void;
}

export interface RunAnswer {
  /** The ids of what was written, in that order. */
  written: string[];
  /** Why a scheduled run stopped short. */
  held?: "not recording" | "backing off" | "daily cap" | "already running";
  /** What cancelled it. */
  cancelled?: string;
  /** Why a job failed. It holds no captured text. */
  error?: string;
}

/** Whether the lock was taken. A user's run waits for it. */
async function take(lock: Deno.FsFile, { scheduled, signal, onProgress }: RunOptions): Promise<boolean> {
  for (let tries = 0; !lock.tryLockSync(true); tries++) {
    if (scheduled || signal?.aborted) return false;
    if (!tries) onProgress?.("Waiting for the run that is going on.");
    await sleep(LOCK_RETRY_MS);
  }
  return true;
}

function holdOn({ context, settings }: Job): RunAnswer["held"] {
  const state = readState(context.home);
  const now = context.now();
  if (switchedOff(settings, now)) return "not recording";
  if (isBackingOff(context.home, state, now)) return "backing off";
  return settings.digests.writer !== "builtin" && isCapped(state, now) ? "daily cap" : undefined;
}

/** Roll-ups are planned when the windows have been written. What failed last time goes last, to hold up nothing else. */
async function* dueSlots({ context, settings, allowed, guard }: Job, scheduled: boolean): AsyncGenerator<Slot> {
  const { minutes, rollup, writer } = settings.digests;
  const state = readState(context.home);
  const failedLast = (slots: Slot[]): Slot[] =>
    slots.toSorted((a, b) => Number(a.id === state.failure?.id) - Number(b.id === state.failure?.id));
  const plan = { minutes, allowed, state, scheduled, costly: writer !== "builtin" };
  yield* failedLast(await readScope(context, { span: () => ALL_TIME }, (scope) => dueWindows(scope, plan)));
  if (state.rewrite.length) {
    const settled = await readScope(context, { span: () => ALL_TIME }, (scope) => settledRewrites(scope, plan));
    guard.unlessCancelled(() =>
      updateState(context.home, (latest) => latest.rewrite = latest.rewrite.filter(({ id }) => !settled.has(id)))
    );
  }
  if (rollup) yield* failedLast(dueBlocks(context.home, context.now(), readState(context.home)));
}

/** Notes a failure for `status` and the back-off. Only a UserError is known to hold no captured text. */
function noteFailure({ context: { home, now } }: Job, id: string, error: unknown): string {
  const message = error instanceof UserError ? error.message : `Something unexpected went wrong: ${origin(error)}.`;
  const failure = { id, at: now(), message, stamp: settingsStamp(home) };
  whileDigestsStand(home, () => {
    updateState(home, (state) => state.failure = { ...failure, times: (state.failure?.times ?? 0) + 1 });
  });
  return message;
}

async function writeDue(job: Job, { scheduled = false, onProgress }: RunOptions): Promise<RunAnswer> {
  const written: string[] = [];
  let id = "";
  try {
    for await (const slot of dueSlots(job, scheduled)) {
      const held = scheduled && holdOn(job);
      if (held) return { written, held };
      id = slot.id;
      if (!await (slot.kind === "6h" ? writeRollUp : writeDigest)(job, slot)) continue;
      written.push(id);
      onProgress?.(`Wrote ${id}.`);
    }
    whileDigestsStand(job.context.home, () => updateState(job.context.home, (state) => delete state.failure));
    return { written };
  } catch (error) {
    // An erase takes the writer's files at once, so the writer may fail before it is cancelled.
    const cancelled = error instanceof Cancelled ? error.message : job.guard.objection();
    return cancelled ? { written, cancelled } : { written, error: noteFailure(job, id, error) };
  }
}

/** Writes what is due, and stops at the first job that fails or is cancelled. Throws a UserError if digests are off. */
export async function runDigests(context: Context, options: RunOptions = {}): Promise<RunAnswer> {
  const { home } = context;
  if (!readSettings(home).digests.enabled) throw new UserError(TURN_ON);
  using lock = openLock(jobFolder(home));
  if (!await take(lock, options)) return { written: [], held: "already running" };
  whileDigestsStand(home, () => {
    removeJobFolder(home);
    updateState(home, () => {});
  });
  // The guard objects if an erase has yet to go through the digests. What else it has left to do is no matter here.
  await finishErase(context).catch(() => {});
  const recorder = await askRecorder(home, "status");
  using watch = await guard(context, options.signal);
  const settings = readSettings(home);
  if (!settings.digests.enabled) throw new UserError(TURN_ON);
  const { timeLimitMs } = options;
  const allowed = allowedBy(settings.rules, recorder?.report?.seen);
  return await writeDue({ context, settings, allowed, guard: watch, timeLimitMs }, options);
}
