/**
 * Giving a damaged copy its schema back.
 *
 * VACUUM puts the schema at the very end of the file, so a file that is cut short after an erase has lost it, and
 * SQLite then reads nothing. But the tables begin at known pages: there is one layout for a new file and one for a
 * vacuumed file, and SQLite is asked for both. A database is made whose first page lists the tables at those pages, and
 * that page is put over the first page of the copy. No page is parsed.
 */

import { ifExists, writeAll } from "../../base/files.ts";
import { IN_MEMORY, SqliteConnection } from "../../base/sqlite.ts";
import { isDamage } from "../file/database.ts";
import { APPLICATION_ID, FILE_LAYOUT, FIRST_FORMAT, PAGE_BYTES } from "../file/schema.ts";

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

/** The tables of the first format, which later formats leave where they are, in a new file and in a vacuumed one. */
function layouts(): Table[][] {
  using db = new SqliteConnection(IN_MEMORY);
  return [`${FILE_LAYOUT}; ${FIRST_FORMAT}`, "VACUUM"].map((step) => {
    db.exec(step);
    return db.all<Table>(TABLES);
  });
}

/** Writes a database that lists `tables`, and whose header counts at least `bytes`, since SQLite reads no further. */
function writeDonor(path: string, tables: Table[], bytes: number): void {
  using db = new SqliteConnection(path, { cutShort: true });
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

function graft(copy: string, tables: Table[]): void {
  const donor = `${copy}-schema`;
  const page = new Uint8Array(PAGE_BYTES);
  Deno.writeFileSync(donor, new Uint8Array(), { mode: 0o600 });
  try {
    writeDonor(donor, tables, Deno.statSync(copy).size);
    using source = Deno.openSync(donor);
    source.readSync(page);
  } finally {
    Deno.removeSync(donor);
  }
  using target = Deno.openSync(copy, { write: true });
  writeAll(target, page);
}

/** How many of `tables` can be entered. In the wrong layout some begin at the page of an index, which SQLite refuses. */
function countFitting(copy: string, tables: Table[]): number {
  using db = new SqliteConnection(copy, { cutShort: true });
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
export function graftSchema(copy: string): boolean {
  // The attempt to open the copy has folded its log in, where that was possible. What is left would hide the new page.
  ifExists(() => Deno.removeSync(`${copy}-wal`));
  let best: { tables?: Table[]; fitting: number } = { fitting: 0 };
  for (const tables of layouts()) {
    graft(copy, tables);
    const fitting = countFitting(copy, tables);
    if (fitting > best.fitting) best = { tables, fitting };
  }
  if (best.tables) graft(copy, best.tables);
  return best.tables !== undefined;
}
