/**
 * The titles and URLs of visits. They lie one after another in slabs, each pair followed by a line break, and a visit's
 * row says where. Those that are no longer wanted are overwritten with zeros.
 */

import type { Database } from "../file/database.ts";
import { padded, usedOf } from "../file/slabs.ts";

export interface Names {
  title: string | null;
  url: string | null;
}

/** The columns `slab`, `place`, `title_bytes` and `url_bytes` of a visit. */
type NameColumns = [number | null, number | null, number | null, number | null];

/** The title and the URL, for a query that joins `names` to `visits`. */
export const NAME_COLUMNS = `CAST(substr(bytes, place + 1, title_bytes) AS TEXT) AS title,
  CAST(substr(bytes, place + 1 + ifnull(title_bytes, 0), url_bytes) AS TEXT) AS url`;

const encoder = new TextEncoder();
const lengthOf = (name: string | null): number | null => name === null ? null : encoder.encode(name).length;

/** Adds names to the last slab, or to a new one. Returns the columns for their visit. */
export function storeNames(db: Database, { title, url }: Names): NameColumns {
  if (title === null && url === null) return [null, null, null, null];
  const bytes = encoder.encode(`${title ?? ""}${url ?? ""}\n`);
  const last = db.get<{ id: number; bytes: Uint8Array }>("SELECT * FROM names ORDER BY id DESC LIMIT 1");
  const place = last ? usedOf(last.bytes) : 0;
  if (!last || place + bytes.length > last.bytes.length) {
    return [db.run("INSERT INTO names (bytes) VALUES (?)", padded(bytes)), 0, lengthOf(title), lengthOf(url)];
  }
  last.bytes.set(bytes, place);
  db.run("UPDATE names SET bytes = ? WHERE id = ?", last.bytes, last.id);
  return [last.id, place, lengthOf(title), lengthOf(url)];
}

/** Zeroes the names of `visit`, whose row must then be changed or deleted. */
export function clearNames(db: Database, visit: number): void {
  const found = db.get<{ slab: number; place: number; length: number; bytes: Uint8Array }>(
    `SELECT slab, place, ifnull(title_bytes, 0) + ifnull(url_bytes, 0) + 1 AS length, bytes
     FROM visits JOIN names ON names.id = slab WHERE visits.id = ?`,
    visit,
  );
  if (!found) return;
  const { slab, place, length, bytes } = found;
  bytes.fill(0, place, place + length);
  if (usedOf(bytes)) db.run("UPDATE names SET bytes = ? WHERE id = ?", bytes, slab);
  else db.run("DELETE FROM names WHERE id = ?", slab);
}

/** Gives `visit` other names. */
export function renameVisit(db: Database, visit: number, names: Names): void {
  if (!db.get("SELECT 1 FROM visits WHERE id = ?", visit)) return;
  clearNames(db, visit);
  const sql = "UPDATE visits SET slab = ?, place = ?, title_bytes = ?, url_bytes = ? WHERE id = ?";
  db.run(sql, ...storeNames(db, names), visit);
}
