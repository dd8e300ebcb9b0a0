/** A process's connection to history.db, which may appear, be deleted, be replaced or be cut short while it is open. */

import { ifExists } from "../../base/files.ts";
import { type ConnectionOptions, damagedFile, Database, explain } from "./database.ts";
import { createHistoryFile, historyPath, protectHistoryFiles } from "./history_file.ts";
import { PAGE_BYTES } from "./schema.ts";
import type { HistoryKeys } from "../../keys/mod.ts";
import { IN_MEMORY } from "../../base/sqlite.ts";
import { headOf, isKeyOf, isWrongKey, kindOf } from "./cipher.ts";
import { upgrade, type Upgrading } from "../upgrade/mod.ts";
import { takeInPlainFiles } from "../upgrade/plain_files.ts";

/** Looking through a larger file would take so long that the recorder would count as hung. */
const MAX_CHECKED_BYTES = 500e6;
/**
 * Windows opens a file for each look at its path, and lets nobody move or delete one that SQLite has open. So there the
 * file is looked at through one handle. Elsewhere, closing that handle would end the locks of every connection.
 */
const KEEPS_HANDLE = Deno.build.os === "windows";

/** Whether a file of `size` bytes lacks pages. SQLite itself notices that only on opening a file that has no log. */
function hasLostPages(db: Database, size: number): boolean {
  if (size > MAX_CHECKED_BYTES || db.value("PRAGMA page_count")! * PAGE_BYTES <= size) return false;
  // The pages beyond the end may be new ones, which are still in the log.
  db.run("PRAGMA shrink_memory");
  return db.value<string>("PRAGMA quick_check(1)") !== "ok";
}

export interface HistoryOptions extends ConnectionOptions, Upgrading {
  keys: HistoryKeys;
}

/** Connects to the encrypted file at `path` with whichever of the user's keys is its own. */
function unlock(path: string, { keys, ...options }: HistoryOptions): Database {
  let db: Database | undefined;
  keys.unlock((key) => {
    try {
      db ??= new Database(path, { ...options, key });
      return true;
    } catch (error) {
      if (isWrongKey(error, path, key)) return false;
      throw error;
    }
  });
  return db!;
}

/** Whether `key` is the key of the history in `home`, or undefined if that is missing or not encrypted. */
export function opensHistory(home: string, key: Uint8Array): boolean | undefined {
  const path = historyPath(home);
  const head = ifExists(() => headOf(path));
  return head && kindOf(head) === "encrypted" ? isKeyOf(path, key) : undefined;
}

export class OpenHistory {
  /** Those that have a file open. */
  static readonly #all = new Set<OpenHistory>();
  #open?: { db: Database; handle?: Deno.FsFile; file?: Deno.FileInfo; checkedSize?: number };

  constructor(readonly home: string, readonly options: HistoryOptions) {}

  /** Runs `work` on the database, and turns the faults of SQLite and of the disk into StoreErrors. */
  use<T>(work: (db: Database) => T, { create = false } = {}): T {
    try {
      return work(this.#database(create));
    } catch (error) {
      throw explain(error, historyPath(this.home));
    }
  }

  /** The database as it is now. If there is none, and `create` is false, it is an empty one in memory. */
  #database(create: boolean): Database {
    const path = historyPath(this.home);
    const look = (): Deno.FileInfo | undefined => this.#open?.handle?.statSync() ?? ifExists(() => Deno.statSync(path));
    let file = look();
    if (this.#open && this.#open.file?.ino !== file?.ino) this.close();
    if (!file && create) {
      this.close();
      createHistoryFile(this.home, this.options.keys);
      file = look();
    }
    if (file && !this.#open && this.#kindOf(file) === "plain") {
      upgrade(this.home, this.options.keys, this.options);
      file = look();
    }
    // SQLite would take an empty file for a new one, and read the rest of a page that is cut short as zeros.
    if (file && (file.size === 0 || file.size % PAGE_BYTES !== 0)) throw damagedFile(path);
    this.#open ??= { db: file ? this.#connect(file) : new Database(IN_MEMORY, { mode: "new" }) };
    this.#open.file = file;
    if (file && KEEPS_HANDLE) this.#open.handle ??= Deno.openSync(path);
    return this.#open.db;
  }

  #kindOf(file: Deno.FileInfo): ReturnType<typeof kindOf> {
    // Reading the file here would end the locks of another connection of this process.
    const isOpen = OpenHistory.#all.values().some((other) => other.#open?.file?.ino === file.ino);
    return isOpen ? "encrypted" : kindOf(headOf(historyPath(this.home)));
  }

  #connect(file: Deno.FileInfo): Database {
    const path = historyPath(this.home);
    if (this.#kindOf(file) !== "encrypted") throw damagedFile(path);
    protectHistoryFiles(this.home);
    const db = unlock(path, this.options);
    try {
      if (db.value("SELECT plain_files FROM state")) takeInPlainFiles(this.home, db, this.options.keys);
    } catch {
      // That must not keep the history shut. The hourly upkeep tries again, and reports what is wrong.
    }
    OpenHistory.#all.add(this);
    return db;
  }

  /** Throws a StoreError if the file has been cut short. It is looked through only at first and when it has shrunk. */
  check(): void {
    this.use((db) => {
      const { file, checkedSize = Infinity } = this.#open!;
      if (file && file.size < checkedSize && hasLostPages(db, file.size)) throw damagedFile(db.path);
      this.#open!.checkedSize = file?.size;
    });
  }

  close(): void {
    if (!this.#open) return;
    const { db, handle, file } = this.#open;
    handle?.close();
    this.#open = undefined;
    OpenHistory.#all.delete(this);
    try {
      // SQLite leaves the log of a file that was moved or replaced. The moved file needs it, and another must not get it.
      const path = historyPath(this.home);
      if (file && file.ino !== ifExists(() => Deno.statSync(path).ino)) db.get("PRAGMA wal_checkpoint(TRUNCATE)");
    } catch {
      // The file is no longer the history, so nothing more can be done for it.
    }
    db.close();
  }
}
