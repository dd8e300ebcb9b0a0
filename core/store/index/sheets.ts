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

function joins(sheet: SheetDraft, entry: Entry, chars: number, freshChars: number): boolean {
  const grown = sheet.chars + freshChars;
  if (entry.kind === "text.committed" && grown <= TYPED_CHARS) return true;
  return freshChars <= chars * (1 - LEAST_SHARED) && grown <= MOST_SCREENS * chars;
}

/** Sorts `entries`, which are of one block and in its order, into sheets. The largest come first. */
export function sheetsOf(entries: Entry[], lineAt: (number: number) => string): SheetDraft[] {
  const sheets: SheetDraft[] = [];
  const latest = new Map<string, SheetDraft>();
  const sizeOf = (numbers: number[]): number => numbers.reduce((sum, number) => sum + lineAt(number).length, 0);
  for (const entry of entries) {
    const key = `${entry.kind}\n${entry.place}`;
    const numbers = [...new Set(entry.numbers())];
    const chars = sizeOf(numbers);
    let sheet = latest.get(key);
    const freshChars = (): number => sizeOf(numbers.filter((number) => !sheet!.lines.has(number)));
    if (!sheet || !joins(sheet, entry, chars, freshChars())) {
      sheet = { entries: [], lines: new Set(), chars: 0, screenChars: 0 };
      sheets.push(sheet);
      latest.set(key, sheet);
    }
    sheet.entries.push(entry);
    sheet.chars += freshChars();
    sheet.screenChars = Math.max(sheet.screenChars, chars);
    for (const number of numbers) sheet.lines.add(number);
  }
  return sheets.sort((a, b) => b.chars - a.chars);
}
