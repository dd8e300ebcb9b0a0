/** An event as a block holds it: a record of 32-bit numbers, in which every string is the number of a line. */

import { COMMIT_REASONS, type CommitReason, EVENT_KINDS, type EventKind, type HistoryEvent } from "../../model.ts";
import type { App, ElementInfo, EventExtras, WindowInfo } from "../../model.ts";
import type { Marks } from "./marks.ts";
import { DAY_MS } from "../../base/time/mod.ts";
import { decodeExtras, encodeExtras, extraNames, renumberExtras } from "./extras.ts";

/** The start of the UTC day that `ts` is in. */
export const dayOf = (ts: number): number => Math.floor(ts / DAY_MS) * DAY_MS;

/**
 * The place of each number in a record. After them come `runs` pairs, each a first line of the text and how many follow
 * on from it, and then a pair for each extra field. `flags` is twice the count of those, plus 1 if the text was cut.
 */
const AT = {
  id: 0,
  time: 1,
  visit: 2,
  kind: 3,
  reason: 4,
  flags: 5,
  appId: 6,
  appName: 7,
  title: 8,
  url: 9,
  role: 10,
  label: 11,
  runs: 12,
} as const;
const HEAD = AT.runs + 1;
const ABSENT = -1;

export type NameField = "appId" | "appName" | "title" | "url" | "role" | "label";
/** The names that say where an event happened. */
export const PLACE_FIELDS = ["appId", "appName", "title", "url"] as const;

/** An event with its strings, as it goes into a block. */
export interface PlainEvent extends EventExtras {
  id: number;
  ts: number;
  visit: number;
  kind: EventKind;
  reason?: CommitReason;
  app: App;
  window: WindowInfo;
  element?: ElementInfo;
  text?: string;
  truncated?: boolean;
}

/** `text` as it is stored: SQLite would cut it at a NUL, and UTF-8 has no lone surrogates. */
export const storable = (text: string): string => text.toWellFormed().replaceAll("\0", "\ufffd");

/** A title, URL, label or app name as it is stored: on one line. */
export const storableName = (name: string): string => storable(name).replaceAll("\n", " ");

/** The numbers of `lines`, as pairs of a first number and how many follow on from it. */
function runsOf<Line>(lines: Line[], numberOf: (line: Line) => number): number[] {
  const runs: number[] = [];
  let next = ABSENT;
  for (const line of lines) {
    const number = numberOf(line);
    if (number === next) runs[runs.length - 1]!++;
    else runs.push(number, 1);
    next = number + 1;
  }
  return runs;
}

/** The record of `event`. `numberOf` gives a line its number in the block. */
export function encode(event: PlainEvent, numberOf: (line: string) => number): Int32Array {
  const { app, window, element } = event;
  const names = [app.id, app.name, window.title, window.url, element?.role, element?.label]
    .map((name) => name === undefined ? ABSENT : numberOf(storableName(name)));
  const runs = runsOf(event.text === undefined ? [] : storable(event.text).split("\n"), numberOf);
  const extras = encodeExtras(event, (name) => numberOf(storableName(name)));
  const kind = EVENT_KINDS.indexOf(event.kind);
  const reason = event.reason ? COMMIT_REASONS.indexOf(event.reason) : ABSENT;
  const head = [
    event.id,
    event.ts - dayOf(event.ts),
    event.visit,
    kind,
    reason,
    extras.length + (event.truncated ? 1 : 0),
  ];
  return new Int32Array(head.concat(names, runs.length / 2, runs, extras));
}

/** Stored records as numbers. */
export function wordsOf(bytes: Uint8Array): Int32Array {
  const { BYTES_PER_ELEMENT } = Int32Array;
  const aligned = bytes.byteOffset % BYTES_PER_ELEMENT ? new Uint8Array(bytes) : bytes;
  return new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length / BYTES_PER_ELEMENT);
}

/** Records as they are stored. */
export const bytesOf = (words: Int32Array): Uint8Array =>
  new Uint8Array(words.buffer, words.byteOffset, words.byteLength);

const endOfRuns = (words: Int32Array, at: number): number => at + HEAD + 2 * words[at + AT.runs]!;
const endOf = (words: Int32Array, at: number): number => endOfRuns(words, at) + (words[at + AT.flags]! & ~1);

function hasMarkedExtra(words: Int32Array, at: number, marks: Marks): boolean {
  if (words[at + AT.flags]! <= 1) return false;
  return extraNames(words.subarray(endOfRuns(words, at), endOf(words, at))).some((number) => marks.has(number));
}

/** The events whose records are `words`. */
export function entriesIn(block: Lines, day: number, words: Int32Array): Entry[] {
  const entries: Entry[] = [];
  for (let at = 0; at < words.length; at = endOf(words, at)) entries.push(new Entry(block, day, words, at));
  return entries;
}

/** A copy of those of the records in `words` that have a marked line in their text or names. */
export function recordsWith(words: Int32Array, marks: Marks): Int32Array {
  const found: Int32Array[] = [];
  for (let at = 0, end; at < words.length; at = end) {
    end = endOf(words, at);
    if (
      marks.hasAny(words, at + AT.appName, at + AT.runs) || marks.meetsRuns(words, at + HEAD, endOfRuns(words, at)) ||
      hasMarkedExtra(words, at, marks)
    ) {
      found.push(words.subarray(at, end));
    }
  }
  return joined(found);
}

/** `records`, one after another. */
export function joined(records: ArrayLike<number>[]): Int32Array {
  const all = new Int32Array(records.reduce((sum, record) => sum + record.length, 0));
  let at = 0;
  for (const record of records) {
    all.set(record, at);
    at += record.length;
  }
  return all;
}

