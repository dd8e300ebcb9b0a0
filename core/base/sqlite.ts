/** The one place where SQLite connections are opened. None of them writes a temporary file, which would be plain. */

import { join } from "node:path";
import { ifExists } from "./files.ts";
import { makePrivateFolder } from "./home.ts";
import { type NativeDatabase, type NativeStatement, openNative } from "./sqlite_addon.ts";

export const IN_MEMORY = ":memory:";
/** How the names of scratch databases begin. */
export const SCRATCH_PREFIX = "scratch-";
const KEY_BYTES = 32;

export type SqlValue = null | number | bigint | string | Uint8Array;

export interface SqliteOptions {
  /** The raw key with which every page is encrypted and authenticated. Without it the file is plain. */
  key?: Uint8Array;
  /** The 16 bytes that a new encrypted file begins with. They are random if not given. */
  salt?: Uint8Array;
  /** How long to wait for another writer. */
  busyMs?: number;
  /** The file may be shorter than its header says. Only its missing pages are then unreadable. */
  cutShort?: boolean;
}

/** The library takes the values of `?1`, `?2` and so on in an object. */
function bound(sql: string, values: SqlValue[]): unknown[] {
  return sql.includes("?1") ? [{ ...[null, ...values] }] : values;
}

/** A connection with its prepared statements. */
export class SqliteConnection {
  readonly key?: Uint8Array;
  readonly #native: NativeDatabase;
  readonly #statements = new Map<string, NativeStatement>();
  readonly #iterators: Iterator<unknown>[] = [];

  constructor(readonly path: string, { key, salt, busyMs = 0, cutShort }: SqliteOptions = {}) {
    this.key = key;
    this.#native = openNative(path, busyMs);
    // In its safe mode the library would ignore writable_schema and journal_mode = OFF.
    this.#native.unsafeMode(true);
    try {
      if (key) this.exec(`PRAGMA cipher = 'aegis'; PRAGMA key = 'raw:${key.toHex()}${salt?.toHex() ?? ""}'`);
      this.exec(`PRAGMA temp_store = MEMORY; PRAGMA writable_schema = ${cutShort ? "ON" : "OFF"}`);
    } catch (error) {
      this.#native.close();
      throw error;
    }
  }

  get inTransaction(): boolean {
    return this.#native.inTransaction;
  }

  #prepared(sql: string): NativeStatement {
    if (!this.#statements.has(sql)) this.#statements.set(sql, this.#native.prepare(sql, this, false, false));
    return this.#statements.get(sql)!;
  }

  /** Runs any number of statements that take no values. */
  exec(sql: string): void {
    this.#native.exec(sql);
  }

  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    return this.#prepared(sql).get(...bound(sql, values)) as Row | undefined;
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    return this.#prepared(sql).all(...bound(sql, values)) as Row[];
  }

  /** Like `all`, but it holds one row at a time. */
  each<Row>(sql: string, ...values: SqlValue[]): Iterable<Row> {
    const rows = this.#native.prepare(sql, this, false, false).iterate(...bound(sql, values));
    this.#iterators.push(rows);
    return rows as Iterable<Row>;
  }

  /** The first column of the first row, unless there is none or it is NULL. */
  value<Value = number>(sql: string, ...values: SqlValue[]): Value | undefined {
    return Object.values(this.get<Record<string, Value>>(sql, ...values) ?? {})[0] ?? undefined;
  }

  /** Returns the id of the row that was last inserted. */
  run(sql: string, ...values: SqlValue[]): number {
    return this.#prepared(sql).run(...bound(sql, values)).lastInsertRowid;
  }

  close(): void {
    // The library refuses to close while one of these is unfinished.
    for (const rows of this.#iterators.splice(0)) rows.return?.();
    this.#native.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }
}

/**
 * A database in the data folder `home`, for sorting more than fits in memory. Its key is in this process alone, so what
 * a crash leaves of it can never be read.
 */
export class ScratchDatabase extends SqliteConnection {
  constructor(home: string, schema: string) {
    const path = join(home, SCRATCH_PREFIX + crypto.randomUUID());
    makePrivateFolder(home);
    Deno.openSync(path, { write: true, createNew: true, mode: 0o600 }).close();
    super(path, { key: crypto.getRandomValues(new Uint8Array(KEY_BYTES)) });
    this.exec(`PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -8000; BEGIN; ${schema}`);
    // Where an open file can lose its name, a crash then leaves nothing at all.
    if (Deno.build.os !== "windows") this.#remove();
  }

  override close(): void {
    super.close();
    this.#remove();
  }

  #remove(): void {
    ifExists(() => Deno.removeSync(this.path));
  }
}
