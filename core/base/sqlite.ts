/** The one place where SQLite connections are opened, so that none of them writes outside the data folder. */

import { DatabaseSync, type SQLInputValue, type StatementSync } from "node:sqlite";
import { makePrivateFolder } from "./home.ts";

export const IN_MEMORY = ":memory:";

export type SqlValue = SQLInputValue;

/** A connection with its prepared statements. */
export class SqliteConnection {
  readonly #sqlite: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  /**
   * SQLite puts VACUUM's copy of the database, large sorts and statement journals in temporary files. They go to
   * `folder`, which is a setting of the whole process, and have no name, so a crash leaves none behind. A file that is
   * `cutShort` may be shorter than its header says, and only its missing pages are then unreadable.
   */
  constructor(readonly path: string, { folder = path.replace(/[\\/][^\\/]*$/, ""), cutShort = false } = {}) {
    // Its defensive mode would ignore writable_schema, which is what makes SQLite overlook the length.
    this.#sqlite = new DatabaseSync(path, { defensive: !cutShort } as object);
    try {
      if (path === IN_MEMORY) this.exec("PRAGMA temp_store = MEMORY");
      else this.exec(`PRAGMA temp_store_directory = '${folder.replaceAll("'", "''")}'`);
      if (cutShort) this.exec("PRAGMA writable_schema = ON");
    } catch (error) {
      this.close();
      throw error;
    }
  }

  get inTransaction(): boolean {
    return this.#sqlite.isTransaction;
  }

  #prepared(sql: string): StatementSync {
    if (!this.#statements.has(sql)) this.#statements.set(sql, this.#sqlite.prepare(sql));
    return this.#statements.get(sql)!;
  }

  /** Runs any number of statements that take no values. */
  exec(sql: string): void {
    this.#sqlite.exec(sql);
  }

  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    return this.#prepared(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    return this.#prepared(sql).all(...values) as Row[];
  }

  /** Like `all`, but it holds one row at a time. */
  each<Row>(sql: string, ...values: SqlValue[]): Iterable<Row> {
    return this.#sqlite.prepare(sql).iterate(...values) as Iterable<Row>;
  }

  /** The first column of the first row, unless there is none or it is NULL. */
  value<Value = number>(sql: string, ...values: SqlValue[]): Value | undefined {
    return Object.values(this.get<Record<string, Value>>(sql, ...values) ?? {})[0] ?? undefined;
  }

  /** Returns the id of the row that was last inserted. */
  run(sql: string, ...values: SqlValue[]): number {
    return Number(this.#prepared(sql).run(...values).lastInsertRowid);
  }

  close(): void {
    this.#sqlite.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }
}

/** A database for sorting more than fits in memory. It lies in a file without a name in the data folder `home`. */
export function openScratchDatabase(home: string, schema: string): SqliteConnection {
  makePrivateFolder(home);
  // SQLite makes the file only once its cache is full, and so after the folder has been set.
  const db = new SqliteConnection("", { folder: home });
  db.exec(`PRAGMA journal_mode = OFF; PRAGMA cache_size = -8000; ${schema}; BEGIN`);
  return db;
}
