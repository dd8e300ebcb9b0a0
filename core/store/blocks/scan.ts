/** Going through events in time order, across blocks that may overlap. */

import { ALL_TIME, type Span } from "../../model.ts";
import { type Block, loadBlock } from "./block.ts";
import type { Database } from "../file/database.ts";
import { byTime, type Entry } from "./entry.ts";
import { bisect } from "../../base/bisect.ts";
import type { BlockRow } from "./row.ts";

/** The blocks that may hold events in `span`. */
export function blocksIn(db: Database, span: Span): BlockRow[] {
  return db.all("SELECT * FROM blocks WHERE until >= ? AND since < ?", span.since, span.until);
}

/** The blocks that may hold events of any of `visits`. */
export function blocksHolding(db: Database, visits: Iterable<number>): BlockRow[] {
  const ids = Int32Array.from(visits).sort();
  const sql = "SELECT * FROM blocks WHERE last_visit >= ? AND first_visit <= ?";
  return db.all<BlockRow>(sql, ids[0] ?? 0, ids.at(-1) ?? 0).filter(({ first_visit, last_visit }) => {
    const first = bisect(ids.length, (at) => ids[at]! >= first_visit);
    return first < ids.length && ids[first]! <= last_visit;
  });
}

export interface Scan {
  span?: Span;
  /** The visits whose events are wanted, if not all. */
  visits?: Iterable<number>;
  newestFirst?: boolean;
  /** The blocks to look in, if not all that touch the span. */
  rows?: BlockRow[];
  /** The wanted events of a block, if not all. */
  select?(block: Block): Entry[];
  /** Whether nothing from `ts` on is needed. It is asked before a block is read. */
  done?(ts: number): boolean;
  /** Blocks to pass over, by id. */
  damaged?: ReadonlyMap<number, BlockRow>;
}

/** The events in a span, in order. It must be used up inside one transaction. */
export function* scan(db: Database, options: Scan): Generator<Entry> {
  const { span = ALL_TIME, newestFirst, select = (block) => block.entries(), damaged } = options;
  const visits = options.visits && new Set(options.visits);
  const sign = newestFirst ? -1 : 1;
  const edge = (row: BlockRow): number => newestFirst ? row.until : row.since;
  const rows = (options.rows ?? (visits ? blocksHolding(db, visits) : blocksIn(db, span))).filter(({ id }) =>
    !damaged?.has(id)
  )
    .sort((a, b) => sign * (edge(a) - edge(b)));
  let waiting: Entry[] = [];
  for (const row of rows) {
    while (waiting.length && sign * (waiting.at(-1)!.ts - edge(row)) < 0) yield waiting.pop()!;
    if (!waiting.length && options.done?.(edge(row))) return;
    const found = select(loadBlock(db, row))
      .filter(({ ts, visit }) => ts >= span.since && ts < span.until && visits?.has(visit) !== false);
    if (found.length) waiting = waiting.concat(found).sort((a, b) => sign * byTime(b, a));
  }
  while (waiting.length) yield waiting.pop()!;
}
