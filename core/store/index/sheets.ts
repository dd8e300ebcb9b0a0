/**
 * A sheet is what a ranked search takes for one document: events of one kind in one window, which show much the same
 * text. All its events have the same app and site, so a filter or a grant takes a sheet whole or not at all.
 */

import type { Entry } from "../blocks/entry.ts";

/** A screen joins the sheet before it if this share of its text is there already. */
const LEAST_SHARED = 0.5;
/** A sheet holds at most this many screens' worth of text, so that the words in it were seen at about one time. */
const MOST_SCREENS = 2;
/** What is typed in one window stays together up to this size, which keeps a message with its drafts. */
const TYPED_CHARS = 4096;

export interface SheetDraft {
  entries: Entry[];
  /** The numbers of the lines of their texts. */
  lines: Set<number>;
  /** The size of those lines, and of the longest of the texts. */
  chars: number;
  screenChars: number;
}

/** The sizes of the lines of one block. */
class LineSizes {
  readonly #sizes: number[] = [];
  /** For each line, the id of the last event that had it. */
  readonly #lastSeen: number[] = [];

  /** The numbers of the lines of `entry`, each once. */
  distinctIn(entry: Entry): number[] {
    const distinct: number[] = [];
    for (const number of entry.numbers()) {
      while (this.#sizes.length <= number) {
        this.#sizes.push(entry.block.line(this.#sizes.length).length);
        this.#lastSeen.push(-1);
      }
      if (this.#lastSeen[number] !== entry.id) distinct.push(number);
      this.#lastSeen[number] = entry.id;
    }
    return distinct;
  }

  sizeOf(numbers: number[]): number {
    return numbers.reduce((sum, number) => sum + this.#sizes[number]!, 0);
  }
}

function joins(sheet: SheetDraft, entry: Entry, chars: number, freshChars: number): boolean {
  const grown = sheet.chars + freshChars;
  if (entry.kind === "text.committed" && grown <= TYPED_CHARS) return true;
  return freshChars <= chars * (1 - LEAST_SHARED) && grown <= MOST_SCREENS * chars;
}

/** Sorts `entries`, which are of one block and in its order, into sheets. The largest come first. */
export function sheetsOf(entries: Entry[]): SheetDraft[] {
  const sheets: SheetDraft[] = [];
  const latest = new Map<string, SheetDraft>();
  const lines = new LineSizes();
  for (const entry of entries) {
    const key = `${entry.kind}\n${entry.place}`;
    const numbers = lines.distinctIn(entry);
    const chars = lines.sizeOf(numbers);
    let sheet = latest.get(key);
    let fresh = numbers.filter((number) => !sheet?.lines.has(number));
    if (!sheet || !joins(sheet, entry, chars, lines.sizeOf(fresh))) {
      sheet = { entries: [], lines: new Set(), chars: 0, screenChars: 0 };
      sheets.push(sheet);
      latest.set(key, sheet);
      fresh = numbers;
    }
    sheet.entries.push(entry);
    sheet.chars += lines.sizeOf(fresh);
    sheet.screenChars = Math.max(sheet.screenChars, chars);
    for (const number of fresh) sheet.lines.add(number);
  }
  return sheets.sort((a, b) => b.chars - a.chars);
}
