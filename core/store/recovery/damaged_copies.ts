/** The damaged databases that were set aside, as an erase or a prune sees them. */

import { ifExists } from "../../base/files.ts";
import { Database } from "../file/database.ts";
import { HistoryDraft, setAsideFiles } from "../file/history_file.ts";
import { salvageInto } from "./recovery.ts";
import { wipe } from "../file/space.ts";
import { Reader } from "../reader.ts";
import { createWriter, type StoreWriter } from "../writer.ts";
import type { HistoryKeys } from "../../keys/mod.ts";

export interface DamagedCopy {
  /** The database, whether or not that file is still there. */
  path: string;
  /** All its files. */
  paths: string[];
  /** When it was last written. Nothing in it is newer. */
  writtenAt: number;
  /** All that could be read of it was copied into the history, so nothing is lost with it. */
  salvaged: boolean;
}

/** The databases that were set aside in the data folder `home`. */
export function damagedCopies(home: string): DamagedCopy[] {
  const byDatabase = Map.groupBy(setAsideFiles(home), (path) => path.replace(/\.(db(-wal|-shm)?|json)$/, ".db"));
  return Array.from(byDatabase, ([path, paths]) => ({
    path,
    paths,
    writtenAt: Math.max(...paths.map((file) => ifExists(() => Deno.statSync(file).mtime?.getTime()) ?? -Infinity)),
    salvaged: paths.some((file) => file.endsWith(".json")),
  }));
}

/** Deletes the files of `copy`. The note that it was salvaged goes last. */
export function removeCopy({ paths }: DamagedCopy): void {
  for (const path of paths.toSorted()) ifExists(() => Deno.removeSync(path));
}

/** Replaces `copy` with a sound database that holds all that can be read of it, as `change` leaves that. */
export function rewriteCopy(
  home: string,
  copy: DamagedCopy,
  key: Uint8Array,
  keys: HistoryKeys,
  change: (writer: StoreWriter, reader: Reader) => void,
): void {
  using draft = new HistoryDraft(home);
  const { events, visits } = salvageInto(draft, copy.path, key, keys);
  if (!events && !visits) return removeCopy(copy);
  const db = new Database(draft.path, { key });
  try {
    db.transaction("IMMEDIATE", () => {
      change(createWriter(db, true), new Reader(db));
      db.run("DELETE FROM erases");
    });
    wipe(db);
  } finally {
    db.close();
  }
  // Retention goes by this time, and the file holds nothing newer than it did.
  Deno.utimeSync(draft.path, new Date(), new Date(copy.writtenAt));
  removeCopy({ ...copy, paths: copy.paths.filter((path) => path.startsWith(`${copy.path}-`)) });
  Deno.renameSync(draft.path, copy.path);
}
