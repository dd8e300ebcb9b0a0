/** Visits and gaps as rows. */

import type { App, Gap, GapReason, Span, Visit, WindowInfo } from "../../model.ts";
import { cover, SLIVER_MS, uncover } from "./coverage.ts";
import type { Database } from "../file/database.ts";
import { storableName, windowOf } from "../blocks/entry.ts";
import { clearNames, NAME_COLUMNS, type Names, storeNames } from "./names.ts";

export type Table = "visits" | "gaps";

export interface VisitRow extends Span {
  id: number;
  /** A row of the table `apps`, whose other columns follow. */
  app: number;
  key: string;
  name: string;
  textless: number;
  title: string | null;
  url: string | null;
}

export interface GapRow extends Span {
  id: number;
  reason: GapReason;
}

/** Selects VisitRows. */
export const VISITS = `SELECT visits.id AS id, since, until, app, textless, key, name, ${NAME_COLUMNS}
  FROM visits CROSS JOIN apps ON apps.id = app LEFT JOIN names ON names.id = slab`;
export const ROWS: Record<Table, string> = { visits: VISITS, gaps: "SELECT * FROM gaps" };

/** The condition that a visit or gap has time in the span from ?1 to ?2, or has no length and lies in it. */
export function touches(table: Table): string {
  return `since >= ?1 - (SELECT longest_${table} FROM state) AND since < ?2 AND (until > ?1 OR since >= ?1)`;
}

/** The visits that touch `span`, uncut, by their start. */
export function visitRows(db: Database, span: Span): VisitRow[] {
  return db.all(`${VISITS} WHERE ${touches("visits")} ORDER BY since`, span.since, span.until);
}

/** The stored gaps that touch `span`, uncut, by their start. */
function gapRows(db: Database, span: Span): GapRow[] {
  return db.all(`SELECT * FROM gaps WHERE ${touches("gaps")} ORDER BY since`, span.since, span.until);
}

/** The title and URL of `window` as they are stored. */
export function namesOf({ title, url }: WindowInfo): Names {
  return { title: title === undefined ? null : storableName(title), url: url === undefined ? null : storableName(url) };
}

/** The next id for an event or visit. */
export function nextId(db: Database): number {
  return db.value("UPDATE state SET last_id = last_id + 1 RETURNING last_id")!;
}

/** Notes that a visit or gap now takes up `span`. */
export function occupy(db: Database, table: Table, span: Span): void {
  db.run(`UPDATE state SET longest_${table} = ?1 WHERE longest_${table} < ?1`, span.until - span.since);
  cover(db, span);
}

/** Works out afresh what is covered in `span`, after a visit or gap there has been shortened. */
export function vacate(db: Database, span: Span): void {
  uncover(db, span);
  const around = { since: span.since - SLIVER_MS, until: span.until + SLIVER_MS };
  for (const row of [...visitRows(db, around), ...gapRows(db, around)]) cover(db, row);
}

/** The row of `app` in the table `apps`, which is added if it is new. */
export function appRow(db: Database, app: App): number {
  const names = [storableName(app.id), storableName(app.name)];
  return db.value("SELECT id FROM apps WHERE key = ? AND name = ?", ...names) ??
    db.run("INSERT INTO apps (key, name) VALUES (?, ?)", ...names);
}

/** Stores a visit and returns its id. */
export function insertVisit(
  db: Database,
  visit: Omit<VisitRow, "id" | "key" | "name">,
  id: number = nextId(db),
): number {
  const { since, until, app, textless } = visit;
  occupy(db, "visits", visit);
  return db.run(
    "INSERT INTO visits VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
    id,
    since,
    until,
    app,
    textless,
    ...storeNames(db, visit),
  );
}

/** Deletes a visit's row and its names. */
export function deleteVisit(db: Database, id: number): void {
  clearNames(db, id);
  db.run("DELETE FROM visits WHERE id = ?", id);
}

/** Stores a gap and returns its id. */
export function insertGap(db: Database, gap: Omit<GapRow, "id">): number {
  occupy(db, "gaps", gap);
  return db.run("INSERT INTO gaps (since, until, reason) VALUES (?, ?, ?)", gap.since, gap.until, gap.reason);
}

/** Takes `span` out of every stored gap. The part after it keeps the gap's id, since it may still be going on. */
export function clearGaps(db: Database, span: Span): void {
  for (const gap of span.since < span.until ? gapRows(db, span) : []) {
    if (gap.until > span.until) db.run("UPDATE gaps SET since = ? WHERE id = ?", span.until, gap.id);
    else db.run("DELETE FROM gaps WHERE id = ?", gap.id);
    if (gap.since < span.since) insertGap(db, { ...gap, until: span.since });
  }
}

/** The visit with this id. */
export function findVisitRow(db: Database, id: number): VisitRow | undefined {
  return db.get(`${VISITS} WHERE visits.id = ?`, id);
}

/** A visit as it is shown. */
export function visitOf(row: VisitRow): Visit {
  return {
    id: row.id,
    start: new Date(row.since).toISOString(),
    end: new Date(row.until).toISOString(),
    seconds: Math.round((row.until - row.since) / 1000),
    app: { id: row.key, name: row.name },
    window: windowOf(row.title, row.url),
    ...row.textless === 1 && { textless: true },
  };
}

/** A gap as it is shown. */
export function gapOf({ since, until, reason }: Omit<GapRow, "id">): Gap {
  return { start: new Date(since).toISOString(), end: new Date(until).toISOString(), reason };
}
