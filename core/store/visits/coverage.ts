/** The stretches that some visit or gap covers, kept merged so that the holes between them are cheap to find. */

import type { Span } from "../../model.ts";
import type { Database } from "../file/database.ts";

/** A hole shorter than this is no gap. */
export const SLIVER_MS = 2000;

/** The covered stretches that overlap or touch `span`, oldest first. */
export function coveredIn(db: Database, { since, until }: Span): Span[] {
  return db.all(
    `SELECT since, until FROM covered WHERE since <= ?2 AND until >= ?1
       AND since >= coalesce((SELECT max(since) FROM covered WHERE since <= ?1), ?1) ORDER BY since`,
    since,
    until,
  );
}

function replace(db: Database, old: Span[], spans: Span[]): void {
  for (const { since } of old) db.run("DELETE FROM covered WHERE since = ?", since);
  for (const { since, until } of spans) db.run("INSERT INTO covered VALUES (?, ?)", since, until);
}

/** Notes that a visit or gap covers `span`. */
export function cover(db: Database, { since, until }: Span): void {
  const near = coveredIn(db, { since: since - SLIVER_MS + 1, until: until + SLIVER_MS - 1 });
  const merged = {
    since: Math.min(since, near[0]?.since ?? since),
    until: Math.max(until, near.at(-1)?.until ?? until),
  };
  if (near[0]?.since !== merged.since || near[0].until !== merged.until) replace(db, near, [merged]);
}

/** Forgets that `span` is covered. */
export function uncover(db: Database, span: Span): void {
  const old = coveredIn(db, span);
  const rest = old.flatMap(({ since, until }) => [{ since, until: span.since }, { since: span.until, until }]);
  replace(db, old, rest.filter(({ since, until }) => since < until));
}
