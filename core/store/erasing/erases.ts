/** The erases that have begun and are not finished, and the counts that tell other processes of them. */

import type { Span } from "../../model.ts";
import type { Database } from "../file/database.ts";

/** What stands in place of a request once it is no longer needed, since a request may hold the erased text. */
const NO_REQUEST = "null";

/** An unfinished erase. It has an `outcome` once its events are gone. */
export interface PendingErase<Request, Outcome> {
  request: Request | null;
  outcome: Outcome | null;
}

/** The id of the event or visit that was stored last. */
export function lastId(db: Database): number {
  return db.value("SELECT last_id FROM state")!;
}

/** The visit that a recorder last said it was in. */
export function liveVisitId(db: Database): number | undefined {
  return db.value("SELECT live_visit FROM state");
}

/** The first and the last moment of which anything is stored. They are infinite, and reversed, if nothing is. */
export function storedSpan(db: Database): Span {
  const ends = ["covered", "blocks"].map((table) => db.value(`SELECT max(until) FROM ${table}`) ?? -Infinity);
  return { since: db.value("SELECT min(since) FROM covered") ?? Infinity, until: Math.max(...ends) };
}

/** Writes an erase down and counts it. Returns its number. */
export function addErase(db: Database, request: { span: Span; matching?: string }): number {
  const sql = `UPDATE state SET erasures = erasures + 1, erased_since = ?, erased_until = ?, erased_by_text = ?
    RETURNING erasures`;
  const id = db.value(sql, request.span.since, request.span.until, Number(request.matching !== undefined))!;
  return db.run("INSERT INTO erases (id, request) VALUES (?, ?)", id, JSON.stringify(request));
}

/** The numbers of the unfinished erases, oldest first. */
export function pendingErases(db: Database): number[] {
  return db.all<{ id: number }>("SELECT id FROM erases ORDER BY id").map(({ id }) => id);
}

/** The erase with this number, unless it is finished. */
export function findErase<Request, Outcome>(db: Database, id: number): PendingErase<Request, Outcome> | undefined {
  const row = db.get<{ request: string; removed: string | null }>("SELECT * FROM erases WHERE id = ?", id);
  return row && { request: JSON.parse(row.request), outcome: JSON.parse(row.removed ?? "null") };
}

/** Notes how far an erase has come. `done` names the kinds of files that it has been through. */
export function noteOutcome(db: Database, id: number, outcome: { done?: string[] }): void {
  db.run("UPDATE erases SET removed = ? WHERE id = ?", JSON.stringify(outcome), id);
}

/** Forgets what an erase asked for. */
export function dropRequest(db: Database, id: number): void {
  db.run("UPDATE erases SET request = ? WHERE id = ?", NO_REQUEST, id);
}

/** Notes that an erase is over. */
export function dropErase(db: Database, id: number): void {
  db.run("DELETE FROM erases WHERE id = ?", id);
}

/** How many erases there have been, or undefined while one has yet to go through the files of this `kind`. */
export function settledErasures(db: Database, kind: "digests" | "screenshots"): number | undefined {
  return db.value(
    `SELECT erasures FROM state WHERE NOT EXISTS (
       SELECT 1 FROM erases WHERE ? NOT IN (SELECT value FROM json_each(removed, '$.done')))`,
    kind,
  );
}

/** The count of erases, if the file has not been rewritten since the last and none still needs its request. */
export function unwipedErasures(db: Database): number | undefined {
  return db.value(
    "SELECT erasures FROM state WHERE wiped < erasures AND NOT EXISTS (SELECT 1 FROM erases WHERE request <> ?)",
    NO_REQUEST,
  );
}

/** Notes that the file holds no trace of the first `count` erases. */
export function noteWiped(db: Database, count: number): void {
  db.run("UPDATE state SET wiped = max(wiped, ?)", count);
}
