/** The compressed parts of a sealed block: its pages of text, its records, and its directory. */

import { type Database } from "../file/database.ts";
import { type BlockRow, DamagedBlock } from "./row.ts";
import { deleteSlabs, readSlabs, writeSlabs } from "../file/slabs.ts";

/** How many pages a block's lines are cut into. A search reads only those that its filter lets through. */
export const PAGES = 16;
/** The numbers of the parts that hold the records and the directory. */
export const RECORDS = PAGES;
export const DIRECTORY = PAGES + 1;

const PARTS = PAGES + 2;
const ZSTD_LEVEL = 6;
/** Longer matches make for much quicker reading, at little cost in size. */
const ZSTD_MIN_MATCH = 6;
const MIN_CHUNK_BYTES = 64;
/** Only damage gives a size above this. */
const MAX_PART_BYTES = 2 ** 29;

// Loading node:zlib takes as long as starting Deno, and many commands never need it.
const zlib = (): typeof import("node:zlib") => globalThis.process.getBuiltinModule("node:zlib");

/** `bytes` as a zstd frame with a checksum. */
export function compress(bytes: Uint8Array, minMatch: number = ZSTD_MIN_MATCH): Uint8Array {
  const { zstdCompressSync, constants } = zlib();
  const params = {
    [constants.ZSTD_c_compressionLevel]: ZSTD_LEVEL,
    [constants.ZSTD_c_minMatch]: minMatch,
    [constants.ZSTD_c_checksumFlag]: 1,
  };
  return zstdCompressSync(bytes, { params });
}

/** A part as it is stored, and its size uncompressed. */
export interface PackedPart {
  size: number;
  frame: Uint8Array;
}

export const packPart = (part: Uint8Array): PackedPart => ({ size: part.length, frame: compress(part) });

/** Stores all the parts of `block`, one after another. Returns their compressed size. */
export function writeParts(db: Database, block: number, parts: PackedPart[]): number {
  const all = new Uint8Array(parts.reduce((sum, { frame }) => sum + frame.length, 0));
  let start = 0;
  for (const [part, { size, frame }] of parts.entries()) {
    db.run("INSERT INTO parts VALUES (?, ?, ?, ?)", block * PARTS + part, size, start, frame.length);
    all.set(frame, start);
    start += frame.length;
  }
  writeSlabs(db, "texts", block, all);
  return all.length;
}

function storedPart(db: Database, block: number, part: number): { size: number; zstd: Uint8Array } | undefined {
  const id = block * PARTS + part;
  if (db.isFormat1) return db.get("SELECT size, zstd FROM parts WHERE id = ?", id);
  const row = db.get<{ size: number; start: number; length: number }>("SELECT * FROM parts WHERE id = ?", id);
  return row && { size: row.size, zstd: readSlabs(db, "texts", block, row.start, row.length) };
}

/** What a zstd frame holds, which should be `size` bytes, or undefined if it is damaged. */
export function decompress(frame: Uint8Array, size: number): Uint8Array | undefined {
  if (!(size >= 0 && size <= MAX_PART_BYTES)) return undefined;
  const { zstdDecompressSync } = zlib();
  try {
    const bytes = zstdDecompressSync(frame, { chunkSize: size + MIN_CHUNK_BYTES });
    // A frame that is cut short may give less output and no error.
    return bytes.length === size ? bytes : undefined;
  } catch {
    return undefined;
  }
}

/** The bytes of a part. Throws a DamagedBlock if they are not the ones that were written. */
export function readPart(db: Database, row: BlockRow, part: number): Uint8Array {
  const stored = storedPart(db, row.id, part);
  const bytes = stored && decompress(stored.zstd, stored.size);
  if (bytes) return bytes;
  throw new DamagedBlock(row, db.path);
}

/** Deletes the parts of `block`. */
export function deleteParts(db: Database, block: number): void {
  db.run("DELETE FROM parts WHERE id >= ? AND id < ?", block * PARTS, (block + 1) * PARTS);
  deleteSlabs(db, "texts", block);
}
