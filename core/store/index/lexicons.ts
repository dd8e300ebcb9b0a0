/** Keeping lexicons. Each is made when its block is sealed, and goes when its block does. */

import { ALL_TIME, type Span } from "../../model.ts";
import { loadBlock } from "../blocks/block.ts";
import { type Entry, wordsOf } from "../blocks/entry.ts";
import { compress, decompress } from "../blocks/parts.ts";
import type { BlockRow } from "../blocks/row.ts";
import { blocksIn } from "../blocks/scan.ts";
import { type Database, isDamage } from "../file/database.ts";
import { deleteSlabs, readSlabs } from "../file/slabs.ts";
import { Lexicon } from "./lexicon.ts";
import { encodeLexicon } from "./lexicon_writer.ts";

/** A connection keeps the newest lexicons that it has read, up to about this much: some five months of work. */
const CACHED_BYTES = 96 * 1024 * 1024;
/** Stands for the layout of a lexicon and for what counts as a word. One of another edition is not read. */
const EDITION = 1;
/** A stored lexicon begins with its edition, its size and that of its zstd frame. */
const HEADER_BYTES = 12;
/** What repeats in a lexicon is short. */
const MIN_MATCH = 4;

/** The lexicon of a block, or of as much of it as lies in a span. */
export interface IndexedBlock {
  row: BlockRow;
  lexicon: Lexicon;
  /** The events of one of its sheets, in the order they were written. */
  eventsOf(sheet: number): Entry[];
}

interface Cached {
  /** Tells which of the block's events it was made from. */
  key: string;
  lexicon: Lexicon;
}

/** What is stored as the lexicon of a sealed block whose events are `entries`. */
export function storedLexicon(entries: Entry[]): Uint8Array {
  const bytes = encodeLexicon(entries);
  const frame = compress(bytes, MIN_MATCH);
  const stored = new Uint8Array(HEADER_BYTES + frame.length);
  new Int32Array(stored.buffer, 0, 3).set([EDITION, bytes.length, frame.length]);
  stored.set(frame, HEADER_BYTES);
  return stored;
}

export function deleteLexicon(db: Database, block: number): void {
  deleteSlabs(db, "lexicons", block);
  db.cache("lexicons").delete(block);
}

/** One that is missing or damaged is no loss, since it can be made again from its block. */
function storedBytes(db: Database, row: BlockRow): Uint8Array | undefined {
  try {
    const stored = readSlabs(db, "lexicons", row.id);
    if (stored.length < HEADER_BYTES) return undefined;
    const [edition, size, frameBytes] = wordsOf(stored.subarray(0, HEADER_BYTES));
    if (edition !== EDITION) return undefined;
    return decompress(stored.subarray(HEADER_BYTES, HEADER_BYTES + frameBytes!), size!);
  } catch (error) {
    if (!isDamage(error)) throw error;
  }
}

/** Where the span cuts through a block, the lexicon is made afresh, so that it knows nothing of the other side. */
function lexiconOf(db: Database, row: BlockRow, span: Span, known?: Cached): Cached {
  const entries = (): Entry[] => loadBlock(db, row).entries();
  const inSpan = ({ ts }: Entry): boolean => ts >= span.since && ts < span.until;
  const whole = row.since >= span.since && row.until < span.until;
  const key = whole ? `${row.events}` : entries().map((entry) => Number(inSpan(entry))).join("") + "cut";
  if (known?.key === key) return known;
  return { key, lexicon: new Lexicon(whole && storedBytes(db, row) || encodeLexicon(entries(), inSpan)) };
}

/** The lexicons of the events in `span`, newest first. The blocks that are `damaged` are passed over. */
export function indexedBlocks(db: Database, span: Span, damaged: ReadonlyMap<number, BlockRow>): IndexedBlock[] {
  const cache = db.cache<Cached>("lexicons");
  const before = new Map(cache);
  const found: IndexedBlock[] = [];
  let room = CACHED_BYTES;
  // Filling the cache anew drops what another process has erased.
  cache.clear();
  for (const row of blocksIn(db, ALL_TIME).sort((a, b) => b.until - a.until)) {
    const wanted = row.until >= span.since && row.since < span.until && !damaged.has(row.id);
    const cached = wanted ? lexiconOf(db, row, span, before.get(row.id)) : before.get(row.id);
    if (!cached) continue;
    const { lexicon } = cached;
    room -= lexicon.bytes;
    if (room > 0) cache.set(row.id, cached);
    const eventsOf = (sheet: number): Entry[] =>
      loadBlock(db, row).entries().filter((_, at) => lexicon.head.sheetOfEvent[at] === sheet);
    if (wanted) found.push({ row, lexicon, eventsOf });
  }
  return found;
}
