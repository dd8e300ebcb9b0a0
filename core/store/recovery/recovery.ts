/** Replacing a damaged history with a new one that holds all that can be read of it. */

import { ifExists, readText, replaceFile } from "../../base/files.ts";
import { type Database, explain, isDamage } from "../file/database.ts";
import { HistoryDraft, historyPath, notePath, setAsideFiles, setAsidePath, SUFFIXES } from "../file/history_file.ts";
import type { OpenHistory } from "../file/open_history.ts";
import { rebuild, type Recovered } from "./rebuild.ts";
import { openForSalvage, salvage } from "./salvage.ts";

export type { Recovered } from "./rebuild.ts";

/** A damaged file that has been set aside. Without `recovered`, nothing is known to have been taken from it. */
export interface PastDamage {
  kept: string;
  recovered?: Recovered;
}

const NOTHING: Recovered = { events: 0, visits: 0, lostEvents: 0, lostMore: true };

/** Fills the draft from the database at `path`. Reading a database can change it, so a copy is read. */
export function salvageInto(draft: HistoryDraft, path: string, onProgress: () => void = () => {}): Recovered {
  return draft.build((db) => {
    for (const suffix of ["", "-wal"]) ifExists(() => Deno.copyFileSync(path + suffix, draft.scratch + suffix));
    let damaged: Database;
    try {
      damaged = openForSalvage(draft.scratch);
    } catch (error) {
      if (isDamage(error)) return NOTHING;
      throw error;
    }
    try {
      return db.transaction("IMMEDIATE", () => rebuild(damaged, db, onProgress));
    } finally {
      damaged.close();
    }
  });
}

/**
 * Builds a new history from the damaged one, which is then set aside unchanged. If this fails or is killed before the
 * new one is whole, the damaged one stays in its place. The caller has closed its own store.
 */
export function recoverHistory(home: string, onProgress: () => void = () => {}): Required<PastDamage> {
  const path = historyPath(home);
  const kept = setAsidePath(home);
  try {
    using draft = new HistoryDraft(home);
    const recovered = salvageInto(draft, path, onProgress);
    for (const suffix of SUFFIXES) ifExists(() => Deno.renameSync(path + suffix, kept + suffix));
    draft.putInPlace();
    replaceFile(notePath(kept), JSON.stringify(recovered));
    return { kept, recovered };
  } catch (error) {
    throw explain(error, `${path} is damaged, and its repair`);
  }
}

/** Whether any of the history cannot be read. It reads all of it. */
export function isDamaged(file: OpenHistory): boolean {
  try {
    return file.use((db) =>
      db.transaction(
        "DEFERRED",
        () => db.value<string>("PRAGMA integrity_check(1)") !== "ok" || salvage(db).some((found) => "lost" in found),
      )
    );
  } catch (error) {
    if (isDamage(error)) return true;
    throw error;
  }
}

/** The newest file that was set aside, if one is still there. */
export function pastDamage(home: string): PastDamage | undefined {
  const kept = setAsideFiles(home).sort().findLast((path) => path.endsWith(".db"));
  if (!kept) return undefined;
  try {
    return { kept, recovered: JSON.parse(readText(notePath(kept))!) };
  } catch {
    return { kept };
  }
}
