/** The marks of erased text, kept for a day as keyed hashes. The key goes with the last of them. */

import type { Database } from "../file/database.ts";
import type { ErasedMarks, NewMarks } from "../journal.ts";
import { DAY_MS } from "../../base/time/mod.ts";

/** How long erased text is kept from being recorded again. */
export const KEPT_OUT_MS = DAY_MS;
const KEY_BYTES = 16;
/** With this many, a match by chance is rarer than one in a billion, and a hash still fits in a number. */
const HASH_BYTES = 6;

interface Row {
  until: number;
  key: string;
  phrase_length: number | null;
  hashes: Uint8Array;
}

/** It is loaded at first use, since every command imports this file and few need it. */
const nodeCrypto = (): typeof import("node:crypto") => globalThis.process.getBuiltinModule("node:crypto");

const hashOf = (key: string, mark: string): number =>
  parseInt(nodeCrypto().hash("sha256", key + mark).slice(0, 2 * HASH_BYTES), 16);

/** Removes the marks that have expired. Those from a clock that was ahead are given one more day at most. */
export function expireErasedMarks(db: Database, now: number): void {
  db.run("DELETE FROM erased_text WHERE until <= ?", now);
  db.run("UPDATE erased_text SET until = ?1 WHERE until > ?1", Math.floor(now + KEPT_OUT_MS));
}

/** Keeps `marks` for a day from `now`. */
export function addErasedMarks(db: Database, { marks, phraseLength }: NewMarks, now: number): void {
  expireErasedMarks(db, now);
  const key = db.value<string>("SELECT key FROM erased_text LIMIT 1") ??
    nodeCrypto().randomBytes(KEY_BYTES).toString("hex");
  // Sorting them hides which marks were neighbours.
  const hashes = Float64Array.from(marks, (mark) => hashOf(key, mark)).sort();
  db.run(
    "INSERT INTO erased_text (until, key, phrase_length, hashes) VALUES (?, ?, ?, ?)",
    Math.floor(now + KEPT_OUT_MS),
    key,
    phraseLength ?? null,
    new Uint8Array(hashes.buffer),
  );
}

/** The marks that are in force at `now`. That is `known` itself, if nothing has changed since it was read. */
export function readErasedMarks(db: Database, now: number, known?: ErasedMarks): ErasedMarks {
  const version = db.value<string>("SELECT group_concat(id) FROM erased_text WHERE until > ?", now);
  if (known && known.version === version) return known;
  const rows = db.all<Row>("SELECT * FROM erased_text WHERE until > ?", now);
  const hashes = new Set<number>();
  for (const row of rows) for (const hash of new Float64Array(new Uint8Array(row.hashes).buffer)) hashes.add(hash);
  const key = rows[0]?.key;
  return {
    version,
    phraseLengths: [...new Set(rows.flatMap((row) => row.phrase_length ?? []))],
    has: (mark) => key !== undefined && hashes.has(hashOf(key, mark)),
  };
}
