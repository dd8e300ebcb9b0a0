import type { DatabaseSync, SQLInputValue, StatementSync } from "node:sqlite";
import type { Block } from "../blocks/block.ts";
import { openConnection, openCutShortConnection } from "./connection.ts";
import type { Draft } from "../blocks/draft.ts";
import { StoreError } from "../journal.ts";
import { formatOf, migrate } from "./schema.ts";

const BUSY_MS = 30_000;
const CACHE_KIB = 2000;
const WAL_LIMIT_BYTES = 4 * 1024 * 1024;

const BUSY = /database (table |schema )?is locked|locking protocol/;
const FULL = /disk is full|disk I\/O error|No space left|quota exceeded/i;
const REFUSED =
  /unable to open database file|readonly database|not a writable directory|Read-only file system|Permission denied/;
const DAMAGED = /malformed|not a database|unsupported file format/;

/** Whether SQLite threw `error` because the file is damaged. */
export const isDamage = (error: unknown): boolean => error instanceof Error && DAMAGED.test(error.message);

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
  /** The file may be damaged or cut short, so it is only read, in whatever format it has. */
  salvaging?: boolean;
}

/** One connection, with its prepared statements and the blocks it has read and written lately. */
export class Database {
  readonly blocks = new Map<number, Block>();
  readonly drafts = new Map<number, Draft>();
  readonly #sqlite: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  constructor(readonly path: string, { busyMs = BUSY_MS, cacheKib = CACHE_KIB, salvaging }: ConnectionOptions) {
    this.#sqlite = salvaging ? openCutShortConnection(path) : openConnection(path);
    try {
      this.#sqlite.exec(`PRAGMA busy_timeout = ${busyMs}`);
      if (!salvaging) migrate(this.#sqlite, path);
      else if (formatOf(this.#sqlite, path) === 0) throw damagedFile(path);
      this.#sqlite.exec(
        `PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; PRAGMA journal_size_limit = ${WAL_LIMIT_BYTES};
         PRAGMA cache_size = -${cacheKib}`,
      );
    } catch (error) {
      this.#sqlite.close();
      throw error;
    }
  }

  #prepared(sql: string): StatementSync {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, statement = this.#sqlite.prepare(sql));
    return statement;
  }

  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#prepared(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#prepared(sql).all(...values) as Row[];
  }

  /** The first column of the first row, unless there is none or it is NULL. */
  value<Value = number>(sql: string, ...values: SQLInputValue[]): Value | undefined {
    return Object.values(this.get<Record<string, Value>>(sql, ...values) ?? {})[0] ?? undefined;
  }

  /** Returns the id of the row that was last inserted. */
  run(sql: string, ...values: SQLInputValue[]): number {
    return Number(this.#prepared(sql).run(...values).lastInsertRowid);
  }

  /** Runs `work` in a transaction, or as part of the one that is open. */
  transaction<T>(mode: "DEFERRED" | "IMMEDIATE", work: () => T): T {
    if (this.#sqlite.isTransaction) return work();
    this.run(`BEGIN ${mode}`);
    try {
      const result = work();
      this.run("COMMIT");
      return result;
    } catch (error) {
      this.blocks.clear();
      this.drafts.clear();
      if (this.#sqlite.isTransaction) this.run("ROLLBACK");
      throw error;
    }
  }

  close(): void {
    this.#sqlite.close();
  }
}
