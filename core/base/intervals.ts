/** Comparing stretches of time that come from different streams. */

import { holesIn } from "./spans.ts";
import type { Span } from "../model.ts";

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
