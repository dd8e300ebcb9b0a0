/**
 * Giving a damaged copy its schema back.
 *
 * The schema begins in the first page, and in a backup it goes on at the very end of the file. If any of it is lost,
 * SQLite reads nothing. But the tables begin at known pages: there is one layout for a new file and one for a
 * vacuumed file, and SQLite is asked for both. A database is made whose first page lists the tables at those pages, and
 * that page is put over the first page of the copy. No page is parsed.
 */

import { ifExists, writeAll } from "../../base/files.ts";
import { SqliteConnection } from "../../base/sqlite.ts";
import { isDamage } from "../file/database.ts";
import { APPLICATION_ID, FILE_LAYOUT, FORMAT_1_SCHEMA, PAGE_BYTES, SCHEMA } from "../file/schema.ts";

const FILLER_BYTES = 1e6;

interface Table {
  name: string;
  rootpage: number;
  /** Short, so that all of them fit on one page. */
  sql: string;
}

const TABLES = `SELECT name, rootpage, format('CREATE TABLE %s(%s)', name, (
    SELECT group_concat(c.name || iif(c.pk, ' INTEGER PRIMARY KEY', '')) FROM pragma_table_info(s.name) AS c
  )) AS sql FROM sqlite_schema AS s WHERE type = 'table'`;

/** The tables that `schema` makes, in a new file and in a vacuumed one. */
function layouts(schema: string, donor: string, key?: Uint8Array): Table[][] {
  using db = openDonor(donor, key);
  return [`${FILE_LAYOUT}; PRAGMA journal_mode = MEMORY; BEGIN; ${schema}; COMMIT`, "VACUUM"].map((step) => {
    db.exec(step);
    return db.all<Table>(TABLES);
  });
}

function openDonor(path: string, key?: Uint8Array): SqliteConnection {
  Deno.writeFileSync(path, new Uint8Array(), { mode: 0o600 });
  return new SqliteConnection(path, { key, cutShort: true });
}

/** Writes a database that lists `tables`, and whose header counts at least `bytes`, since SQLite reads no further. */
function writeDonor(path: string, tables: Table[], bytes: number, key?: Uint8Array): void {
  using db = openDonor(path, key);
  db.exec(`PRAGMA page_size = ${PAGE_BYTES}; PRAGMA journal_mode = MEMORY; BEGIN;
      PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = 1; CREATE TABLE filler (zeros)`);
  for (let size = 0; size < bytes; size += FILLER_BYTES) {
    db.exec(`INSERT INTO filler VALUES (zeroblob(${Math.min(FILLER_BYTES, bytes)}))`);
  }
  db.exec("DELETE FROM sqlite_schema");
  for (const { name, rootpage, sql } of tables) {
    db.run("INSERT INTO sqlite_schema VALUES ('table', ?, ?, ?, ?)", name, name, BigInt(rootpage), sql);
  }
  db.exec("COMMIT");
}

function graft(copy: string, donor: string, tables: Table[], key?: Uint8Array): void {
  const page = new Uint8Array(PAGE_BYTES);
  writeDonor(donor, tables, Deno.statSync(copy).size, key);
  using source = Deno.openSync(donor);
  source.readSync(page);
  using target = Deno.openSync(copy, { write: true });
  writeAll(target, page);
}

/** How many of `tables` can be entered. In the wrong layout some begin at the page of an index, which SQLite refuses. */
function countFitting(copy: string, tables: Table[], key?: Uint8Array): number {
  using db = new SqliteConnection(copy, { key, cutShort: true });
  return tables.filter(({ name }) => {
    try {
      db.get(`SELECT 1 FROM ${name} WHERE rowid = 0`);
      return true;
    } catch (error) {
      if (isDamage(error)) return false;
      throw error;
    }
  }).length;
}

/** Gives `copy` the schema that fits it best. Returns false if it has no table at all. */
export function graftSchema(copy: string, key?: Uint8Array): boolean {
  // The attempt to open the copy has folded its log in, where that was possible. What is left would hide the new page.
  ifExists(() => Deno.removeSync(`${copy}-wal`));
  const donor = `${copy}-schema`;
  using stack = new DisposableStack();
  stack.defer(() => ifExists(() => Deno.removeSync(donor)));
  // The share counts, since the larger schema can enter as many tables of a smaller one's file.
  let best: { tables?: Table[]; share: number } = { share: 0 };
  for (const schema of key ? [SCHEMA] : [FORMAT_1_SCHEMA, SCHEMA]) {
    for (const tables of layouts(schema, donor, key)) {
      graft(copy, donor, tables, key);
      const share = countFitting(copy, tables, key) / tables.length;
      if (share > best.share) best = { tables, share };
    }
  }
  if (best.tables) graft(copy, donor, best.tables, key);
  return best.tables !== undefined;
}