/** The lines that records refer to. */
export interface Lines {
  line(number: number): string;
}

/** A view of one record. Its strings are fetched only when they are asked for. */
export class Entry {
  readonly id: number;
  readonly ts: number;
  readonly visit: number;
  readonly kind: EventKind;
  readonly #endOfRuns: number;
  #place?: string;

  constructor(readonly block: Lines, day: number, private readonly words: Int32Array, private readonly at: number) {
    this.id = words[at + AT.id]!;
    this.ts = day + words[at + AT.time]!;
    this.visit = words[at + AT.visit]!;
    this.kind = EVENT_KINDS[words[at + AT.kind]!]!;
    this.#endOfRuns = endOfRuns(words, at);
  }

  get reason(): CommitReason | undefined {
    return COMMIT_REASONS[this.words[this.at + AT.reason]!];
  }

  get truncated(): boolean {
    return (this.words[this.at + AT.flags]! & 1) === 1;
  }

  get extras(): EventExtras {
    const pairs = this.words.subarray(this.#endOfRuns, endOf(this.words, this.at));
    return decodeExtras(pairs, (number) => this.block.line(number));
  }

  /** It is a command that ended with an exit code other than 0. */
  get failed(): boolean {
    return Boolean(this.extras.exit);
  }

  /** Whether a name among its extra fields, such as a file's, is marked. */
  hasMarkedExtra(marks: Marks): boolean {
    return hasMarkedExtra(this.words, this.at, marks);
  }

  /** The number of the line that holds `field`, which is negative if the event has none. */
  numberOf(field: NameField): number {
    return this.words[this.at + AT[field]]!;
  }

  name(field: NameField): string | undefined {
    const number = this.numberOf(field);
    return number === ABSENT ? undefined : this.block.line(number);
  }

  /** The numbers of the lines of its text, in order; with `marks`, only of those that are marked. */
  numbers(marks?: Marks): number[] {
    const numbers: number[] = [];
    for (let at = this.at + HEAD; at < this.#endOfRuns; at += 2) {
      if (marks && !marks.has(this.words[at]!, this.words[at + 1])) continue;
      for (let number = this.words[at]!, stop = number + this.words[at + 1]!; number < stop; number++) {
        if (!marks || marks.has(number)) numbers.push(number);
      }
    }
    return numbers;
  }

  /** Whether any line of its text is marked. */
  shows(marks: Marks): boolean {
    return marks.meetsRuns(this.words, this.at + HEAD, this.#endOfRuns);
  }

  /** Whether `text` is its whole text. Its lines are read only if there are as many. */
  hasText(text: string | undefined): boolean {
    return (text?.split("\n").length ?? 0) === this.numbers().length && text === this.text;
  }

  /** The lines of its text; none if it has no text. */
  lines(): string[] {
    return this.numbers().map((number) => this.block.line(number));
  }

  get text(): string | undefined {
    return this.#endOfRuns > this.at + HEAD ? this.lines().join("\n") : undefined;
  }

  get app(): App {
    return { id: this.name("appId")!, name: this.name("appName")! };
  }

  get window(): WindowInfo {
    return windowOf(this.name("title"), this.name("url"));
  }

  /** The same for events in the same window on the same page. */
  get place(): string {
    return this.#place ??= `${this.name("appId")}\n${this.name("title") ?? ""}\n${this.name("url") ?? ""}`;
  }

  /** Whether `other`, which is of the same block, has just the same app and window. It reads no line. */
  hasPlaceOf(other: Entry): boolean {
    for (let field = AT.appId; field <= AT.url; field++) {
      if (this.words[this.at + field] !== other.words[other.at + field]) return false;
    }
    return true;
  }

  /** The event as it is shown, with `text` in place of its own if that is given. */
  event(text: string | undefined = this.text): HistoryEvent {
    const { id, kind, reason, app, window, truncated, visit } = this;
    const role = this.name("role");
    const label = this.name("label");
    return {
      id,
      ts: new Date(this.ts).toISOString(),
      kind,
      ...reason && { reason },
      app,
      window,
      ...role !== undefined && { element: label === undefined ? { role } : { role, label } },
      ...text !== undefined && { text },
      ...truncated && { truncated },
      ...this.extras,
      visit,
    };
  }

  /** Its record for a block in which each line has the number that `numberOf` gives for its number here. */
  renumbered(numberOf: (number: number) => number): Int32Array {
    const { words, at } = this;
    const head = words.slice(at, at + HEAD);
    for (let field = AT.appId; field < AT.runs; field++) {
      if (head[field] !== ABSENT) head[field] = numberOf(head[field]!);
    }
    const runs = runsOf(this.numbers(), numberOf);
    head[AT.runs] = runs.length / 2;
    const extras = renumberExtras(words.subarray(this.#endOfRuns, endOf(words, at)), numberOf);
    return joined([head, runs, extras]);
  }

  /** A copy that does not keep the other records of its block in memory. */
  detached(): Entry {
    return new Entry(this.block, dayOf(this.ts), this.words.slice(this.at, endOf(this.words, this.at)), 0);
  }

  plain(): PlainEvent {
    return { ...this.event(), ts: this.ts };
  }
}

/** A window with only the parts that it has. */
export function windowOf(title: string | null | undefined, url: string | null | undefined): WindowInfo {
  const window: WindowInfo = {};
  if (typeof title === "string") window.title = title;
  if (typeof url === "string") window.url = url;
  return window;
}

/** Orders events by time, and by id within one millisecond. */
export function byTime(a: { ts: number; id: number }, b: { ts: number; id: number }): number {
  return a.ts - b.ts || a.id - b.id;
}
