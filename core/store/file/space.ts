/** Giving space back to the file system. `shrink` and `wipe` run outside any transaction. */

import { HOUR_MS } from "../../base/time/mod.ts";
import { ALL_TIME } from "../../model.ts";
import type { Database } from "./database.ts";

/** What a visit takes beside its title and URL, its index included. */
const VISIT_BYTES = 60;
/** The tables beside the slabs that hold text, or what was made from it. None of them grows with the history. */
const SMALL_TABLES = ["apps", "open_events", "erases", "erased_text"];

function emptyLog(db: Database): boolean {
  // With a reader in the way, the checkpoint reports it and throws nothing.
  return db.get<{ busy: number }>("PRAGMA wal_checkpoint(TRUNCATE)")?.busy === 0;
}

/** Drops the free pages, which is cheap. */
export function shrink(db: Database): void {
  db.exec("PRAGMA incremental_vacuum");
  emptyLog(db);
}

/**
 * Leaves no trace of deleted text. Slabs keep none (slabs.ts), so only the small tables are written afresh, which zeroes
 * all their pages. Returns false if a reader kept the old pages from being replaced.
 */
export function wipe(db: Database): boolean {
  db.transaction("IMMEDIATE", () => {
    for (const table of SMALL_TABLES) {
      db.exec(`CREATE TEMP TABLE kept AS SELECT * FROM ${table}; DELETE FROM ${table};
        INSERT INTO ${table} SELECT * FROM kept; DROP TABLE kept`);
    }
    // Nothing tells which of these an agent copied from the erased text.
    db.run("DELETE FROM search_terms");
  });
  db.exec("PRAGMA incremental_vacuum");
  return emptyLog(db);
}

/** The time before which everything must go for the rest to fit. The newest block or hour always stays. */
export function sizeCutoff(db: Database, maxBytes: number): number {
  const pageBytes = db.value("PRAGMA page_size")!;
  const used = (db.value("PRAGMA page_count")! - db.value("PRAGMA freelist_count")!) * pageBytes;
  if (used <= maxBytes) return ALL_TIME.since;
  const pieces = db.all<{ since: number; bytes: number }>(
    `SELECT since, bytes FROM blocks UNION ALL
     SELECT min(since), total(${VISIT_BYTES} + ifnull(title_bytes, 0) + ifnull(url_bytes, 0))
     FROM visits GROUP BY since / ${HOUR_MS}
     ORDER BY 1 DESC`,
  );
  const empty = db.value("SELECT count(*) + 2 FROM sqlite_schema")! * pageBytes;
  const scale = (used - empty) / pieces.reduce((sum, { bytes }) => sum + bytes, 0);
  let room = maxBytes - empty;
  const fitting = pieces.filter(({ bytes }) => (room -= bytes * scale) >= 0);
  const newest = db.value("SELECT max(since) FROM blocks") ?? pieces[0]?.since ?? ALL_TIME.since;
  return Math.min(fitting.at(-1)?.since ?? Infinity, newest);
}
