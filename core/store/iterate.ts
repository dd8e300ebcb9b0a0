/** Going through all of history a page at a time, so that no transaction stays open while the caller works. */

import type { Gap, HistoryEvent, Span, Visit } from "../model.ts";
import type { Database } from "./file/database.ts";
import { byTime, dayOf } from "./blocks/entry.ts";
import { scan } from "./blocks/scan.ts";
import { gapOf, type GapRow, ROWS, type Table, touches, visitOf, type VisitRow } from "./visits/stretches.ts";
import { DAY_MS } from "../base/time/mod.ts";

const PAGE = 100;

type Read = <T>(work: (db: Database) => T) => T;

function* iterateDay(read: Read, span: Span): Generator<HistoryEvent> {
  for (let after = { ts: span.since, id: 0 };;) {
    const page = read((db) =>
      scan(db, { span: { ...span, since: after.ts } }).filter((entry) => byTime(entry, after) > 0).take(PAGE)
        .map((entry) => entry.event()).toArray()
    );
    yield* page;
    const last = page[PAGE - 1];
    if (!last) return;
    after = { ts: Date.parse(last.ts), id: last.id };
  }
}

/** The events in `span`, oldest first. It goes a day at a time, so that each page looks at only a few blocks. */
export function* iterateEvents(read: Read, { since, until }: Span): Generator<HistoryEvent> {
  while (since < until) {
    const next = read((db) => db.value("SELECT max(min(since), ?1) FROM blocks WHERE until >= ?1", since));
    if (next === undefined) return;
    const end = Math.min(until, dayOf(next) + DAY_MS);
    yield* iterateDay(read, { since, until: end });
    since = end;
  }
}

function* iterateRows<Row extends Span & { id: number }>(read: Read, table: Table, span: Span): Generator<Row> {
  const sql = `SELECT * FROM (${ROWS[table]}) WHERE since >= ?3 AND (since > ?3 OR id > ?4) AND since < ?2
    AND (until > ?1 OR since >= ?1) ORDER BY since, id LIMIT ${PAGE}`;
  const since = read((db) =>
    db.value(`SELECT min(since) FROM ${table} WHERE ${touches(table)}`, span.since, span.until)
  );
  for (let after = since === undefined ? undefined : { since, id: 0 }; after;) {
    const from = [after.since, after.id];
    const page: Row[] = read((db) => db.all<Row>(sql, span.since, span.until, ...from));
    yield* page;
    after = page[PAGE - 1];
  }
}

/** The visits that touch `span`, uncut, by their start. */
export function* iterateVisits(read: Read, span: Span): Generator<Visit> {
  for (const row of iterateRows<VisitRow>(read, "visits", span)) yield visitOf(row);
}

/** The stored gaps that touch `span`, uncut, by their start. */
export function* iterateGaps(read: Read, span: Span): Generator<Gap> {
  for (const row of iterateRows<GapRow>(read, "gaps", span)) yield gapOf(row);
}
