/** Copying what can be read of a damaged or an old history into a new one. Ids are kept, since screenshots and digests use them. */

import type { SqlValue } from "../../base/sqlite.ts";
import { replaceBlock } from "../blocks/writer.ts";
import type { Database } from "../file/database.ts";
import type { PlainEvent } from "../blocks/entry.ts";
import { attempt, readableEvents, tableRows } from "./salvage.ts";
import {
  appRow,
  deleteVisit,
  type GapRow,
  insertGap,
  insertVisit,
  namesOf,
  type VisitRow,
} from "../visits/stretches.ts";
import type { BlockRow } from "../blocks/row.ts";

/** The tables that are written afresh from visits, gaps and events. Any other is small, and is copied as it is. */
const REBUILT = [
  "apps",
  "visits",
  "gaps",
  "covered",
  "blocks",
  "open_events",
  "parts",
  "texts",
  "filters",
  "lexicons",
  "names",
];
/** No block has this id. */
const NO_BLOCK = 0;

/** What came of a rebuild. */
export interface Recovered {
  events: number;
  visits: number;
  /** The events that are known to have been there, and could not be read. */
  lostEvents: number;
  /** Whether something was lost that could not be counted. */
  lostMore: boolean;
}

/** Copies the counters, any erase that is still to be finished, and the like. */
function copySmallTables(from: Database, to: Database): void {
  const tablesOf = (db: Database): string[] =>
    db.all<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
      .map(({ name }) => name);
  // A file of an older format lacks some tables and columns, and has a column that is no longer kept.
  const present = attempt(from, () => tablesOf(from)) ?? [];
  for (const name of tablesOf(to).filter((name) => present.includes(name) && !REBUILT.includes(name))) {
    const rows = attempt(from, () => from.all<Record<string, SqlValue>>(`SELECT * FROM ${name}`));
    if (!rows?.length) continue;
    to.run(`DELETE FROM ${name}`);
    const columns = Object.keys(rows[0]!).filter((column) =>
      to.get("SELECT 1 FROM pragma_table_info(?) WHERE name = ?", name, column)
    );
    const insert = `INSERT INTO ${name} (${columns}) VALUES (${columns.map(() => "?")})`;
    for (const row of rows) to.run(insert, ...columns.map((column) => row[column]!));
  }
  to.run("UPDATE state SET live_visit = NULL, live_gap = NULL, plain_files = 1");
}

function putVisit(to: Database, visit: Omit<VisitRow, "app">): void {
  deleteVisit(to, visit.id);
  insertVisit(to, { ...visit, app: appRow(to, { id: visit.key, name: visit.name }) }, visit.id);
}

/** Makes up a visit whose row is lost from one of its events, or lengthens the one in `standIns` to that event. */
function standIn(to: Database, standIns: Map<number, number>, { visit: id, ts, app, window }: PlainEvent): void {
  if (!standIns.has(id) && to.get("SELECT 1 FROM visits WHERE id = ?", id)) return;
  const since = Math.min(ts, standIns.get(id) ?? ts);
  standIns.set(id, since);
  putVisit(to, { id, since, until: ts, key: app.id, name: app.name, textless: 0, ...namesOf(window) });
}

/** Fills the empty database `to`, inside a transaction. `onProgress` is often told how many events are done. */
export function rebuild(from: Database, to: Database, onProgress: (events: number) => void): Recovered {
  const result: Recovered = { events: 0, visits: 0, lostEvents: 0, lostMore: false };

  function* rows<Row>(table: "visits" | "gaps" | "blocks"): Generator<Row> {
    for (const row of tableRows<Row>(from, table)) {
      onProgress(result.events);
      if (row) yield row;
      else result.lostMore = true;
    }
  }

  copySmallTables(from, to);
  for (const visit of rows<VisitRow>("visits")) putVisit(to, visit);
  for (const gap of rows<GapRow>("gaps")) insertGap(to, gap);
  const standIns = new Map<number, number>();
  for (const block of rows<BlockRow>("blocks")) {
    const events = readableEvents(from, block).map((event) => ({ ...event, ts: Date.parse(event.ts) }));
    for (const event of events) standIn(to, standIns, event);
    replaceBlock(to, NO_BLOCK, events);
    result.events += events.length;
    result.lostEvents += block.events - events.length;
  }
  to.run(`UPDATE state SET last_id = max(last_id,
    (SELECT coalesce(max(id), 0) FROM visits), (SELECT coalesce(max(last_id), 0) FROM blocks))`);
  result.visits = to.value("SELECT count(*) FROM visits")!;
  return result;
}
