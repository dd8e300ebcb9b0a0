import type { Span } from "../model.ts";
import type { PackedBlock } from "./blocks/pack.ts";
import type { BlockRow } from "./blocks/row.ts";
import { addToBlock, sealPacked } from "./blocks/writer.ts";
import type { Database } from "./file/database.ts";
import { addErasedMarks, expireErasedMarks } from "./erasing/erased_text.ts";
import type { Writer } from "./journal.ts";
import { appRow, clearGaps, insertGap, insertVisit, nextId, occupy } from "./visits/stretches.ts";
import { namesOf, type Table, vacate, visitRows } from "./visits/stretches.ts";
import { EraseLog } from "./erasing/erases.ts";
import type { Survey } from "./erasing/removal.ts";
import type { ClockReading } from "./erasing/clock_reading.ts";
import { renameVisit } from "./visits/names.ts";
import { padded } from "./file/slabs.ts";

/** The terms of this many of the agents' searches are kept, which is about as many as their log holds. */
const MOST_SEARCHES = 5000;

/** A Writer that can also fill in time that was not recorded, and take history away. */
export interface StoreWriter extends Writer {
  /** Takes a stretch out of every stored gap. The caller then covers it with a visit or another gap. */
  clearGaps(since: number, until: number): void;
  /** Seals an open block with what `packBlock` made of it, unless it has changed since `row` was read. */
  seal(row: BlockRow, packed: PackedBlock): void;
  /** Carries out what `Reader.survey` found in the same transaction. */
  remove(survey: Survey): void;
  erases: EraseLog;
  /** Keeps the text that the picture of a visit shows. Without `text`, it is deleted. */
  setPictureText(visit: number, text?: string): void;
  /** Keeps what an agent searched for at the time `ts`. Returns the number under which it is found. */
  addSearchTerms(ts: number, terms: Record<string, string>): number;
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
      return insertVisit(db, {
        ...spanOf(start, end),
        app: appRow(db, app),
        textless: textless ? 1 : 0,
        ...namesOf(window),
      });
    },
    updateVisit(id, { end, window, textless }): void {
      if (end !== undefined) setEnd(db, "visits", id, end);
      if (window) renameVisit(db, id, namesOf(window));
      if (textless !== undefined) db.run("UPDATE visits SET textless = ? WHERE id = ?", textless ? 1 : 0, id);
    },
    addEvent(visit, event): number {
      const id = nextId(db);
      const hasVisit = db.get("SELECT 1 FROM visits WHERE id = ?", visit);
      if (hasVisit) addToBlock(db, { ...event, ts: Math.floor(event.ts), id, visit }, sealing);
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
    seal: (row, packed) => sealPacked(db, row, packed),
    remove: (survey) => survey.apply(db),
    erases: new EraseLog(db),
    setPictureText(visit, text): void {
      db.run("DELETE FROM picture_texts WHERE id = ?", visit);
      if (text === undefined) return;
      db.run("INSERT INTO picture_texts VALUES (?, ?)", visit, padded(new TextEncoder().encode(text)));
    },
    addSearchTerms(ts, terms): number {
      db.run(`DELETE FROM search_terms WHERE id IN
        (SELECT id FROM search_terms ORDER BY ts DESC LIMIT -1 OFFSET ${MOST_SEARCHES})`);
      // A random number means nothing in another history, where a counted one would name another search.
      const id = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
      return db.run("INSERT INTO search_terms VALUES (?, ?, ?)", id, ts, JSON.stringify(terms));
    },
    noteTime({ trusted, uptime, jumps }, now): void {
      db.run("UPDATE state SET trusted_at = ?, uptime = ?, jumps = ?", trusted, uptime, JSON.stringify(jumps));
      expireErasedMarks(db, now);
    },
  };
}
