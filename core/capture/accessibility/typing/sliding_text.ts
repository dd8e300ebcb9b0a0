/**
 * Monaco, the editor of VS Code, gives as its value only the text within reach of the caret. That view slides as the
 * caret moves, and is replaced when another file is opened, and both are reported just as typing is.
 *
 * So two views in a row are laid over each other, and what either has beyond the other is cut off. A small difference
 * in what remains was typed. New text at the end was typed only if the view stops at the caret, as it does at the end
 * of the file: otherwise it has slid in.
 */

import type { Control } from "../../../ports/observer.ts";
import type { Edit } from "./edits.ts";
import type { Passage } from "./long_text.ts";
import { BULK_CHARS } from "./rhythm.ts";

/** How far the view reaches on each side of the caret. */
const REACH = 500;
/** So many equal characters show that two views are of the same place. */
const ANCHOR_CHARS = 24;
/** So much may be typed with no text around it to show that it is the same file. */
const KEYED_CHARS = 8;
const INPUT_CLASSES = ["native-edit-context", "inputarea"];

/** Whether the control is the input of a Monaco editor. */
export function slides({ classes = [] }: Control): boolean {
  return INPUT_CLASSES.some((name) => classes.includes(name));
}

const reversed = (text: string): string => text.split("").reverse().join("");

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** How much to cut off the start of each text so that they begin alike for as long as can be. */
function offsets(a: string, b: string): [number, number] {
  let best: [number, number] = [0, 0];
  let longest = Math.max(ANCHOR_CHARS - 1, sharedLength(a, b));
  for (let cut = 1; cut < Math.max(a.length, b.length); cut++) {
    for (const pair of [[cut, 0], [0, cut]] as [number, number][]) {
      const length = sharedLength(a.slice(pair[0]), b.slice(pair[1]));
      if (length <= longest) continue;
      longest = length;
      best = pair;
    }
  }
  return best;
}

/** Chromium props up an empty last line with one more line break. */
const withinReach = (view: string): boolean => view.replace(/\n$/, "").length <= REACH;

/** Two views, without what has slid into or out of sight between them. */
function overlaid(earlier: string, later: string): Passage {
  const slid = Math.max(earlier.length, later.length) >= REACH - KEYED_CHARS;
  const starts = slid ? offsets(earlier, later) : [0, 0];
  const before = earlier.slice(starts[0]);
  const after = later.slice(starts[1]);
  if (withinReach(earlier) && withinReach(later)) return { before, after };
  if (before.startsWith(after) || after.startsWith(before)) return { before, after: before };
  const ends = offsets(reversed(before), reversed(after));
  return { before: before.slice(0, before.length - ends[0]), after: after.slice(0, after.length - ends[1]) };
}

/** The size of the one edit that leads from `before` to `after`, or undefined if no typing could. */
function editSize({ before, after }: Passage): number | undefined {
  const head = sharedLength(before, after);
  const tail = sharedLength(reversed(before.slice(head)), reversed(after.slice(head)));
  const size = Math.max(before.length, after.length) - head - tail;
  return size > 0 && size <= Math.min(BULK_CHARS, head + tail + KEYED_CHARS) ? size : undefined;
}

/** Finds the passages that are typed in, in a view that slides over its text. */
export class SlidingText {
  /** When `look` should be called. */
  due = Infinity;
  #view = "";
  /** The view before the run of typing that is going on, and how much has changed since. */
  #run?: { from: string; size: number };
  #passages: Passage[] = [];

  /** Takes `view` as given. */
  begin(view: string): void {
    this.#endRun();
    this.#view = view;
  }

  note(_edit: Edit, at: number): void {
    this.due = Math.min(this.due, at);
  }

  /** `read` gives at most that many characters around the caret. */
  look(read: (chars: number) => string): void {
    if (this.due === Infinity) return;
    this.due = Infinity;
    const view = read(4 * REACH);
    if (view === this.#view) return;
    const size = editSize(overlaid(this.#view, view));
    // A run must end while its first view and its last still overlap.
    if (size === undefined || size + (this.#run?.size ?? 0) > BULK_CHARS) this.#endRun();
    if (size !== undefined) {
      this.#run ??= { from: this.#view, size: 0 };
      this.#run.size += size;
    }
    this.#view = view;
  }

  /** The passages that were typed in since the last call. */
  take(): Passage[] {
    this.#endRun();
    return this.#passages.splice(0);
  }

  #endRun(): void {
    if (this.#run) this.#passages.push(overlaid(this.#run.from, this.#view));
    this.#run = undefined;
  }
}
