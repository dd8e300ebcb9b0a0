/** Going through events in time order, across blocks that may overlap. */

import type { Span } from "../../model.ts";
import { type BlockRow, loadBlock } from "./block.ts";
import type { Database } from "../file/database.ts";
import { byTime, type Entry } from "./entry.ts";

/** Every time that a Date can hold. */
export const ALL_TIME: Span = { since: -8.64e15, until: 8.64e15 };

/** The blocks that may hold events in `span`. */
export function blocksIn(db: Database, span: Span): BlockRow[] {
  return db.all("SELECT * FROM blocks WHERE until >= ? AND since < ?", span.since, span.until);
}

/** The blocks that may hold events of any of `visits`. */
export function blocksHolding(db: Database, visits: Iterable<number>): BlockRow[] {
  const ids = Int32Array.from(visits).sort();
  return blocksIn(db, ALL_TIME).filter(({ first_visit, last_visit }) => {
    let [low, high] = [0, ids.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ids[middle]! < first_visit) low = middle + 1;
      else high = middle;
    }
    return low < ids.length && ids[low]! <= last_visit;
  });
}

/** The event with this id. */
export function findEntry(db: Database, id: number): Entry | undefined {
  return db.all<BlockRow>("SELECT * FROM blocks WHERE ? BETWEEN first_id AND last_id", id)
    .flatMap((row) => loadBlock(db, row).entries())
    .find((entry) => entry.id === id);
}

export interface Scan {
  span: Span;
  newestFirst?: boolean;
  /** The blocks to look in, if not all that touch the span. */
  rows?: BlockRow[];
  /** The wanted events of a block, if not all. */
  select?(row: BlockRow): Entry[];
  /** Whether nothing from `ts` on is needed. It is asked before a block is read. */
  done?(ts: number): boolean;
  /** Blocks to pass over, by id. */
  damaged?: ReadonlyMap<number, BlockRow>;
}

/** The events in a span, in order. It must be used up inside one transaction. */
export function* scan(db: Database, options: Scan): Generator<Entry> {
  const { span, newestFirst, select = (row) => loadBlock(db, row).entries(), damaged } = options;
  const sign = newestFirst ? -1 : 1;
  const edge = (row: BlockRow): number => newestFirst ? row.until : row.since;
  const rows = (options.rows ?? blocksIn(db, span)).filter(({ id }) => !damaged?.has(id))
    .sort((a, b) => sign * (edge(a) - edge(b)));
  let waiting: Entry[] = [];
  for (const row of rows) {
    while (waiting.length && sign * (waiting.at(-1)!.ts - edge(row)) < 0) yield waiting.pop()!;
    if (!waiting.length && options.done?.(edge(row))) return;
    const found = select(row).filter(({ ts }) => ts >= span.since && ts < span.until);
    if (found.length) waiting = waiting.concat(found).sort((a, b) => sign * byTime(b, a));
  }
  while (waiting.length) yield waiting.pop()!;
}
