/** A process's connection to history.db, which may appear, be deleted, be replaced or be cut short while it is open. */

import { ifExists } from "../../base/files.ts";
import { type ConnectionOptions, damagedFile, Database, explain } from "./database.ts";
import { createHistoryFile, historyPath, protectHistoryFiles } from "./history_file.ts";
import { PAGE_BYTES } from "./schema.ts";

/** Looking through a larger file would take so long that the recorder would count as hung. */
const MAX_CHECKED_BYTES = 500e6;

/** Whether a file of `size` bytes lacks pages. SQLite itself notices that only on opening a file that has no log. */
function hasLostPages(db: Database, size: number): boolean {
  if (size > MAX_CHECKED_BYTES || db.value("PRAGMA page_count")! * PAGE_BYTES <= size) return false;
  // The pages beyond the end may be new ones, which are still in the log.
  db.run("PRAGMA shrink_memory");
  return db.value<string>("PRAGMA quick_check(1)") !== "ok";
}

export class OpenHistory {
  #open?: { db: Database; file?: Deno.FileInfo; checkedSize?: number };

  constructor(readonly home: string, private readonly options: ConnectionOptions) {}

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
    const look = (): Deno.FileInfo | undefined => ifExists(() => Deno.statSync(path));
    let file = look();
    if (this.#open && this.#open.file?.ino !== file?.ino) this.close();
    if (!file && create) {
      this.close();
      createHistoryFile(this.home);
      file = look();
    }
    // SQLite would take an empty file for a new one, and read the rest of a page that is cut short as zeros.
    if (file && (file.size === 0 || file.size % PAGE_BYTES !== 0)) throw damagedFile(path);
    if (!this.#open) {
      protectHistoryFiles(this.home);
      this.#open = { db: new Database(file ? path : ":memory:", this.options), file };
    }
    this.#open.file = file;
    return this.#open.db;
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
    const { db, file } = this.#open;
    this.#open = undefined;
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
