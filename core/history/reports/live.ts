import type { Span } from "../../model.ts";
import { CHECKPOINT_MS } from "../../store/journal.ts";
import { type Table, type VisitRow, VISITS } from "../../store/visits/stretches.ts";
import type { ReadScope } from "../scope.ts";
import { clip } from "../../base/spans.ts";

/** The visit or gap that a running recorder is in the middle of, with its end moved up to now. */
export function liveRow<Row extends Span & { id: number }>(
  { db, now }: Pick<ReadScope, "db" | "now">,
  table: Table,
): Row | undefined {
  const [rows, column] = table === "visits" ? [VISITS, "live_visit"] : ["SELECT * FROM gaps", "live_gap"];
  const row = db.get<Row>(`${rows} WHERE ${table}.id = (SELECT ${column} FROM state)`);
  return row && Math.abs(now - row.until) < 2 * CHECKPOINT_MS ? { ...row, until: Math.max(now, row.until) } : undefined;
}

/** `rows`, which are those of the scope's span in order of their start, with the live one running up to now. */
export function withLive<Row extends Span & { id: number }>(
  scope: Pick<ReadScope, "db" | "now" | "span">,
  table: Table,
  rows: Row[],
): Row[] {
  const live = liveRow<Row>(scope, table);
  if (!live || live.since >= scope.span.until || live.until < scope.span.since) return rows;
  const at = rows.findLastIndex(({ id }) => id === live.id);
  return at >= 0 ? rows.with(at, live) : [...rows, live].sort((a, b) => a.since - b.since);
}

/** Makes a function that gives a visit the ends to show: up to now if it is live, and not before what was granted. */
export function asGranted(scope: ReadScope): (visit: VisitRow) => VisitRow {
  const live = liveRow(scope, "visits");
  return (visit) => {
    if (visit.id === live?.id) visit = { ...visit, until: live.until };
    return visit.since < scope.earliest ? clip(visit, { since: scope.earliest, until: Infinity }) : visit;
  };
}
