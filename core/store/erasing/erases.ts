/** The erases that have begun and are not finished, and the counts that tell other processes of them. */

import type { Span } from "../../model.ts";
import type { Database } from "../file/database.ts";
import { wipe } from "../file/space.ts";
import { type Erasures, StoreError } from "../journal.ts";

/** What stands in place of a request once it is no longer needed, since a request may hold the erased text. */
const NO_REQUEST = "null";

/** An unfinished erase. It has an `outcome` once its events are gone. */
export interface PendingErase<Request, Outcome> {
  request: Request | null;
  outcome: Outcome | null;
}

/** What any process needs to know of erases. `files` names a kind of files that are made from history. */
export function readErasures(db: Database, files?: string): Erasures {
  const row = db.get<Erasures>(
    `SELECT erasures AS count, erased_since AS since, erased_until AS until, erased_by_text AS byText,
       live_visit AS liveVisit, (SELECT count(*) FROM erases) AS unfinished, EXISTS (SELECT 1 FROM erases
         WHERE removed IS NULL OR ?1 NOTNULL AND ?1 NOT IN (SELECT value FROM json_each(removed, '$.done'))) AS pending
     FROM state`,
    files ?? null,
  )!;
  return { ...row, byText: Boolean(row.byText), pending: Boolean(row.pending) };
}

/** The notes by which an erase that was cut short is finished. */
export class EraseLog {
  constructor(private readonly db: Database) {}

  /** Writes an erase down and counts it. Returns its number. */
  add(request: { span: Span; matching?: string }): number {
    const sql = `UPDATE state SET erasures = erasures + 1, erased_since = ?, erased_until = ?, erased_by_text = ?
      RETURNING erasures`;
    const id = this.db.value(sql, request.span.since, request.span.until, Number(request.matching !== undefined))!;
    return this.db.run("INSERT INTO erases (id, request) VALUES (?, ?)", id, JSON.stringify(request));
  }

  /** The erase with this number, unless it is finished. */
  find<Request, Outcome>(id: number): PendingErase<Request, Outcome> | undefined {
    const row = this.db.get<{ request: string; removed: string | null }>("SELECT * FROM erases WHERE id = ?", id);
    return row && { request: JSON.parse(row.request), outcome: JSON.parse(row.removed ?? "null") };
  }

  /** Notes how far an erase has come. `done` names the kinds of files that it has been through. */
  noteOutcome(id: number, outcome: { done?: string[] }): void {
    this.db.run("UPDATE erases SET removed = ? WHERE id = ?", JSON.stringify(outcome), id);
  }

  dropRequest(id: number): void {
    this.db.run("UPDATE erases SET request = ? WHERE id = ?", NO_REQUEST, id);
  }

  finish(id: number): void {
    this.db.run("DELETE FROM erases WHERE id = ?", id);
    // Its last steps may have deleted more since the file was wiped.
    this.db.run("UPDATE state SET wiped = min(wiped, erasures - 1)");
  }
}

/** Clears the file of the traces of erases, if there are new ones and none still needs its request. */
export function wipeErased(db: Database): void {
  const count = db.value(
    "SELECT erasures FROM state WHERE wiped < erasures AND NOT EXISTS (SELECT 1 FROM erases WHERE request <> ?)",
    NO_REQUEST,
  );
  if (count === undefined) return;
  if (!wipe(db)) throw new StoreError("busy", "Another program is reading the history; close it.");
  db.run("UPDATE state SET wiped = max(wiped, ?)", count);
}
