/** Compressing and indexing a finished block. It is most of the work of sealing, and needs no database. */

import { isAscii } from "../../base/fold.ts";
import { encodeFilter } from "../index/filter.ts";
import { storedLexicon } from "../index/lexicons.ts";
import { encodeDirectory } from "./directory.ts";
import { bytesOf, entriesIn, type Entry, joined, wordsOf } from "./entry.ts";
import { LinePage } from "./page.ts";
import { type PackedPart, packPart, PAGES } from "./parts.ts";

/** All that a block holds. */
export interface BlockContents {
  day: number;
  lines: string[];
  records: Uint8Array;
}

/** What is stored of a sealed block. */
export interface PackedBlock {
  filter: Uint8Array;
  lexicon: Uint8Array;
  parts: PackedPart[];
}

const encoder = new TextEncoder();

/** The first line of each page, such that the pages are of about one size. */
function pageStarts(lines: string[]): Int32Array {
  const sizes = lines.map((line) => (isAscii(line) ? line : encoder.encode(line)).length + 1);
  const pageBytes = sizes.reduce((sum, size) => sum + size, 0) / PAGES;
  let line = 0;
  let bytes = 0;
  return Int32Array.from({ length: PAGES }, (_, page) => {
    while (bytes < page * pageBytes) bytes += sizes[line++]!;
    return line;
  });
}

const entriesOf = ({ day, lines, records }: BlockContents): Entry[] =>
  entriesIn({ line: (number) => lines[number]! }, day, wordsOf(records));

/**
 * The same events, with the lines of each window next to one another, however the user went back and forth. A screen
 * then lies on fewer pages, and like text compresses better.
 */
function byWindow(contents: BlockContents): BlockContents {
  const lines: string[] = [];
  const newNumbers = new Int32Array(contents.lines.length).fill(-1);
  const numberOf = (old: number): number => {
    if (newNumbers[old]! < 0) newNumbers[old] = lines.push(contents.lines[old]!) - 1;
    return newNumbers[old]!;
  };
  const entries = entriesOf(contents);
  const grouped = [...Map.groupBy(entries, ({ place }) => place).values()].flat();
  const recordOf = new Map(grouped.map((entry) => [entry, entry.renumbered(numberOf)]));
  return { day: contents.day, lines, records: bytesOf(joined(entries.map((entry) => recordOf.get(entry)!))) };
}

export function packBlock(written: BlockContents): PackedBlock {
  const contents = byWindow(written);
  const { lines, records } = contents;
  const starts = pageStarts(lines);
  const pages = Array.from(starts, (start, at) => LinePage.of(lines.slice(start, starts[at + 1])));
  const entries = entriesOf(contents);
  return {
    filter: encodeFilter(pages),
    lexicon: storedLexicon(entries),
    parts: [...pages.map((page) => page.encode()), records, encodeDirectory(starts, entries)].map(packPart),
  };
}
