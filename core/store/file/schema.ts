import { UserError } from "../../base/errors.ts";
import type { SqliteConnection } from "../../base/sqlite.ts";

/** "dybk" in ASCII. */
export const APPLICATION_ID = 0x6479626b;
export const FORMAT = 2;

/** Each commit writes several whole pages, so small ones halve what a day of recording writes to disk. */
export const PAGE_BYTES = 2048;
export const FILE_LAYOUT = `PRAGMA page_size = ${PAGE_BYTES}; PRAGMA auto_vacuum = INCREMENTAL`;

/** The tables whose rows each fill a page. slabs.ts says why. */
export const SLAB_TABLES = ["texts", "filters", "lexicons", "names", "picture_texts"] as const;

/** docs/storage.md describes it. A new table goes at the end, since salvage knows the others by their places. */
export const SCHEMA = `
  CREATE TABLE state (
    last_id INTEGER NOT NULL DEFAULT 0,
    longest_visits INTEGER NOT NULL DEFAULT 0,
    longest_gaps INTEGER NOT NULL DEFAULT 0,
    live_visit INTEGER,
    live_gap INTEGER,
    erasures INTEGER NOT NULL DEFAULT 0,
    erased_since INTEGER NOT NULL DEFAULT 0,
    erased_until INTEGER NOT NULL DEFAULT 0,
    erased_by_text INTEGER NOT NULL DEFAULT 0,
    wiped INTEGER NOT NULL DEFAULT 0,
    trusted_at INTEGER NOT NULL,
    uptime INTEGER,
    jumps TEXT NOT NULL DEFAULT '[]',
    plain_files INTEGER NOT NULL DEFAULT 1
  );
  INSERT INTO state (trusted_at) VALUES (unixepoch() * 1000);
  CREATE TABLE apps (id INTEGER PRIMARY KEY, key TEXT NOT NULL, name TEXT NOT NULL, UNIQUE (key, name));
  CREATE TABLE visits (
    id INTEGER PRIMARY KEY, since INTEGER NOT NULL, until INTEGER NOT NULL, app INTEGER NOT NULL,
    textless INTEGER NOT NULL, slab INTEGER, place INTEGER, title_bytes INTEGER, url_bytes INTEGER
  );
  CREATE INDEX visits_by_time ON visits (since, until, app);
  CREATE TABLE gaps (
    id INTEGER PRIMARY KEY AUTOINCREMENT, since INTEGER NOT NULL, until INTEGER NOT NULL, reason TEXT NOT NULL
  );
  CREATE INDEX gaps_by_time ON gaps (since);
  CREATE TABLE covered (since INTEGER PRIMARY KEY, until INTEGER NOT NULL);
  CREATE TABLE blocks (
    id INTEGER PRIMARY KEY AUTOINCREMENT, since INTEGER NOT NULL, until INTEGER NOT NULL,
    first_id INTEGER NOT NULL, last_id INTEGER NOT NULL, first_visit INTEGER NOT NULL, last_visit INTEGER NOT NULL,
    events INTEGER NOT NULL, bytes INTEGER NOT NULL, shards INTEGER
  );
  CREATE INDEX open_blocks ON blocks (id) WHERE shards IS NULL;
  CREATE TABLE open_events (
    id INTEGER PRIMARY KEY, block INTEGER NOT NULL, record BLOB NOT NULL, ascii TEXT NOT NULL, wide TEXT NOT NULL
  );
  CREATE TABLE parts (id INTEGER PRIMARY KEY, size INTEGER NOT NULL, start INTEGER NOT NULL, length INTEGER NOT NULL);
  CREATE TABLE erases (id INTEGER PRIMARY KEY, request TEXT NOT NULL, removed TEXT);
  ${SLAB_TABLES.map((name) => `CREATE TABLE ${name} (id INTEGER PRIMARY KEY, bytes BLOB NOT NULL);`).join("")}
  CREATE TABLE erased_text (
    id INTEGER PRIMARY KEY AUTOINCREMENT, until INTEGER NOT NULL, key TEXT NOT NULL, phrase_length INTEGER,
    hashes BLOB NOT NULL
  );
  CREATE TABLE search_terms (id INTEGER PRIMARY KEY, ts INTEGER NOT NULL, terms TEXT NOT NULL);
`;

