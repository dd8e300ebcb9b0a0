/**
 * Reading blocks. A block holds events of one UTC day. Each distinct line of their texts and names is kept once and has
 * a number, and an event is a record of such numbers, so a snapshot that repeats the last one costs a few bytes.
 *
 * An open block takes a row for each event. Once it is full it is sealed: its lines are cut into pages, which are
 * compressed one by one, and it gets a filter (index/filter.ts). Blocks never refer to each other.
 */

import { type Database, isDamage } from "../file/database.ts";
import { decodeDirectory, type Directory } from "./directory.ts";
import { dayOf, entriesIn, type Entry, type Lines, recordsWith, wordsOf } from "./entry.ts";
import type { Marks } from "./marks.ts";
import { openPage, openRecords } from "./open_events.ts";
import { LinePage } from "./page.ts";
import { DIRECTORY, PAGES, readPart, RECORDS } from "./parts.ts";
import { type BlockRow, DamagedBlock } from "./row.ts";

/** A connection keeps the blocks that it used last, until what was read of them comes to this much. */
const CACHED_BYTES = 8 * 1024 * 1024;
const CACHED_BLOCKS = 64;

/** Each part of a block is read when it is first needed. An open block has all its lines in one page. */
export class Block implements Lines {
  readonly open: boolean;
  /** How much of it is in memory. */
  bytes = 0;
  #directory?: Directory;
  #entries?: Entry[];
  #pages: LinePage[] = [];

  constructor(private readonly db: Database, readonly row: BlockRow) {
    this.open = row.shards === null;
  }

  get pageCount(): number {
    return this.open ? 1 : PAGES;
  }

  /** In the order they were written. */
  entries(): Entry[] {
    if (this.#entries) return this.#entries;
    const words = this.#read(() => this.#records(), (words) => words.byteLength);
    this.#entries = entriesIn(this, dayOf(this.row.since), words);
    return this.#entries;
  }

  /** The events that have a marked line in their text or among their names. */
  entriesWith(marks: Marks): Entry[] {
    return entriesIn(this, dayOf(this.row.since), this.#read(() => recordsWith(this.#records(), marks)));
  }

  page(index: number): LinePage {
    return this.#pages[index] ??= this.#readPage(index);
  }

  /** The number of each page's first line. */
  starts(): Int32Array {
    return (this.#directory ??= this.#readDirectory()).starts;
  }

  line(number: number): string {
    const { starts, names } = this.#directory ??= this.#readDirectory();
    const name = names.get(number);
    if (name !== undefined) return name;
    let index = 0;
    for (let step = starts.length >> 1; step; step >>= 1) if (starts[index + step]! <= number) index += step;
    return this.page(index).line(number - starts[index]!);
  }

  /** Frees what has been read. An event that is still held reads its part again. */
  release(): void {
    this.#entries = undefined;
    this.#pages = [];
    this.bytes = 0;
  }

  #readDirectory(): Directory {
    if (this.open) return { starts: Int32Array.of(0), names: new Map() };
    return this.#read(() => decodeDirectory(readPart(this.db, this.row, DIRECTORY)));
  }

  #readPage(index: number): LinePage {
    return this.#read(
      () => this.open ? openPage(this.db, this.row) : LinePage.decode(readPart(this.db, this.row, index)),
      ({ ascii, wide }) => ascii.length + wide.length,
    );
  }

  #records(): Int32Array {
    return wordsOf(this.open ? openRecords(this.db, this.row) : readPart(this.db, this.row, RECORDS));
  }

  #read<Part>(read: () => Part, sizeOf: (part: Part) => number = () => 0): Part {
    try {
      const part = read();
      this.bytes += sizeOf(part);
      remember(this.db, this);
      return part;
    } catch (error) {
      if (!isDamage(error)) throw error;
      this.db.resumeAfterDamage();
      throw new DamagedBlock(this.row, this.db.path);
    }
  }
}

function remember(db: Database, block: Block): void {
  const blocks = db.cache<Block>("blocks");
  blocks.delete(block.row.id);
  let bytes = block.bytes;
  for (const other of blocks.values()) bytes += other.bytes;
  for (const [id, oldest] of blocks) {
    if (bytes <= CACHED_BYTES && blocks.size < CACHED_BLOCKS) break;
    bytes -= oldest.bytes;
    oldest.release();
    blocks.delete(id);
  }
  blocks.set(block.row.id, block);
}

/** The block of `row`. It may be used only inside the transaction that read `row`. */
export function loadBlock(db: Database, row: BlockRow): Block {
  const known = db.cache<Block>("blocks").get(row.id);
  return known?.row.events === row.events && known.row.shards === row.shards ? known : new Block(db, row);
}
