import { SqliteConnection, type SqliteOptions } from "../../base/sqlite.ts";
import { StoreError } from "../journal.ts";
import { createSchema, formatOf, PAGE_BYTES } from "./schema.ts";

const BUSY_MS = 30_000;
const CACHE_KIB = 2000;
const WAL_LIMIT_BYTES = 4 * 1024 * 1024;

const BUSY = /database (table |schema )?is locked|locking protocol/;
const FULL = /disk is full|disk I\/O error|No space left|quota exceeded/i;
const REFUSED =
  /unable to open database file|readonly database|not a writable directory|Read-only file system|Permission denied/;
const DAMAGED = /malformed|not a database|unsupported file format/;

/** Whether `error` was thrown because the file is damaged. */
export function isDamage(error: unknown): boolean {
  if (error instanceof StoreError) return error.fault === "damaged";
  return error instanceof Error && DAMAGED.test(error.message);
}

/** The error for a database that SQLite cannot read. */
export function damagedFile(path: string): StoreError {
  const message =
    `${path} is damaged, and has been left as it is. \`daybook recover\` keeps all of it that can be read.`;
  return new StoreError("damaged", message);
}

/** The StoreError that a failure of SQLite or of the disk stands for, or else `error` itself. */
export function explain(error: unknown, path: string): unknown {
  if (!(error instanceof Error) || error instanceof StoreError) return error;
  if (BUSY.test(error.message)) {
    return new StoreError("busy", "Another daybook process is holding the history. Try again in a moment.");
  }
  if (FULL.test(error.message)) {
    return new StoreError("full", `${path} cannot be written: the disk is full or failing. Free some space on it.`);
  }
  if (REFUSED.test(error.message)) {
    return new StoreError(
      "full",
      `${path} cannot be opened. You need write access to it and its folder, even to read.`,
    );
  }
  return isDamage(error) ? damagedFile(path) : error;
}

export interface ConnectionOptions {
  /** How long to wait for another writer before throwing a StoreError. */
  busyMs?: number;
  /** How much of the file SQLite may keep in memory. */
  cacheKib?: number;
}

interface DatabaseOptions extends ConnectionOptions, Pick<SqliteOptions, "key" | "salt"> {
  /** A "new" file is empty. A file to "salvage" may be damaged, cut short or of format 1, and is only read. */
  mode?: "new" | "salvage";
}

/** A connection to a history. */
export class Database extends SqliteConnection {
  /** It has the tables of format 1. */
  readonly isFormat1: boolean;
  readonly #caches = { blocks: new Map(), drafts: new Map(), lexicons: new Map() };
  #reading = false;

  constructor(path: string, { busyMs = BUSY_MS, cacheKib = CACHE_KIB, mode, ...cipher }: DatabaseOptions = {}) {
    super(path, { ...cipher, busyMs, cutShort: mode === "salvage" });
    try {
      this.exec(`PRAGMA page_size = ${PAGE_BYTES}`);
      if (mode === "new") createSchema(this);
      else if (formatOf(this) === 0) throw damagedFile(path);
      this.isFormat1 = !this.get("SELECT 1 FROM sqlite_schema WHERE name = 'texts'");
      if (!mode) this.exec("PRAGMA journal_mode = WAL");
      this.exec(
        `PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; PRAGMA journal_size_limit = ${WAL_LIMIT_BYTES};
         PRAGMA cache_size = -${cacheKib}`,
      );
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** After a page has failed its check, the library refuses the rest of the transaction. A read goes on in a new one. */
  resumeAfterDamage(): void {
    if (!this.#reading) return;
    if (this.inTransaction) this.run("ROLLBACK");
    this.run("BEGIN DEFERRED");
  }

  /** What was read or written lately, by block id. A transaction that fails empties it. */
  cache<Value>(of: "blocks" | "drafts" | "lexicons"): Map<number, Value> {
    return this.#caches[of];
  }

  /** Runs `work` in a transaction, or as part of the one that is open. */
  transaction<T>(mode: "DEFERRED" | "IMMEDIATE", work: () => T): T {
    if (this.inTransaction) return work();
    this.run(`BEGIN ${mode}`);
    this.#reading = mode === "DEFERRED";
    try {
      const result = work();
      this.run("COMMIT");
      return result;
    } catch (error) {
      for (const cache of Object.values(this.#caches)) cache.clear();
      if (this.inTransaction) this.run("ROLLBACK");
      throw error;
    } finally {
      this.#reading = false;
    }
  }
}
