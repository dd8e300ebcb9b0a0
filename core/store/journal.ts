/** The store as a writer sees it. Times are epoch milliseconds, and every string has been through the scrubber. */

import { UserError } from "../base/errors.ts";
import type { App, CommitReason, ElementInfo, EventExtras, EventKind, GapReason, WindowInfo } from "../model.ts";
import type { Scrubbed } from "../privacy/scrub/mod.ts";

/** A running recorder moves the end of its current visit or gap on at least this often. */
export const CHECKPOINT_MS = 15_000;

/** The store cannot be used: another process holds it, the disk is full, or the file is damaged or too new. */
export class StoreError extends UserError {
  constructor(readonly fault: "busy" | "full" | "damaged", message: string) {
    super(message);
  }
}

export interface NewVisit {
  start: number;
  end: number;
  app: App<Scrubbed>;
  window: WindowInfo<Scrubbed>;
  textless?: boolean;
}

export interface NewEvent extends EventExtras<Scrubbed> {
  ts: number;
  kind: EventKind;
  reason?: CommitReason;
  app: App<Scrubbed>;
  window: WindowInfo<Scrubbed>;
  element?: ElementInfo<Scrubbed>;
  text?: Scrubbed;
  truncated?: boolean;
}

export interface NewGap {
  start: number;
  end: number;
  reason: GapReason;
}

/** Marks of erased text (core/privacy/erased_marks.ts), of which only hashes are stored. */
export interface NewMarks {
  marks: Iterable<string>;
  /** The length of the phrase among them, if there is one. */
  phraseLength?: number;
}

/** The marks that are in force. They can be asked about, but not listed. */
export interface ErasedMarks {
  /** Changes when they do, and is undefined when there are none. */
  version?: string;
  phraseLengths: number[];
  has(mark: string): boolean;
}

/** The writes of one transaction. Adding returns the new id; updating something that was erased does nothing. */
export interface Writer {
  addVisit(visit: NewVisit): number;
  updateVisit(id: number, change: Partial<Pick<NewVisit, "end" | "window" | "textless">>): void;
  addEvent(visit: number, event: NewEvent): number;
  addGap(gap: NewGap): number;
  extendGap(id: number, end: number): void;
  /** Takes back the time that visits hold between `since` and `until`, when the user turns out to have been idle. */
  uncount(since: number, until: number): void;
  /** Names what is still going on. Readers let it run up to now while its end is under two checkpoints old. */
  setLive(live: { visit: number } | { gap: number } | null): void;
  addErasedMarks(marks: NewMarks, now: number): void;
}

/** The user's erases, in any process. Which app, site or text they named is not kept. */
export interface Erasures {
  /** Rises as each begins. */
  count: number;
  /** The time that the newest covers. */
  since: number;
  until: number;
  /** The newest went by a text to match. */
  byText: boolean;
  /** One has begun and has not yet removed its events, or its files of the kind that was asked about. */
  pending: boolean;
  /** How many have begun and are not finished. */
  unfinished: number;
  /** The visit that was last named to `setLive`, unless an erase has cut it. */
  liveVisit: number | null;
}

export interface Journal {
  /** Runs `work` inside BEGIN IMMEDIATE and commits. Throws a StoreError, having written nothing, if it cannot. */
  write<T>(work: (writer: Writer) => T): T;
  /** Tells whether an erase has happened. It is cheap. */
  erasures(files?: "digests" | "screenshots"): Erasures;
  /** The marks that are in force at `now`. It is cheap, and returns `known`, if they are still those. */
  erasedMarks(now: number, known?: ErasedMarks): ErasedMarks;
  /** The latest end of any visit or gap that is not after `now`. */
  coveredUntil(now: number): number | undefined;
}
