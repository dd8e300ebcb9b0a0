/** What the app's processes tell each other. None of it is written to disk. */

import type { Condition } from "../capture/recorder.ts";
import type { ListedProblem } from "./answers.ts";
import type { Problem, State } from "../model.ts";

/** The capture worker sends one whenever it changes, and at least this often as its heartbeat. */
export const HEARTBEAT_MS = 5000;

export interface Report extends Condition {
  /** Without an id, it is listed under the name of the state. */
  problem?: Problem & Partial<Pick<ListedProblem, "id">>;
  /** The `settingsStamp` of the settings that are in force. */
  stamp: string;
  pausedUntil?: string;
  /** The length of a digest's window, if digests are on. */
  digestMinutes?: number;
  /** From `standingProblems`. */
  standing?: ListedProblem[];
}

/** The report for when there is no recorder to give one. */
export const failure = (problem: Report["problem"]): Report => ({
  state: "failed",
  problem,
  session: null,
  seen: [],
  stamp: "",
});

/** The report for when the recorder is waiting for the history's key. */
export const withoutKey = (problem: Problem): Report => ({ ...failure({ id: "key", ...problem }), state: "blocked" });

const OFF = { cause: "Recording is off.", remedy: "`daybook enable` turns it on." };
const STOPPED = { cause: "daybook is not running.", remedy: "`daybook start` runs the app." };

/** The whole list of problems, the gravest first. */
export function problemsOf(
  { state, problem, standing = [] }: { state: State } & Pick<Report, "problem" | "standing">,
  running = true,
): ListedProblem[] {
  const own: Omit<ListedProblem, "stopsRecording">[] = [];
  if (problem) own.push({ id: state === "blocked" ? "blocked" : "failed", ...problem });
  if (state === "off") own.push({ id: "off", ...OFF });
  if (!running && state !== "failed") own.push({ id: "stopped", ...STOPPED });
  return [...own.map((each) => ({ ...each, stopsRecording: true })), ...standing];
}

/** Whether the problem is more than a switch that is off, or an app that was not started. */
export const isFault = ({ id }: ListedProblem): boolean => id !== "off" && id !== "stopped";

/** The supervisor's answer to anyone who asks. */
export interface Running {
  supervisor: number;
  /** The process that captures, if there is one just now. */
  pid: number | null;
  report?: Report;
}

/** How the supervisor starts the tray process. */
export interface Orders {
  tray: boolean;
  /** Whether this is the app's first tray process, and not a restart. */
  first: boolean;
  /** The `lockIdentity` of the supervisor's lock. Nothing is recorded into a folder that has another. */
  lock?: number;
  /** Show this as a failure, and wait this long before capturing. Without `ms`, never capture. */
  hold?: { ms?: number; report: Report };
}
