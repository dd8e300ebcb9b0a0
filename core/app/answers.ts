/** What the operations about the running app return. */

import type { App, ElementInfo, Problem, State, WindowInfo } from "../model.ts";
import type { KeyPlace } from "../keys/mod.ts";
import type { Check } from "../ports/platform.ts";
import type { DigestStatus } from "../digests/state.ts";

/** An entry in the list of problems. */
export interface ListedProblem extends Problem {
  id: "failed" | "blocked" | "key" | "off" | "stopped" | "noApps" | "noSites" | "digests" | "damage" | "ocr";
  /** Nothing at all is recorded for as long as it lasts. */
  stopsRecording: boolean;
}

export interface Status {
  state: State;
  /** The state in a sentence. */
  summary: string;
  enabled: boolean;
  running: boolean;
  /** The process that captures. */
  pid: number | null;
  /** Such as "x11" or "wayland", while the app runs. */
  session: string | null;
  /** What is being done with the window in front, while recording. */
  front?: "recorded" | "excluded" | "textless" | "unseen" | "away";
  pausedUntil?: string;
  /** The first of `problems`, leaving aside that recording is off or that the app is not running. */
  problem?: Problem;
  /** All that the user should know of, the gravest first. */
  problems: ListedProblem[];
  lastCapture: string | null;
  /** The size of the history, without screenshots. */
  sizeBytes: number;
  screenshots: { enabled: boolean; sizeBytes: number };
  home: string;
  /** Where the history's key is kept. `recoveryKeySaved` is null until there is a key. */
  encryption: { key: KeyPlace; recoveryKeySaved: boolean | null };
  digests: DigestStatus;
}

/** The front window now. When a rule blocks it, `blockedBy` names the rule and nothing of the window is given. */
export interface NowAnswer {
  untrusted: true;
  app?: App;
  window?: WindowInfo;
  element?: ElementInfo;
  monitors?: number;
  blockedBy?: string;
  warning?: string;
}

export interface DoctorAnswer {
  untrusted: true;
  session: string | null;
  checks: Check[];
  /** An app that is `excluded` is not read on purpose, which is no fault. */
  apps: (App & { readable: boolean; excluded?: true; detail: string; remedy?: string })[];
}
