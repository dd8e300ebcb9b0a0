/**
 * A long history made quickly, by copying the rows of a short one to earlier dates. The copies take the room and fill the
 * indexes as real days would, but their events still name the original visits. So only the original days may be read.
 */

import { DAY_MS } from "../../core/base/time/mod.ts";
import { PAGES } from "../../core/store/blocks/parts.ts";
import { SLABS_PER_BLOCK } from "../../core/store/file/slabs.ts";

/** How many ids a block has in each of its tables, in format 1 and in format 2. */
const IDS_PER_BLOCK = {
  1: { parts: PAGES + 2, filters: 4096 },
  2: { parts: PAGES + 2, texts: SLABS_PER_BLOCK, filters: SLABS_PER_BLOCK, lexicons: SLABS_PER_BLOCK },
};

/** For each table, how far the columns of one copy lie from those of the last. The first column is its key. */
function stepsOf(db, format, days) {
  const highest = (table) => db.value(`SELECT max(id) FROM ${table}`);
  const id = db.value("SELECT last_id FROM state");
  const block = highest("blocks");
  const time = { since: -days * DAY_MS, until: -days * DAY_MS };
  const slab = format === 2 && highest("names");
  return {
    visits: { id, ...time, ...slab && { slab } },
    ...slab && { names: { id: slab } },
    gaps: { id: highest("gaps"), ...time },
    covered: time,
    blocks: { id: block, ...time, first_id: id, last_id: id, first_visit: id, last_visit: id },
    ...Object.fromEntries(Object.entries(IDS_PER_BLOCK[format]).map(([table, ids]) => [table, { id: block * ids }])),
  };
}

/** Makes the history of `db`, which spans at most `days`, `times` as long. */
export function repeatHistory(db, days, times) {
  const copies = Object.entries(stepsOf(db, db.value("PRAGMA user_version"), days)).map(([table, steps]) => {
    const [key] = Object.keys(steps);
    const { first, last } = db.get(`SELECT min(${key}) AS first, max(${key}) AS last FROM ${table}`);
    const columns = db.all(`PRAGMA table_info(${table})`)
      .map(({ name }) => name in steps ? `${name} + CAST(?1 AS INTEGER) * ${steps[name]}` : name);
    const sealed = table === "blocks" ? "AND shards NOT NULL" : "";
    return `INSERT INTO ${table} SELECT ${columns} FROM ${table} WHERE ${key} BETWEEN ${first} AND ${last} ${sealed}`;
  });
  for (let copy = 1; copy < times; copy++) {
    db.exec("BEGIN");
    for (const sql of copies) db.run(sql, copy);
    db.exec("COMMIT");
  }
  db.run("UPDATE state SET last_id = last_id * ?", times);
  db.get("PRAGMA wal_checkpoint(TRUNCATE)");
}
