/** Adding to the open block, sealing it, and replacing a block. */

import type { Database } from "../file/database.ts";
import { encodeDirectory } from "./directory.ts";
import { Draft } from "./draft.ts";
import { dayOf, entriesIn, joined, type PlainEvent, wordsOf } from "./entry.ts";
import { writeFilter } from "../index/filter.ts";
import { deleteLexicon, writeLexicon } from "../index/lexicons.ts";
import { isAscii, skeleton } from "../../base/fold.ts";
import { deleteOpenEvents, insertOpenEvent, openRecords } from "./open_events.ts";
import { LinePage } from "./page.ts";
import { deleteParts, PAGES, writeParts } from "./parts.ts";
import type { BlockRow } from "./row.ts";
import { deleteSlabs } from "../file/slabs.ts";

/** A block is full once its lines and records come to this much. */
const FULL_BYTES = 768 * 1024;

const encoder = new TextEncoder();
const bytesOf = (words: Int32Array): Uint8Array => new Uint8Array(words.buffer, words.byteOffset, words.byteLength);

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

/** The first line of each page, such that the pages are of about one size. */
function pageStarts(lines: string[]): Int32Array {
  const sizes = lines.map((line) => (isAscii(line) ? line : encoder.encode(line)).length + 1);
  const pageBytes = sizes.reduce((sum, size) => sum + size, 0) / PAGES;
  let line = 0;
  let bytes = 0;
  return Int32Array.from({ length: PAGES }, (_, page) => {
    while (bytes < page * pageBytes) bytes += sizes[line++]!;
    return line;
  });
}

function seal(db: Database, { id, since }: BlockRow, draft: Draft, records: Uint8Array): void {
  const lines = [...draft.lines.keys()];
  const starts = pageStarts(lines);
  const pages = Array.from(starts, (start, at) => LinePage.of(lines.slice(start, starts[at + 1])));
  const filter = writeFilter(db, id, pages.map(({ ascii, wide }) => `${skeleton(ascii)}\n${skeleton(wide)}`));
  const entries = entriesIn({ line: (number) => lines[number]! }, dayOf(since), wordsOf(records));
  const parts = [...pages.map((page) => page.encode()), records, encodeDirectory(starts, entries)];
  const bytes = filter.bytes + writeLexicon(db, id, entries) + writeParts(db, id, parts);
  db.run("UPDATE blocks SET shards = ?, bytes = ? WHERE id = ?", filter.shards, bytes, id);
  forget(db, id);
}

const openBlocks = (db: Database): BlockRow[] => db.all("SELECT * FROM blocks WHERE shards IS NULL");

/** Seals the open blocks that are full, or that are not of the newest day. */
export function sealFinished(db: Database, newest: number = -Infinity): void {
  const open = openBlocks(db);
  const today = dayOf(Math.max(newest, ...open.map(({ since }) => since)));
  for (const row of open.filter(({ bytes, since }) => bytes >= FULL_BYTES || since < today)) {
    seal(db, row, draftOf(db, row), openRecords(db, row));
  }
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
  seal(db, row, draft, bytesOf(joined(survivors.map((event) => draft.add(event).record))));
}
