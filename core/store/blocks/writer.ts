/** Adding to the open block, sealing it, and replacing a block. */

import type { Database } from "../file/database.ts";
import { Draft } from "./draft.ts";
import { bytesOf, dayOf, joined, type PlainEvent } from "./entry.ts";
import { deleteLexicon } from "../index/lexicons.ts";
import { deleteOpenEvents, insertOpenEvent, openPage, openRecords } from "./open_events.ts";
import { type BlockContents, packBlock, type PackedBlock } from "./pack.ts";
import { deleteParts, writeParts } from "./parts.ts";
import type { BlockRow } from "./row.ts";
import { deleteSlabs, SLAB_BYTES, writeSlabs } from "../file/slabs.ts";

/** A block is full once its lines and records come to this much. */
const FULL_BYTES = 768 * 1024;

function draftOf(db: Database, row: BlockRow): Draft {
  const drafts = db.cache<Draft>("drafts");
  if (!drafts.has(row.id)) drafts.set(row.id, new Draft());
  return drafts.get(row.id)!.catchUp(db, row);
}

function forget(db: Database, id: number): void {
  deleteOpenEvents(db, id);
  db.cache("blocks").delete(id);
  db.cache("drafts").delete(id);
}

function createBlock(db: Database, { ts, id, visit }: PlainEvent): BlockRow {
  return db.get<BlockRow>(
    `INSERT INTO blocks (since, until, first_id, last_id, first_visit, last_visit, events, bytes)
     VALUES (?1, ?1, ?2, ?2, ?3, ?3, 0, 0) RETURNING *`,
    ts,
    id,
    visit,
  )!;
}

function widen(db: Database, block: number, { ts, id, visit }: PlainEvent, bytes: number): void {
  db.run(
    `UPDATE blocks SET since = min(since, ?1), until = max(until, ?1), first_id = min(first_id, ?2),
       last_id = max(last_id, ?2), first_visit = min(first_visit, ?3), last_visit = max(last_visit, ?3),
       events = events + 1, bytes = bytes + ?4 WHERE id = ?5`,
    ts,
    id,
    visit,
    bytes,
    block,
  );
}

function seal(db: Database, id: number, { filter, lexicon, parts }: PackedBlock): void {
  writeSlabs(db, "filters", id, filter);
  writeSlabs(db, "lexicons", id, lexicon);
  const bytes = filter.length + lexicon.length + writeParts(db, id, parts);
  db.run("UPDATE blocks SET shards = ?, bytes = ? WHERE id = ?", filter.length / SLAB_BYTES, bytes, id);
  forget(db, id);
}

const openBlocks = (db: Database): BlockRow[] => db.all("SELECT * FROM blocks WHERE shards IS NULL");

/** The open blocks that are full, or are of a day before that of `ts`. */
export function finishedBlocks(db: Database, ts: number): BlockRow[] {
  return openBlocks(db).filter(({ bytes, since }) => bytes >= FULL_BYTES || since < dayOf(ts));
}

/** What the open block of `row` holds. */
export function contentsOf(db: Database, row: BlockRow): BlockContents {
  return { day: dayOf(row.since), lines: openPage(db, row).lines().slice(0, -1), records: openRecords(db, row) };
}

/** Seals the block that was `packed` in an earlier transaction, unless it has changed or gone since `row` was read. */
export function sealPacked(db: Database, row: BlockRow, packed: PackedBlock): void {
  const isUnchanged = openBlocks(db).some(({ id, last_id }) => id === row.id && last_id === row.last_id);
  if (isUnchanged) seal(db, row.id, packed);
}

/** Seals the open blocks that are full, or that are not of the newest day. */
export function sealFinished(db: Database, newest: number = -Infinity): void {
  const today = Math.max(newest, ...openBlocks(db).map(({ since }) => since));
  for (const row of finishedBlocks(db, today)) seal(db, row.id, packBlock(contentsOf(db, row)));
}

/** The open block for the day of `event`. The newest day stays open while an import fills in older ones. */
function blockFor(db: Database, event: PlainEvent, sealing: boolean): BlockRow {
  const found = openBlocks(db).find((row) => dayOf(row.since) === dayOf(event.ts) && row.bytes < FULL_BYTES);
  if (found) return found;
  if (sealing) sealFinished(db, event.ts);
  db.cache("drafts").clear();
  return createBlock(db, event);
}

/** Stores `event`, whose id is higher than any before it. Without `sealing`, finished blocks are left for `sealFinished`. */
export function addToBlock(db: Database, event: PlainEvent, sealing: boolean): void {
  const row = blockFor(db, event, sealing);
  const { record, fresh } = draftOf(db, row).add(event);
  insertOpenEvent(db, row.id, event.id, bytesOf(record), fresh);
  widen(db, row.id, event, fresh.reduce((sum, line) => sum + line.length + 1, record.byteLength));
}

/** Deletes a block, and stores `survivors` of it in a new one that shares nothing with it. */
export function replaceBlock(db: Database, id: number, survivors: PlainEvent[]): void {
  db.run("DELETE FROM blocks WHERE id = ?", id);
  deleteParts(db, id);
  deleteSlabs(db, "filters", id);
  deleteLexicon(db, id);
  forget(db, id);
  if (!survivors[0]) return;
  const row = createBlock(db, survivors[0]);
  const draft = new Draft();
  for (const event of survivors) widen(db, row.id, event, 0);
  const records = bytesOf(joined(survivors.map((event) => draft.add(event).record)));
  seal(db, row.id, packBlock({ day: dayOf(row.since), lines: [...draft.lines.keys()], records }));
}
