/**
 * How erased text is gone without the whole file being rewritten.
 *
 * SQLite zeroes what it deletes. But when it moves rows between pages, it leaves old copies of them in the unused middle
 * of those pages, where a later delete does not reach. So text is kept in slabs: rows of one size, each of which fills a
 * page. Such a page has no unused middle, and a slab that moves in covers the one that was there. The few other tables
 * that hold text stay small, and are written afresh after each erase (space.ts).
 */

import type { Database } from "./database.ts";
import type { SLAB_TABLES } from "./schema.ts";

type SlabTable = typeof SLAB_TABLES[number];

/** The longest value that SQLite keeps within an encrypted page, less one byte to spare. */
export const SLAB_BYTES = 1944;
/** What a further page holds of a longer value. Those pages are never shared, and are zeroed when they are freed. */
const OVERFLOW_BYTES = 1980;
/** The slabs of a block are numbered from this many times its id. */
export const SLABS_PER_BLOCK = 2 ** 16;

/** `bytes`, with zeros after them up to a length that fills whole pages. */
export function padded(bytes: Uint8Array): Uint8Array {
  const further = Math.ceil(Math.max(0, bytes.length - SLAB_BYTES) / OVERFLOW_BYTES);
  const slab = new Uint8Array(SLAB_BYTES + further * OVERFLOW_BYTES);
  slab.set(bytes);
  return slab;
}

/** The length of `slab` without the zeros at its end. */
export const usedOf = (slab: Uint8Array): number => slab.findLastIndex((byte) => byte !== 0) + 1;

/** Stores `bytes` as the slabs of `block`. */
export function writeSlabs(db: Database, table: SlabTable, block: number, bytes: Uint8Array): void {
  for (let slab = 0; slab * SLAB_BYTES < bytes.length; slab++) {
    const piece = padded(bytes.subarray(slab * SLAB_BYTES, (slab + 1) * SLAB_BYTES));
    db.run(`INSERT INTO ${table} VALUES (?, ?)`, block * SLABS_PER_BLOCK + slab, piece);
  }
}

/** A stretch of the bytes of `block`, or all of them with the zeros after them. It is shorter if slabs are missing. */
export function readSlabs(db: Database, table: SlabTable, block: number, start = 0, length = Infinity): Uint8Array {
  const first = Math.floor(start / SLAB_BYTES);
  const end = Math.min(SLABS_PER_BLOCK, Math.ceil((start + length) / SLAB_BYTES));
  const sql = `SELECT CAST(group_concat(bytes, '') AS BLOB) FROM ${table} WHERE id >= ? AND id < ?`;
  const bytes = db.value<Uint8Array>(sql, block * SLABS_PER_BLOCK + first, block * SLABS_PER_BLOCK + end);
  return bytes?.subarray(start % SLAB_BYTES, start % SLAB_BYTES + length) ?? new Uint8Array();
}

/** Deletes the slabs of `block`. */
export function deleteSlabs(db: Database, table: SlabTable, block: number): void {
  db.run(`DELETE FROM ${table} WHERE id >= ? AND id < ?`, block * SLABS_PER_BLOCK, (block + 1) * SLABS_PER_BLOCK);
}
