import * as z from "zod";
import { digestStatus } from "../../digests/state.ts";
import { messageOf, UserError } from "../../base/errors.ts";
import { KeyError } from "../../keys/mod.ts";
import { operation } from "../operation.ts";
import { screenshotBytes } from "../../screenshots/files.ts";
import { readSettings } from "../../settings/file.ts";
import { type Settings, switchedOff } from "../../settings/schema.ts";
import { sleep } from "../../base/sleep.ts";
import type { Status } from "../../app/answers.ts";
import { askRecorder } from "../../app/control.ts";
import { standingProblems } from "../../app/problems.ts";
import { isFault, problemsOf, type Running } from "../../app/report.ts";
import { isRunning, reachRecorder, unreachable } from "../../app/tenancy.ts";
import { summarise } from "../../app/wording.ts";
import type { Problem, State } from "../../model.ts";

const STARTING_MS = 10_000;
const ASK_AGAIN_MS = 25;

/** The running app's answer once `ready` accepts it, or as it is when that takes too long. */
export async function awaitRecorder(
  home: string,
  ready: (running?: Running) => boolean,
  timeoutMs = STARTING_MS,
): Promise<Running | undefined> {
  for (const deadline = performance.now() + timeoutMs;;) {
    const running = await askRecorder(home, "status");
    if (ready(running) || performance.now() > deadline) return running;
    await sleep(ASK_AGAIN_MS);
  }
}

/** The settings decide before the recorder does, since they are in force as soon as they are written. */
function stateOf(settings: Settings, now: number, alive: boolean, running?: Running): State {
  const off = switchedOff(settings, now);
  if (off === "off" || !alive) return off ?? "stopped";
  const state = running?.report?.state ?? "failed";
  return off ?? (state === "off" || state === "paused" ? "recording" : state);
}

/** What the recorder is doing, and what is wrong if anything is. It answers even when settings or history are broken. */
export const status = operation(z.object({}), async (context): Promise<Status> => {
  const { home } = context;
  let problem: Problem | undefined;
  let keyProblem: Problem | undefined;
  async function tolerate<T>(read: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      if (error instanceof KeyError) keyProblem = error.problem;
      else problem ??= { cause: messageOf(error), remedy: "`daybook doctor` checks the rest." };
    }
  }
  const running = await reachRecorder(home, "status") &&
    await awaitRecorder(home, (running) => !running || running.report !== undefined);
  const alive = running !== undefined || isRunning(home);
  if (alive && !running) problem = unreachable(home);
  const settings = await tolerate(() => readSettings(home));
  const keys = await context.keys();
  keys.moveToKeyring();
  const store = await context.store();
  const lastCapture = await tolerate(() => store.lastEventAt());
  const switched = settings ? stateOf(settings, context.now(), alive, running) : "failed";
  const state = keyProblem && switched === "stopped" ? "blocked" : switched;
  const { front, session = null, problem: reported } = running?.report ?? {};
  if (running && !running.report) {
    problem ??= { cause: "The recorder does not answer.", remedy: "It will be restarted." };
  }
  const standing = standingProblems({ home, now: context.now(), settings });
  const problems = problemsOf({ state, problem: reported ?? problem, standing }, alive);
  // A recorder that has the key goes on when the keyring locks, though nothing else can read the history.
  if (keyProblem && reported?.id !== "key") problems.unshift({ id: "key", ...keyProblem, stopsRecording: !alive });
  const fault = problems.find(isFault);
  const shown = {
    state,
    ...state === "recording" && front && { front },
    ...state === "paused" && settings?.pause?.until && { pausedUntil: settings.pause.until },
  };
  return {
    ...shown,
    summary: summarise({ ...shown, problems }),
    enabled: settings?.enabled ?? false,
    running: alive,
    pid: running?.pid ?? null,
    session,
    problem: fault && { cause: fault.cause, remedy: fault.remedy },
    problems,
    lastCapture: lastCapture ? new Date(lastCapture).toISOString() : null,
    sizeBytes: store.sizeBytes(),
    screenshots: { enabled: settings?.screenshots.enabled ?? false, sizeBytes: screenshotBytes(home) },
    home,
    encryption: { key: keys.place(), recoveryKeySaved: keys.isSaved() ?? null },
    digests: digestStatus(home, settings?.digests.enabled ?? false, context.now()),
  };
});
