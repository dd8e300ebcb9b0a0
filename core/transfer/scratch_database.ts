import type { DatabaseSync } from "node:sqlite";
import { makePrivateFolder } from "../base/home.ts";
import { openTemporaryConnection } from "../store/file/connection.ts";

/**
 * A database in a file of the data folder that has no name, so that nothing of it is left however the process ends.
 * It lets an import sort more than fits in memory.
 */
export function openScratchDatabase(home: string, schema: string): DatabaseSync {
  makePrivateFolder(home);
  const db = openTemporaryConnection(home);
  db.exec(`PRAGMA journal_mode = OFF; PRAGMA cache_size = -8000; ${schema}; BEGIN`);
  return db;
}
