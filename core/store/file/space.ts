/** Giving space back to the file system. Both functions run outside any transaction. */

import type { Database } from "./database.ts";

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

/** The bytes in pages that are in use. */
export function usedBytes(db: Database): number {
  return (db.value("PRAGMA page_count")! - db.value("PRAGMA freelist_count")!) * db.value("PRAGMA page_size")!;
}
