/** Giving space back to the file system. `shrink` and `wipe` run outside any transaction. */

import { HOUR_MS } from "../../base/time/mod.ts";
import { ALL_TIME } from "../../model.ts";
import type { Database } from "./database.ts";

/** What a visit takes beside its title and URL, its index included. */
const VISIT_BYTES = 60;

function emptyLog(db: Database): boolean {
  // With a reader in the way, the checkpoint reports it and throws nothing.
  return db.get<{ busy: number }>("PRAGMA wal_checkpoint(TRUNCATE)")?.busy === 0;
}

/** Drops the free pages, which is cheap. */
export function shrink(db: Database): void {
  db.all("PRAGMA incremental_vacuum");
  emptyLog(db);
}

/**
 * Rewrites the whole file, since deleted rows leave traces in pages that are still in use. Returns false if a reader
 * kept the old pages from being replaced.
 */
export function wipe(db: Database): boolean {
  db.run("VACUUM");
  return emptyLog(db);
}

/** The time before which everything must go for the rest to fit. The newest block or hour always stays. */
export function sizeCutoff(db: Database, maxBytes: number): number {
  const pageBytes = db.value("PRAGMA page_size")!;
  const used = (db.value("PRAGMA page_count")! - db.value("PRAGMA freelist_count")!) * pageBytes;
  if (used <= maxBytes) return ALL_TIME.since;
  const pieces = db.all<{ since: number; bytes: number }>(
    `SELECT since, bytes FROM blocks UNION ALL
     SELECT min(since), total(${VISIT_BYTES} + octet_length(concat(title, url))) FROM visits GROUP BY since / ${HOUR_MS}
     ORDER BY 1 DESC`,
  );
  const empty = db.value("SELECT count(*) + 2 FROM sqlite_schema")! * pageBytes;
  const scale = (used - empty) / pieces.reduce((sum, { bytes }) => sum + bytes, 0);
  let room = maxBytes - empty;
  const fitting = pieces.filter(({ bytes }) => (room -= bytes * scale) >= 0);
  const newest = db.value("SELECT max(since) FROM blocks") ?? pieces[0]?.since ?? ALL_TIME.since;
  return Math.min(fitting.at(-1)?.since ?? Infinity, newest);
}
