/** Reading all that can still be read of a history that may be damaged. It goes by SQL alone, and uses no index. */

import type { Gap, HistoryEvent, Visit } from "../../model.ts";
import { loadBlock } from "../blocks/block.ts";
import { type Database, isDamage } from "../file/database.ts";
import { dayOf, Entry, wordsOf } from "../blocks/entry.ts";
import { LinePage } from "../blocks/page.ts";
import { gapOf, type GapRow, visitOf, type VisitRow, VISITS } from "../visits/stretches.ts";
import { type BlockRow, DamagedBlock } from "../blocks/row.ts";
import { type FindKey, openForSalvage } from "./open_copy.ts";

const IDS_AT_ONCE = 4096;
const FORMAT_1_VISITS = "SELECT visits.*, key, name FROM visits CROSS JOIN apps ON apps.id = app";

/** Something that was read, or a part that could not be. */
export type Salvaged =
  | { visit: Visit }
  | { gap: Gap }
  | { event: HistoryEvent }
  | { lost: "some visits" | "some gaps" | "some events" | `${number} events` };

interface OpenEventRow {
  block: number;
  record: Uint8Array;
  ascii: string;
  wide: string;
}

/** What `work` returns, or undefined if it meets damage. */
export function attempt<T>(db: Database, work: () => T): T | undefined {
  try {
    return db.transaction("DEFERRED", work);
  } catch (error) {
    if (!isDamage(error)) throw error;
    db.resumeAfterDamage();
    return undefined;
  }
}

/** The rows with ids from `first` to `last`, and an undefined for each id that lies in a damaged page. */
function* rowsOf<Row>(db: Database, select: string, first: number, last: number): Generator<Row | undefined> {
  if (first === last) {
    // A range would also step to the next row, which may lie in a damaged page.
    return yield* attempt(db, () => db.all<Row>(`SELECT * FROM (${select}) WHERE id = ?`, first)) ?? [undefined];
  }
  const rows = last - first < IDS_AT_ONCE &&
    attempt(db, () => db.all<Row>(`SELECT * FROM (${select}) WHERE id BETWEEN ? AND ?`, first, last));
  if (rows) return yield* rows;
  const middle = Math.floor((first + last) / 2);
  yield* rowsOf(db, select, first, middle);
  yield* rowsOf(db, select, middle + 1, last);
}

/** The rows of a table, and an undefined wherever some may be lost. */
export function* tableRows<Row>(db: Database, name: "visits" | "gaps" | "blocks"): Generator<Row | undefined> {
  const value = (sql: string): number | undefined => attempt(db, () => db.value(sql));
  let last = value(`SELECT coalesce(max(id), 0) FROM ${name}`);
  if (last === undefined) {
    yield undefined;
    last = value(`SELECT seq FROM sqlite_sequence WHERE name = '${name}'`) ?? value("SELECT last_id FROM state") ?? 0;
  }
  const visits = db.isFormat1 ? FORMAT_1_VISITS : VISITS;
  yield* rowsOf<Row>(db, name === "visits" ? visits : `SELECT * FROM ${name}`, 0, last);
}

/** The highest number among the lines that a record uses. */
function highestLine(record: Int32Array): number {
  let highest = -1;
  function line(number: number): string {
    highest = Math.max(highest, number);
    return "";
  }
  new Entry({ line }, 0, record, 0).event();
  return highest;
}

/**
 * The entries of an open block, read a row at a time. A row holds the lines that its event was the first to use, and
 * those have the highest numbers in its record, so they find their places even after rows that are lost.
 */
function* openEntries(db: Database, block: BlockRow): Generator<Entry> {
  const lines = new Map<number, string>();
  function line(number: number): string {
    const text = lines.get(number);
    if (text === undefined) throw new DamagedBlock(block, "the history");
    return text;
  }
  for (const row of rowsOf<OpenEventRow>(db, "SELECT * FROM open_events", block.first_id, block.last_id)) {
    if (row?.block !== block.id) continue;
    const fresh = new LinePage(row.ascii, row.wide).lines().slice(0, -1);
    // Both halves have the same number of lines, unless the end of the row has been overwritten with zeros.
    if (row.wide.split("\n").length !== fresh.length + 1) continue;
    const record = wordsOf(row.record);
    const first = highestLine(record) - fresh.length + 1;
    fresh.forEach((text, at) => lines.set(first + at, text));
    yield new Entry({ line }, dayOf(block.since), record, 0);
  }
}

/** The events of a block that can be read whole. */
export function readableEvents(db: Database, block: BlockRow): HistoryEvent[] {
  const entries = block.shards === null
    ? [...openEntries(db, block)]
    : attempt(db, () => loadBlock(db, block).entries()) ?? [];
  return entries.flatMap((entry) => attempt(db, () => entry.event()) ?? []);
}

/** The visits, the gaps and then the events of `db`, in no order of time. It goes on past damaged pages and blocks. */
export function* salvage(db: Database): Generator<Salvaged> {
  function* table<Row>(name: "visits" | "gaps" | "blocks", each: (row: Row) => Salvaged[]): Generator<Salvaged> {
    let whole = true;
    for (const row of tableRows<Row>(db, name)) {
      if (row) yield* each(row);
      else whole = false;
    }
    if (!whole) yield { lost: name === "blocks" ? "some events" : `some ${name}` };
  }
  yield* table<VisitRow>("visits", (row) => [{ visit: visitOf(row) }]);
  yield* table<GapRow>("gaps", (row) => [{ gap: gapOf(row) }]);
  yield* table<BlockRow>("blocks", (row) => {
    const found: Salvaged[] = readableEvents(db, row).map((event) => ({ event }));
    if (found.length < row.events) found.push({ lost: `${row.events - found.length} events` });
    return found;
  });
}

/** What can be read of a copy of a history, which is changed. `onOpen` is called once it no longer needs its name. */
export function* salvageCopy(copy: string, findKey: FindKey, onOpen: () => void): Generator<Salvaged> {
  using db = openForSalvage(copy, findKey);
  onOpen();
  yield* salvage(db);
}
