/** Replacing a damaged history with a new one that holds all that can be read of it. */

import { fileIdentity, ifExists, readText, replaceFile } from "../../base/files.ts";
import { type Database, explain, isDamage } from "../file/database.ts";
import { HistoryDraft, historyPath, notePath, setAsideFiles, setAsidePath, SUFFIXES } from "../file/history_file.ts";
import { rebuild, type Recovered } from "./rebuild.ts";
import { salvage } from "./salvage.ts";
import type { HistoryKeys } from "../../keys/mod.ts";
import { headOf, isKeyOf, kindOf } from "../file/cipher.ts";
import { openForSalvage } from "./open_copy.ts";
import { notePath as keyNotePath } from "../../keys/note.ts";

export type { Recovered } from "./rebuild.ts";

/** A damaged file that has been set aside. Without `recovered`, nothing is known to have been taken from it. */
export interface PastDamage {
  kept: string;
  recovered?: Recovered;
}

const NOTHING: Recovered = { events: 0, visits: 0, lostEvents: 0, lostMore: true };

/** Fills the draft from the database at `path`. Reading a database can change it, so a copy is read. */
export function salvageInto(
  draft: HistoryDraft,
  path: string,
  key: Uint8Array,
  keys: HistoryKeys,
  onProgress: () => void = () => {},
): Recovered {
  return draft.build(key, (db) => {
    for (const suffix of ["", "-wal"]) ifExists(() => Deno.copyFileSync(path + suffix, draft.scratch + suffix));
    let damaged: Database;
    try {
      damaged = openForSalvage(draft.scratch, (opens) => opens(key) ? key : keys.find(opens));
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

/** The key for the new history. While that of an encrypted one cannot be had, this throws and nothing is moved. */
function keyFor(home: string, keys: HistoryKeys): Uint8Array {
  const path = historyPath(home);
  const kind = kindOf(headOf(path));
  if (kind === "encrypted") return keys.unlock((key) => isKeyOf(path, key));
  return kind === "unknown" && fileIdentity(keyNotePath(home)) !== undefined ? keys.own() : keys.create();
}

/**
 * Builds a new history from the damaged one, which is then set aside unchanged. If this fails or is killed before the
 * new one is whole, the damaged one stays in its place. The caller has closed its own store.
 */
export function recoverHistory(
  home: string,
  keys: HistoryKeys,
  onProgress: () => void = () => {},
): Required<PastDamage> {
  const path = historyPath(home);
  const kept = setAsidePath(home);
  try {
    using draft = new HistoryDraft(home, onProgress);
    const key = keyFor(home, keys);
    const recovered = salvageInto(draft, path, key, keys, onProgress);
    for (const suffix of SUFFIXES) ifExists(() => Deno.renameSync(path + suffix, kept + suffix));
    draft.putInPlace();
    replaceFile(notePath(kept), JSON.stringify(recovered));
    return { kept, recovered };
  } catch (error) {
    throw explain(error, `${path} is damaged, and its repair`);
  }
}

/** Whether any of `db` cannot be read. It reads all of it, and may also throw for damage. */
export function hasDamage(db: Database): boolean {
  return db.transaction(
    "DEFERRED",
    () => db.value<string>("PRAGMA integrity_check(1)") !== "ok" || salvage(db).some((found) => "lost" in found),
  );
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
