/** The rows of a block that is still growing: each has an event's record, and the lines that it was the first to use. */

import type { Database } from "../file/database.ts";
import { LinePage, type Plane } from "./page.ts";
import { type BlockRow, DamagedBlock } from "./row.ts";

/** Stores an event of an open block. */
export function insertOpenEvent(db: Database, block: number, id: number, record: Uint8Array, lines: string[]): void {
  const { ascii, wide } = LinePage.of([...lines, ""]);
  db.run("INSERT INTO open_events VALUES (?, ?, ?, ?, ?)", id, block, record, ascii, wide || "\n".repeat(lines.length));
}

/** What `columns` make of the rows of a block whose ids are above `after`. Throws a DamagedBlock if there are none. */
function gathered<Row>(db: Database, row: BlockRow, after: number, columns: string): Row {
  const sql =
    `SELECT ${columns} FROM (SELECT * FROM open_events WHERE block = ? AND id > ? ORDER BY id) HAVING count(*)`;
  const found = db.get<Row>(sql, row.id, after);
  if (!found) throw new DamagedBlock(row, db.path);
  return found;
}

/** The records of a block, one after another. */
export function openRecords(db: Database, row: BlockRow): Uint8Array {
  return gathered<{ bytes: Uint8Array }>(db, row, 0, "unhex(group_concat(hex(record), '')) AS bytes").bytes;
}

/** The lines that the events with ids above `after` were the first to use, and an empty one after them. */
export function openPage(db: Database, row: BlockRow, after = 0): LinePage {
  const columns = "group_concat(ascii, '') AS ascii, group_concat(wide, '') AS wide";
  const { ascii, wide } = gathered<Record<Plane, string>>(db, row, after, columns);
  return new LinePage(ascii, wide);
}

/** Deletes the rows of `block`. */
export function deleteOpenEvents(db: Database, block: number): void {
  db.run("DELETE FROM open_events WHERE block = ?", block);
}
