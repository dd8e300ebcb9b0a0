/** What was not recorded: the stored gaps, and the time that nothing covers. */

import type { GapReason, Span } from "../../model.ts";
import { coveredIn, SLIVER_MS } from "../../store/visits/coverage.ts";
import { gapRows, touches } from "../../store/visits/stretches.ts";
import { liveRow, withLive } from "./live.ts";
import type { ReadScope } from "../scope.ts";
import { holesIn, share } from "../../base/spans.ts";

export interface GapSpan extends Span {
  reason: GapReason;
}

/** The gap that an erase leaves ends this long before the recorder's own goes on. */
const SEAM_MS = 1;
/** How many stored gaps are read to find the newest few. */
const READ_GAPS = 60;
/** How many stored gaps, and holes in what is covered, there are from ?1 to ?2. */
const BEFORE = `SELECT (SELECT count(*) FROM gaps WHERE ${touches("gaps")}) +
  (SELECT count(*) FROM covered WHERE since > ?1 AND since <= ?2)`;

const bySince = (a: Span, b: Span): number => a.since - b.since;

function uncovered(scope: ReadScope, range: Span): GapSpan[] {
  const { db, now } = scope;
  const first = db.value("SELECT min(since) FROM covered") ?? Infinity;
  const live = [liveRow(scope, "visits"), liveRow(scope, "gaps")].filter((row) => row !== undefined);
  // Looking a little past both ends tells a sliver from the edge of a long hole.
  const around = { since: range.since - SLIVER_MS, until: Math.min(now, range.until + SLIVER_MS) };
  return holesIn(around, [...coveredIn(db, around), ...live].sort(bySince))
    .filter(({ since, until }) => until - since >= SLIVER_MS)
    .map(({ since, until }) => ({ since, until, reason: since < first ? "off" : "stopped" }));
}

/** The gaps in the scope's span up to now, oldest first. They do not overlap, and neighbours differ in reason. */
export function gapsIn(scope: ReadScope): GapSpan[] {
  const range = { since: scope.span.since, until: Math.min(scope.span.until, scope.now) };
  const stored: GapSpan[] = withLive(scope, "gaps", gapRows(scope.db, range));
  const gaps: GapSpan[] = [];
  share(range, stored.concat(uncovered(scope, range)).sort(bySince), ({ reason }, since, until) => {
    const last = gaps.at(-1);
    if (last?.reason === reason && since - last.until <= SEAM_MS) last.until = until;
    else gaps.push({ since, until, reason });
  });
  return gaps;
}

/**
 * The newest `most` gaps in the scope's span, and how many come before them. Far back they are counted as they are
 * stored, so that an answer about all history need not read them all.
 */
export function newestGaps(scope: ReadScope, most: number): { gaps: GapSpan[]; earlier: number } {
  const { db, span } = scope;
  const sql = `SELECT since FROM gaps WHERE ${touches("gaps")} ORDER BY since DESC LIMIT 1 OFFSET ?3`;
  const edge = db.value(sql, span.since, Math.min(span.until, scope.now), READ_GAPS) ?? span.since;
  const recent = edge > span.since ? gapsIn({ ...scope, span: { ...span, since: edge } }) : [];
  // The first of those may have begun before the edge, so it is never shown.
  const gaps = recent.length > most ? recent : gapsIn(scope);
  const unread = gaps === recent ? db.value(BEFORE, span.since, edge)! : 0;
  return { gaps: gaps.slice(-most), earlier: unread + Math.max(0, gaps.length - most) };
}

/** What is left of `gap` beside the visits that an import, or a clock set back, has put into it. */
export function besideVisits({ db }: ReadScope, gap: GapSpan): GapSpan[] {
  const sql = `SELECT since, until FROM visits WHERE ${touches("visits")} AND until > since ORDER BY since`;
  const visits = db.all<Span>(sql, gap.since, gap.until);
  if (!visits.length) return [gap];
  return holesIn(gap, visits).filter(({ since, until }) => until - since >= SLIVER_MS).map((hole) => ({
    ...gap,
    ...hole,
  }));
}
