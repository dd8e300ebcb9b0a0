/** What history is made of, in the shape that the CLI, HTTP and MCP all show. Times are ISO 8601 in UTC. */

export const EVENT_KINDS = [
  "app.activated",
  "window.changed",
  "text.committed",
  "selection.changed",
  "content.snapshot",
  "command.ran",
] as const;
export type EventKind = typeof EVENT_KINDS[number];

/** Where an event came from, unless it was read through accessibility. */
export const EVENT_SOURCES = ["shell", "editor", "ocr"] as const;
export type EventSource = typeof EVENT_SOURCES[number];

export const COMMIT_REASONS = ["idle", "blur", "cleared"] as const;
export type CommitReason = typeof COMMIT_REASONS[number];

export const GAP_REASONS = [
  "off",
  "paused",
  "idle",
  "locked",
  "asleep",
  "excluded",
  "blocked",
  "stopped",
  "erased",
  "unseen",
] as const;
export type GapReason = typeof GAP_REASONS[number];

/** The most UTF-8 bytes kept of a field or selection. */
export const MAX_FIELD_BYTES = 8 * 1024;
/** The most UTF-8 bytes kept of a snapshot. */
export const MAX_SNAPSHOT_BYTES = 32 * 1024;
/** The most UTF-8 bytes kept of a title, URL, label or app name. */
export const MAX_NAME_BYTES = 2 * 1024;

/** The id is a desktop id or executable name on Linux, an executable name on Windows and a bundle id on macOS. */
export interface App<Text extends string = string> {
  id: Text;
  name: Text;
}

/** Both parts are absent for a window of which only the app and duration are kept. */
export interface WindowInfo<Text extends string = string> {
  title?: Text;
  url?: Text;
}

export interface ElementInfo<Text extends string = string> {
  role: Text;
  label?: Text;
}

/** What only some events have. */
export interface EventExtras<Text extends string = string> {
  source?: EventSource;
  /** A command's exit code, how long it ran, and the folder that it ran in. */
  exit?: number;
  durationMs?: number;
  cwd?: Text;
  /** What an editor had open. */
  file?: Text;
  workspace?: Text;
  branch?: Text;
}

/** The fields of `EventExtras` that hold captured text. */
export const EXTRA_NAMES = ["cwd", "file", "workspace", "branch"] as const;

/** Events and visits draw their ids from one sequence, and an id is never used twice. */
export interface HistoryEvent extends EventExtras {
  id: number;
  ts: string;
  kind: EventKind;
  reason?: CommitReason;
  app: App;
  window: WindowInfo;
  element?: ElementInfo;
  text?: string;
  truncated?: true;
  /** The id of the visit it happened in. */
  visit: number;
}

/** One run of time in one window on one page or document. A visit made while the user was idle has no length. */
export interface Visit {
  id: number;
  start: string;
  end: string;
  seconds: number;
  app: App;
  window: WindowInfo;
  /** The app exposed no text, so only the time is known. */
  textless?: true;
  screenshot?: true;
}

/** A stretch that was not recorded. */
export interface Gap {
  start: string;
  end: string;
  reason: GapReason;
}

/** From `since` up to but not including `until`, in epoch milliseconds. */
export interface Span {
  since: number;
  until: number;
}

export type State = "off" | "stopped" | "recording" | "paused" | "blocked" | "failed";

/** What is wrong, and what the user can do about it. */
export interface Problem {
  cause: string;
  remedy: string;
}

/** One line of an export. The `ts` of a visit or gap is its start. */
export type ExportRecord =
  | HistoryEvent
  | (Omit<Visit, "screenshot"> & { ts: string; kind: "visit" })
  | (Gap & { ts: string; kind: "gap" });

/** Every time that a Date can hold. */
export const ALL_TIME: Span = { since: -8.64e15, until: 8.64e15 };
