/** The files that hold history in the data folder. */

import { join } from "node:path";
import { messageOf, UserError } from "../../base/errors.ts";
import { fileIdentity, ifExists } from "../../base/files.ts";
import { isLocked, openLock } from "../../base/locks.ts";
import { Database } from "./database.ts";
import { saltOf } from "./cipher.ts";
import { sleepSync } from "../../base/sleep.ts";
import type { HistoryKeys } from "../../keys/mod.ts";

/** What SQLite adds to the name of a database, for each of its files. */
export const SUFFIXES = ["", "-wal", "-shm"];
const DRAFT = "history.new";
const SCRATCH = "history.scratch";
const SET_ASIDE = "damaged-";
const WAIT_MS = 20;

/** The path of the database. */
export const historyPath = (home: string): string => join(home, "history.db");

function removeDatabase(path: string, { keepMain = false } = {}): void {
  for (const suffix of [...SUFFIXES.slice(keepMain ? 1 : 0), "-journal"]) {
    ifExists(() => Deno.removeSync(path + suffix));
  }
}

/**
 * A new database. It is built beside the history and takes its place only when it is whole, so a
 * history.db that is empty has always been cut short. One process at a time has a draft.
 */
export class HistoryDraft {
  /** A path for a copy that the builder needs, which goes with the draft. */
  readonly scratch: string;
  readonly path: string;
  readonly #lock: Deno.FsFile;

  /** `whileWaiting` is called often for as long as another process has a draft. */
  constructor(private readonly home: string, whileWaiting?: () => void) {
    this.scratch = join(home, SCRATCH);
    this.path = join(home, DRAFT);
    this.#lock = openLock(historyPath(home));
    while (!this.#lock.tryLockSync(true)) {
      whileWaiting?.();
      sleepSync(WAIT_MS);
    }
  }

  /** Creates the database, and lets `fill` write to it. */
  build<T>(key: Uint8Array, fill: (db: Database) => T): T {
    this.#discard();
    // SQLite gives its own two files the same mode.
    Deno.openSync(this.path, { write: true, createNew: true, mode: 0o600 }).close();
    using db = new Database(this.path, { key, salt: saltOf(key), mode: "new" });
    const result = fill(db);
    // With a log from the start, the draft would take twice its size.
    db.exec("PRAGMA journal_mode = WAL");
    return result;
  }

  /** Makes the draft the history, in one step. Any log of the old one must be empty, or no longer wanted. */
  putInPlace(): void {
    const path = historyPath(this.home);
    // SQLite would take the log of the old history for this one's.
    removeDatabase(path, { keepMain: true });
    Deno.renameSync(this.path, path);
  }

  [Symbol.dispose](): void {
    try {
      this.#discard();
    } finally {
      this.#lock.close();
    }
  }

  #discard(): void {
    removeDatabase(this.path);
    removeDatabase(this.scratch);
  }
}

/** Removes the copies of history that a recovery or an upgrade left behind when it was killed. */
export function removeAbandonedDraft(home: string): void {
  const isLeft = [DRAFT, SCRATCH].some((name) => fileIdentity(join(home, name)) !== undefined);
  if (isLeft && !isLocked(historyPath(home))) new HistoryDraft(home)[Symbol.dispose]();
}

/** Creates a history with nothing in it, unless another process has just done so. */
export function createHistoryFile(home: string, keys: HistoryKeys): void {
  using draft = new HistoryDraft(home);
  if (fileIdentity(historyPath(home)) !== undefined) return;
  draft.build(keys.create(), () => {});
  draft.putInPlace();
}

/** Takes other users' access away from files that were copied in, as from a backup. */
export function protectHistoryFiles(home: string): void {
  if (Deno.build.os === "windows") return;
  for (const path of SUFFIXES.map((suffix) => historyPath(home) + suffix)) {
    ifExists(() => Deno.statSync(path).mode! & 0o077 && Deno.chmodSync(path, 0o600));
  }
}

/** The size of the database with its log. */
export function historyBytes(home: string): number {
  return SUFFIXES.reduce(
    (sum, suffix) => sum + (ifExists(() => Deno.statSync(historyPath(home) + suffix).size) ?? 0),
    0,
  );
}

/** The path for a damaged database that is set aside now. */
export function setAsidePath(home: string): string {
  return join(home, `${SET_ASIDE}${new Date().toISOString().replace(/[:.]/g, "-")}.db`);
}

/** The path of the note that counts what was recovered from the file `kept`. */
export const notePath = (kept: string): string => kept.replace(/\.db$/, ".json");

/** The paths of the files that were set aside, and of their notes. */
export function setAsideFiles(home: string): string[] {
  const names = ifExists(() => Array.from(Deno.readDirSync(home), ({ name }) => name)) ?? [];
  return names.filter((name) => name.startsWith(SET_ASIDE) && /\.(db(-wal|-shm)?|json)$/.test(name))
    .map((name) => join(home, name));
}

/** Writes a consistent copy of `db` to `path`, which must be new. Unless it is `plain`, it has the same key. */
export function writeBackup(db: Database, path: string, plain: boolean): void {
  try {
    Deno.openSync(path, { write: true, createNew: true, mode: 0o600 }).close();
  } catch (error) {
    const cause = error instanceof Deno.errors.AlreadyExists ? "it exists already" : messageOf(error);
    throw new UserError(`${path} cannot be written: ${cause}. Name another file.`);
  }
  try {
    db.run("VACUUM INTO ?", path);
    using copy = new Database(path, { key: db.key, mode: "salvage" });
    // In a backup these would never expire, and no erase would reach them.
    copy.exec(
      "PRAGMA writable_schema = OFF; DELETE FROM erased_text; DELETE FROM search_terms; DELETE FROM picture_texts",
    );
    if (plain) copy.exec("PRAGMA rekey = ''");
  } catch (error) {
    Deno.removeSync(path);
    throw error;
  }
}
