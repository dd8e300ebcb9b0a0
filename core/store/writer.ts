import type { Span } from "../model.ts";
import { addToBlock } from "./blocks/writer.ts";
import type { Database } from "./file/database.ts";
import { addErasedMarks, expireErasedMarks } from "./erasing/erased_text.ts";
import type { Writer } from "./journal.ts";
import { appRow, clearGaps, findVisitRow, insertGap, insertVisit, nextId, occupy } from "./visits/stretches.ts";
import { type Table, vacate, visitRows, windowColumns } from "./visits/stretches.ts";
import { EraseLog } from "./erasing/erases.ts";
import type { Survey } from "./erasing/removal.ts";
import type { ClockReading } from "./erasing/clock_reading.ts";

/** A Writer that can also fill in time that was not recorded, and take history away. */
export interface StoreWriter extends Writer {
  /** Takes a stretch out of every stored gap. The caller then covers it with a visit or another gap. */
  clearGaps(since: number, until: number): void;
  /** Carries out what `Reader.survey` found in the same transaction. */
  remove(survey: Survey): void;
  erases: EraseLog;
  /** Saves the reading by which history has just aged, and drops the marks of erased text that have expired. */
  noteTime(reading: ClockReading, now: number): void;
}

/** Whole milliseconds, and never of negative length. */
function spanOf(start: number, end: number): Span {
  return { since: Math.floor(start), until: Math.floor(Math.max(start, end)) };
}

function setEnd(db: Database, table: Table, id: number, end: number): void {
  const old = db.get<Span>(`SELECT since, until FROM ${table} WHERE id = ?`, id);
  if (!old) return;
  const span = spanOf(old.since, end);
  db.run(`UPDATE ${table} SET until = ? WHERE id = ?`, span.until, id);
  if (span.until < old.until) vacate(db, { since: span.until, until: old.until });
  else occupy(db, table, span);
}

function uncount(db: Database, span: Span): void {
  for (const visit of visitRows(db, span)) {
    const { since, until } = visit;
    if (since >= span.since && until > span.until) {
      db.run("UPDATE visits SET since = ? WHERE id = ?", span.until, visit.id);
      continue;
    }
    db.run("UPDATE visits SET until = ? WHERE id = ?", Math.max(since, span.since), visit.id);
    if (until > span.until) insertVisit(db, { ...visit, since: span.until });
  }
  vacate(db, span);
}

/** The writes of a transaction that is open on `db`. */
export function createWriter(db: Database, sealing: boolean): StoreWriter {
  return {
    addVisit({ start, end, app, window, textless }): number {
      const [title, url] = windowColumns(window);
      return insertVisit(db, { ...spanOf(start, end), app: appRow(db, app), textless: textless ? 1 : 0, title, url });
    },
    updateVisit(id, { end, window, textless }): void {
      if (end !== undefined) setEnd(db, "visits", id, end);
      if (window) db.run("UPDATE visits SET title = ?, url = ? WHERE id = ?", ...windowColumns(window), id);
      if (textless !== undefined) db.run("UPDATE visits SET textless = ? WHERE id = ?", textless ? 1 : 0, id);
    },
    addEvent(visit, event): number {
      const id = nextId(db);
      if (findVisitRow(db, visit)) addToBlock(db, { ...event, ts: Math.floor(event.ts), id, visit }, sealing);
      return id;
    },
    addGap: ({ start, end, reason }) => insertGap(db, { ...spanOf(start, end), reason }),
    extendGap: (id, end) => setEnd(db, "gaps", id, end),
    uncount(since, until): void {
      if (since < until) uncount(db, spanOf(since, until));
    },
    setLive(live): void {
      const ids = [live && "visit" in live ? live.visit : null, live && "gap" in live ? live.gap : null];
      db.run(
        "UPDATE state SET live_visit = ?1, live_gap = ?2 WHERE live_visit IS NOT ?1 OR live_gap IS NOT ?2",
        ...ids,
      );
    },
    addErasedMarks: (marks, now) => addErasedMarks(db, marks, now),
    clearGaps: (since, until) => clearGaps(db, spanOf(since, until)),
    remove: (survey) => survey.apply(db),
    erases: new EraseLog(db),
    noteTime({ trusted, uptime, jumps }, now): void {
      db.run("UPDATE state SET trusted_at = ?, uptime = ?, jumps = ?", trusted, uptime, JSON.stringify(jumps));
      expireErasedMarks(db, now);
    },
  };
}
