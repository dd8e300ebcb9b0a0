/** One consistent state of the history. A reader, and all that it gives, may be used only inside its transaction. */

import type { App, Span } from "../model.ts";
import { loadBlock } from "./blocks/block.ts";
import type { Entry } from "./blocks/entry.ts";
import type { BlockContents } from "./blocks/pack.ts";
import type { BlockRow } from "./blocks/row.ts";
import { contentsOf, finishedBlocks } from "./blocks/writer.ts";
import { blocksHolding, blocksIn, type Scan, scan } from "./blocks/scan.ts";
import type { ClockReading } from "./erasing/clock_reading.ts";
import { type Removal, type Survey, survey } from "./erasing/removal.ts";
import type { Database } from "./file/database.ts";
import { sizeCutoff } from "./file/space.ts";
import type { Need } from "./index/filter.ts";
import { type IndexedBlock, indexedBlocks } from "./index/lexicons.ts";
import { filteredPages } from "./index/pattern.ts";
import { GapReader, VisitReader } from "./visits/readers.ts";
import { usedOf } from "./file/slabs.ts";

export class Reader {
  readonly visits: VisitReader;
  readonly gaps: GapReader;

  constructor(private readonly db: Database) {
    this.visits = new VisitReader(db);
    this.gaps = new GapReader(db);
  }

  /** Events in order of time. */
  scan(options: Scan): Generator<Entry> {
    return scan(this.db, options);
  }

  findEvent(id: number): Entry | undefined {
    return this.db.all<BlockRow>("SELECT * FROM blocks WHERE ? BETWEEN first_id AND last_id", id)
      .flatMap((row) => loadBlock(this.db, row).entries())
      .find((entry) => entry.id === id);
  }

  /** The blocks that may hold events in a span, or events of some visits. */
  blocks(of: Span | { visits: Iterable<number> }): BlockRow[] {
    return "visits" in of ? blocksHolding(this.db, of.visits) : blocksIn(this.db, of);
  }

  /** The open blocks that are full, or are of a day before that of `ts`. */
  finishedBlocks(ts: number): BlockRow[] {
    return finishedBlocks(this.db, ts);
  }

  /** What an open block holds, for `packBlock`. */
  contentsOf(row: BlockRow): BlockContents {
    return contentsOf(this.db, row);
  }

  /** Asks the index. The result gives, for any of `rows`, the set of its pages that may meet `need`. */
  filteredPages(rows: BlockRow[], need: Need): (row: BlockRow) => number {
    return filteredPages(this.db, rows, need);
  }

  /** The words of the events in `span`, block by block and newest first, for a ranked search. */
  indexedBlocks(span: Span, damaged: ReadonlyMap<number, BlockRow>): IndexedBlock[] {
    return indexedBlocks(this.db, span, damaged);
  }

  /** Every app that has a visit, with the number by which visits name it. */
  apps(): (App & { row: number })[] {
    return this.db.all("SELECT id AS row, key AS id, name FROM apps");
  }

  /** The id of the event or visit that was stored last. */
  lastId(): number {
    return this.db.value("SELECT last_id FROM state")!;
  }

  lastEventAt(): number | undefined {
    return this.db.value("SELECT max(until) FROM blocks");
  }

  /** The first moment of which anything is stored, or Infinity. */
  firstMoment(): number {
    return this.db.value("SELECT min(since) FROM covered") ?? Infinity;
  }

  /** The last moment of which anything is stored, or -Infinity. */
  lastMoment(): number {
    return Math.max(this.db.value("SELECT max(until) FROM covered") ?? -Infinity, this.lastEventAt() ?? -Infinity);
  }

  /** The visits whose pictures have a text. */
  picturedVisits(): number[] {
    return this.db.all<{ id: number }>("SELECT id FROM picture_texts").map(({ id }) => id);
  }

  /** The text that the picture of a visit shows. */
  pictureText(visit: number): string | undefined {
    const bytes = this.db.value<Uint8Array>("SELECT bytes FROM picture_texts WHERE id = ?", visit);
    return bytes && new TextDecoder().decode(bytes.subarray(0, usedOf(bytes)));
  }

  /** What `StoreWriter.addSearchTerms` kept under `id`, unless it has been erased. */
  searchTerms(id: number): Record<string, string> | undefined {
    const terms = this.db.value<string>("SELECT terms FROM search_terms WHERE id = ?", id);
    return terms === undefined ? undefined : JSON.parse(terms);
  }

  /** What `removal` would take. */
  survey(removal: Removal): Survey {
    return survey(this.db, removal);
  }

  /** The numbers of the erases that are not finished, oldest first. */
  unfinishedErases(): number[] {
    return this.db.all<{ id: number }>("SELECT id FROM erases ORDER BY id").map(({ id }) => id);
  }

  /** The time before which everything must go for the rest to fit in `maxBytes`. */
  sizeCutoff(maxBytes: number): number {
    return sizeCutoff(this.db, maxBytes);
  }

  /** The reading that was last saved. A new history has the time at which it was made. */
  lastClockReading(): ClockReading {
    const row = this.db.get<Omit<ClockReading, "jumps"> & { jumps: string }>(
      "SELECT trusted_at AS trusted, uptime, jumps FROM state",
    )!;
    return { ...row, jumps: JSON.parse(row.jumps) };
  }
}
