/** What a search looks for, and which lines of a block have it. */

import { UserError } from "../../base/errors.ts";
import type { Block } from "../blocks/block.ts";
import { type Database, isDamage } from "../file/database.ts";
import { storable } from "../blocks/entry.ts";
import { ALL_PAGES, type Need, pagesMeeting } from "./filter.ts";
import { foldForSearch, isAscii, skeleton } from "../../base/fold.ts";
import { eachGram } from "./grams.ts";
import { Marks } from "../blocks/marks.ts";
import type { LinePage } from "../blocks/page.ts";
import { bisect } from "../../base/bisect.ts";
import type { BlockRow } from "../blocks/row.ts";

/** Filters are asked in batches that grow: that is far quicker than one by one, yet a search can stop early. */
const FIRST_BATCH = 16;
const BATCH_GROWTH = 16;
/** A gram of this length is rare. A shorter one serves mostly to catch the filter's mistakes, for which a few will do. */
const LONG_GRAM = 5;
const FEWEST_GRAMS = 8;
/** More grams than this rule out hardly any more blocks. */
const MOST_GRAMS = 24;

export interface Pattern {
  need: Need;
  /** For each page, the places in it of the lines that match. */
  matchingLines(pages: LinePage[]): number[][];
  /** About where the first match in `line` starts. */
  offsetIn(line: string): number;
  /** For a text of several lines, of which `matchingLines` finds one: whether `text` has all of it. */
  confirm?(text: string): boolean;
}

/** What a page needs to hold `text`. */
export function needOf(text: string): Need {
  const lengths = new Map<number, number>();
  eachGram(skeleton(text), (gram, length) => lengths.set(gram, length));
  const longestFirst = [...lengths.keys()].sort((a, b) => lengths.get(b)! - lengths.get(a)!);
  const long = longestFirst.filter((gram) => lengths.get(gram)! >= LONG_GRAM).length;
  const step = Math.ceil(long / MOST_GRAMS) || 1;
  return { all: longestFirst.slice(0, Math.max(long, FEWEST_GRAMS)).filter((_, at) => at % step === 0) };
}

/** The numbers of the lines of `text` in which `find`, given where to start, finds something. Empty lines never count. */
export function linesWhere(text: string, find: (from: number) => number): number[] {
  const numbers: number[] = [];
  for (let start = 0, number = 0, at = find(0); at >= 0; at = find(start)) {
    let end = text.indexOf("\n", start);
    for (; end >= 0 && end < at; end = text.indexOf("\n", start), number++) start = end + 1;
    if ((end < 0 ? text.length : end) > start) numbers.push(number);
    if (end < 0) break;
    start = end + 1;
    number++;
  }
  return numbers;
}

/** `text` as it is compared: folded, with plain line breaks. Throws a UserError if nothing is left of it. */
export function needleOf(text: string): string {
  const needle = foldForSearch(storable(text)).replaceAll("\r\n", "\n").replace(/^\n+|\n+$/g, "");
  if (!needle) throw new UserError("The text to look for has no visible characters.");
  return needle;
}

/** Whether `text` holds `needle`, which came from `needleOf`. */
export function holds(text: string, needle: string): boolean {
  return foldForSearch(text).replaceAll("\r\n", "\n").includes(needle);
}

/** The pattern that finds `text` as a substring, whatever its case or composition. */
export function literal(text: string): Pattern {
  const needle = needleOf(text);
  const longest = needle.split("\n").reduce((a, b) => b.length > a.length ? b : a);
  const planes = isAscii(longest) ? ["ascii", "wide"] as const : ["wide"] as const;
  const linesIn = (folded: string): number[] => linesWhere(folded, (from) => folded.indexOf(longest, from));
  return {
    need: needOf(longest),
    matchingLines: (pages) => pages.map((page) => planes.flatMap((plane) => linesIn(page.folded(plane)))),
    offsetIn(line): number {
      const folded = foldForSearch(line);
      const wanted = folded.indexOf(longest);
      if (folded.length === line.length) return wanted;
      return bisect(line.length, (at) => foldForSearch(line.slice(0, at)).length >= wanted);
    },
    ...longest !== needle && { confirm: (whole: string) => holds(whole, needle) },
  };
}

/** The lines that match among the set `pages` of the block, or undefined if none does. */
export function markLines(block: Block, pattern: Pattern, pages: number = ALL_PAGES): Marks | undefined {
  const indexes = Array.from({ length: block.pageCount }, (_, at) => at).filter((at) => pages >> at & 1);
  const numbers = pattern.matchingLines(indexes.map((at) => block.page(at)))
    .flatMap((places, at) => places.map((place) => block.starts()[indexes[at]!]! + place));
  return numbers.length ? new Marks(numbers) : undefined;
}

/** Makes a function that gives, for any of `rows`, the set of its pages that may meet `need`. It works best newest first. */
export function filteredPages(db: Database, rows: BlockRow[], need: Need): (row: BlockRow) => number {
  const waiting = rows.filter(({ shards }) => shards !== null).sort((a, b) => a.until - b.until || b.id - a.id);
  const passed = new Map<number, number>();
  return (row) => {
    while (row.shards !== null && !passed.has(row.id) && waiting.length) {
      const batch = waiting.splice(-Math.max(FIRST_BATCH, passed.size * BATCH_GROWTH));
      for (const { id } of batch) passed.set(id, 0);
      try {
        for (const { row, pages } of pagesMeeting(db, batch, need)) passed.set(row.id, pages);
      } catch (error) {
        if (!isDamage(error)) throw error;
        db.resumeAfterDamage();
        // Without their filters, the blocks are read in full.
        for (const { id } of batch) passed.set(id, ALL_PAGES);
      }
    }
    return passed.get(row.id) ?? ALL_PAGES;
  };
}
