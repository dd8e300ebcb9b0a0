/** Histories written straight into the store, with times in seconds after T0. */

import { scratch } from "./scratch.ts";
import { PAGES } from "../../core/store/blocks/parts.ts";
import { SLAB_BYTES } from "../../core/store/file/slabs.ts";
import { Database } from "../../core/store/file/database.ts";
import { historyPath } from "../../core/store/mod.ts";
import { keysOf } from "./store.ts";

export const T0 = Date.parse("2026-01-05T09:00:00Z");
export const DAY = 86_400;

export const ms = (seconds) => T0 + seconds * 1000;
export const iso = (seconds) => new Date(ms(seconds)).toISOString();
export const secondsOf = (time) => (Date.parse(time) - T0) / 1000;

export const seen = (at, text) => ({ at, kind: "content.snapshot", text });
export const typed = (at, text, reason = "idle", label = "Message") => (
  { at, kind: "text.committed", reason, text, element: { role: "text_field", label } }
);

/** A scratch data folder with its store. Its clock stands at `clock.now`, which starts an hour after T0. */
export async function stored(open = undefined) {
  const clock = { now: 3600 };
  const box = scratch({ now: () => ms(clock.now) });
  const store = open ? open(box) : await box.context.store();

  /** Adds a visit with its events. Returns the ids, the visit's first. */
  function visit(from, to, { app: name = "Editor", title = "notes", url = undefined, textless = false }, ...events) {
    const place = { app: { id: name.toLowerCase(), name }, window: url ? { title, url } : { title } };
    return store.write((writer) => {
      const id = writer.addVisit({ start: ms(from), end: ms(to), ...place, textless });
      return [id, ...events.map(({ at, ...event }) => writer.addEvent(id, { ts: ms(at), ...place, ...event }))];
    });
  }

  const gap = (from, to, reason) => store.write((writer) => writer.addGap({ start: ms(from), end: ms(to), reason }));
  const texts = () => store.events().map((event) => event.text).toArray();
  return { ...box, store, clock, visit, gap, texts };
}

/** Visits or gaps, each as "from-to what". */
export function spelled(stretches) {
  return [...stretches].map(({ start, end, reason, window }) =>
    `${secondsOf(start)}-${secondsOf(end)} ${reason ?? window.title}`
  );
}

/** A connection to the history in `home`, past the store. */
export const connectTo = (home) => new Database(historyPath(home), { key: keysOf(home).own() });

/** Runs `work` on a connection of its own to the history in `home`, past the store. */
export function withSql({ home }, work) {
  using db = connectTo(home);
  return work(db);
}

/** Keeps a read of the history in `home` open until it is closed. */
export function holdReader({ home }) {
  const db = connectTo(home);
  db.exec("BEGIN; SELECT * FROM state");
  return db;
}

/** Changes a byte in each page of text of the oldest sealed block. */
export function damageBlock(box) {
  box.store.close();
  withSql(box, (db) => {
    for (const { at } of db.all("SELECT start + length - 6 AS at FROM parts ORDER BY id LIMIT ?", PAGES)) {
      const { id, bytes } = db.get("SELECT * FROM texts ORDER BY id LIMIT 1 OFFSET ?", Math.floor(at / SLAB_BYTES));
      bytes[at % SLAB_BYTES] ^= 0xff;
      db.run("UPDATE texts SET bytes = ? WHERE id = ?", bytes, id);
    }
  });
}
