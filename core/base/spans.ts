/** Arithmetic on stretches of time. */

import type { Span } from "../model.ts";

/** The part of `span` that lies in `range`. It has no length if there is none. */
export function clip<T extends Span>(span: T, range: Span): T {
  const since = Math.max(span.since, range.since);
  return { ...span, since, until: Math.max(since, Math.min(span.until, range.until)) };
}

/** The parts of `range` that none of `spans`, which are in order of their start, covers. */
export function holesIn(range: Span, spans: Span[]): Span[] {
  const holes: Span[] = [];
  let since = range.since;
  for (const span of [...spans, { since: range.until, until: range.until }]) {
    const until = Math.min(span.since, range.until);
    if (since < until) holes.push({ since, until });
    since = Math.max(since, span.until);
  }
  return holes;
}

/**
 * Gives each moment of `range` to at most one of `spans`, which are in order of their start: to the one that began last.
 * Calls `give` for each piece, in order of time.
 */
export function share<T extends Span>(
  range: Span,
  spans: T[],
  give: (owner: T, since: number, until: number) => void,
): void {
  const begun: T[] = [];
  let at = range.since;
  const advance = (to: number): void => {
    for (let owner = begun.at(-1); owner && at < to; owner = begun.at(-1)) {
      const until = Math.min(owner.until, to);
      if (at < until) give(owner, at, at = until);
      if (owner.until <= at) begun.pop();
    }
    at = Math.max(at, to);
  };
  for (const span of spans) {
    advance(Math.min(span.since, range.until));
    begun.push(span);
  }
  advance(range.until);
}

/** The time that `spans` cover, as stretches that are in order and do not touch. */
export function merged(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const { since, until } of spans.toSorted((a, b) => a.since - b.since)) {
    const last = result.at(-1);
    if (last && since <= last.until) last.until = Math.max(last.until, until);
    else result.push({ since, until });
  }
  return result;
}

/** The parts of `span` that none of `others` takes up, oldest first. */
export function subtract(span: Span, others: Span[]): Span[] {
  return holesIn(span, others.filter(({ since, until }) => since < until).sort((a, b) => a.since - b.since));
}

/** A function that gives those of `sorted` that touch a span. The spans it is asked about must never start earlier. */
export function sweep<T extends Span>(sorted: Iterator<T>): (span: Span) => T[] {
  let held: T[] = [];
  let next = sorted.next();
  return ({ since, until }) => {
    held = held.filter((item) => item.until >= since);
    for (; !next.done && next.value.since <= until; next = sorted.next()) {
      if (next.value.until >= since) held.push(next.value);
    }
    return held.filter((item) => item.since <= until);
  };
}
