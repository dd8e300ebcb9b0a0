/** What was not recorded: the stored gaps, and the time that nothing covers. */

import type { GapReason, Span } from "../../model.ts";
import { SLIVER_MS } from "../../store/mod.ts";
import type { ReadScope } from "../scope.ts";
import { holesIn, share } from "../../base/spans.ts";

export interface GapSpan extends Span {
  reason: GapReason;
}

/** The gap that an erase leaves ends this long before the recorder's own goes on. */
const SEAM_MS = 1;
/** How many stored gaps are read to find the newest few. */
const READ_GAPS = 60;

const bySince = (a: Span, b: Span): number => a.since - b.since;

function uncovered(scope: ReadScope, range: Span): GapSpan[] {
  const { reader, now } = scope;
  const first = reader.firstMoment();
  const live = [reader.visits.live(now), reader.gaps.live(now)].filter((row) => row !== undefined);
  // Looking a little past both ends tells a sliver from the edge of a long hole.
  const around = { since: range.since - SLIVER_MS, until: Math.min(now, range.until + SLIVER_MS) };
  return holesIn(around, [...reader.gaps.covered(around), ...live].sort(bySince))
    .filter(({ since, until }) => until - since >= SLIVER_MS)
    .map(({ since, until }) => ({ since, until, reason: since < first ? "off" : "stopped" }));
}

/** The gaps in the scope's span up to now, oldest first. They do not overlap, and neighbours differ in reason. */
export function gapsIn(scope: ReadScope): GapSpan[] {
  const range = { since: scope.span.since, until: Math.min(scope.span.until, scope.now) };
  const stored: GapSpan[] = scope.reader.gaps.upTo(scope.now, range);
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
  const { reader, span } = scope;
  const edge = reader.gaps.startBefore({ ...span, until: Math.min(span.until, scope.now) }, READ_GAPS) ?? span.since;
  const recent = edge > span.since ? gapsIn({ ...scope, span: { ...span, since: edge } }) : [];
  // The first of those may have begun before the edge, so it is never shown.
  const gaps = recent.length > most ? recent : gapsIn(scope);
  const unread = gaps === recent ? reader.gaps.count({ ...span, until: edge }) : 0;
  return { gaps: gaps.slice(-most), earlier: unread + Math.max(0, gaps.length - most) };
}

/** What is left of `gap` beside the visits that an import, or a clock set back, has put into it. */
export function besideVisits({ reader }: ReadScope, gap: GapSpan): GapSpan[] {
  const visits = reader.visits.times(gap).filter(({ since, until }) => until > since);
  if (!visits.length) return [gap];
  const holes = holesIn(gap, visits).filter(({ since, until }) => until - since >= SLIVER_MS);
  return holes.map((hole) => ({ ...gap, ...hole }));
}