/** What 0.1.0 wrote, in a plain file. It is only ever read. */
export const FORMAT_1_SCHEMA = `
  CREATE TABLE state (
    last_id INTEGER NOT NULL DEFAULT 0,
    longest_visits INTEGER NOT NULL DEFAULT 0,
    longest_gaps INTEGER NOT NULL DEFAULT 0,
    live_visit INTEGER,
    live_gap INTEGER,
    erasures INTEGER NOT NULL DEFAULT 0,
    erased_since INTEGER NOT NULL DEFAULT 0,
    erased_until INTEGER NOT NULL DEFAULT 0,
    erased_by_text INTEGER NOT NULL DEFAULT 0,
    wiped INTEGER NOT NULL DEFAULT 0,
    trusted_at INTEGER NOT NULL,
    jumped_at INTEGER
  );
  INSERT INTO state (trusted_at) VALUES (unixepoch() * 1000);
  CREATE TABLE apps (id INTEGER PRIMARY KEY, key TEXT NOT NULL, name TEXT NOT NULL, UNIQUE (key, name));
  CREATE TABLE visits (
    id INTEGER PRIMARY KEY, since INTEGER NOT NULL, until INTEGER NOT NULL, app INTEGER NOT NULL,
    textless INTEGER NOT NULL, title TEXT, url TEXT
  );
  CREATE INDEX visits_by_time ON visits (since, until, app);
  CREATE TABLE gaps (
    id INTEGER PRIMARY KEY AUTOINCREMENT, since INTEGER NOT NULL, until INTEGER NOT NULL, reason TEXT NOT NULL
  );
  CREATE INDEX gaps_by_time ON gaps (since);
  CREATE TABLE covered (since INTEGER PRIMARY KEY, until INTEGER NOT NULL);
  CREATE TABLE blocks (
    id INTEGER PRIMARY KEY AUTOINCREMENT, since INTEGER NOT NULL, until INTEGER NOT NULL,
    first_id INTEGER NOT NULL, last_id INTEGER NOT NULL, first_visit INTEGER NOT NULL, last_visit INTEGER NOT NULL,
    events INTEGER NOT NULL, bytes INTEGER NOT NULL, shards INTEGER
  );
  CREATE INDEX open_blocks ON blocks (id) WHERE shards IS NULL;
  CREATE TABLE open_events (
    id INTEGER PRIMARY KEY, block INTEGER NOT NULL, record BLOB NOT NULL, ascii TEXT NOT NULL, wide TEXT NOT NULL
  );
  CREATE TABLE parts (id INTEGER PRIMARY KEY, size INTEGER NOT NULL, zstd BLOB NOT NULL);
  CREATE TABLE filters (id INTEGER PRIMARY KEY, bits BLOB NOT NULL);
  CREATE TABLE erases (id INTEGER PRIMARY KEY, request TEXT NOT NULL, removed TEXT);
`;

/** The format of the database, which is 0 if it is empty. Throws a UserError if it is newer, or is not daybook's. */
export function formatOf(db: SqliteConnection): number {
  const { format, application, tables } = db.get<Record<"format" | "application" | "tables", number>>(
    `SELECT user_version AS format, application_id AS application, (SELECT count(*) FROM sqlite_schema) AS tables
     FROM pragma_user_version, pragma_application_id`,
  )!;
  if (application !== APPLICATION_ID && tables > 0) {
    throw new UserError(`${db.path} is not a daybook history. Move it away, or name another folder in DAYBOOK_HOME.`);
  }
  if (format > FORMAT) {
    throw new UserError(
      `${db.path} was written by a newer daybook (format ${format}; this one reads up to ${FORMAT}). ` +
        "Update daybook; the file has been left as it is.",
    );
  }
  return format;
}

/** Makes an empty database a history. */
export function createSchema(db: SqliteConnection): void {
  db.exec(`${FILE_LAYOUT}; BEGIN; ${SCHEMA}
    PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${FORMAT}; COMMIT`);
}
