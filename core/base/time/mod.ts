/** Times as people type and read them. Calendar words mean the local day. */

import { UserError } from "../errors.ts";
import type { Span } from "../../model.ts";
import { dayOf } from "./calendar.ts";
import { MINUTE_MS } from "./duration.ts";
import { type ParsedTime, readTime } from "./parse.ts";

export { DAY_MS, HOUR_MS, MINUTE_MS, parseDuration, SECOND_MS } from "./duration.ts";

/**
 * The span from the start of `since` to the end of `until`, so that "yesterday" as `until` takes in all of that day.
 * They default to `defaultSince` (epoch milliseconds) and `now`. If `until` lies before the default start, the span is
 * the day that `until` names, or one of the default length that ends there.
 */
export function resolveSpan(typed: { since?: string; until?: string }, now: number, defaultSince: number): Span {
  const from = typed.since === undefined ? undefined : readTime(typed.since, now);
  const to = typed.until === undefined ? undefined : readTime(typed.until, now);
  if (!from) {
    const until = to?.end ?? now;
    if (!to || defaultSince < until) return { since: Math.min(defaultSince, until), until };
    return { since: to.start < until ? to.start : until - Math.max(0, now - defaultSince), until };
  }
  const span = { since: from.start, until: to ? endAfter(from, to, now) : now };
  if (span.since < span.until || (span.since === span.until && (!to || to.start === to.end))) return span;
  const since = localIso(span.since);
  throw new UserError(
    to
      ? `The range ends before it begins: since is ${since} and until is ${localIso(span.until)}. Swap them.`
      : `"${typed.since}" is in the future (${since}). Give an earlier time.`,
  );
}

/** "yesterday 14:00" until "15:00" is one hour, and "monday" until "friday" is one week's days. */
function endAfter(from: ParsedTime, to: ParsedTime, now: number): number {
  if (from.clock && to.on) {
    const sameDay = to.on(dayOf(from.start));
    const nextDay = to.on(dayOf(from.start, 1));
    return sameDay < from.start && nextDay <= now ? nextDay : sameDay;
  }
  return to.end <= from.start && to.next ? to.next.end : to.end;
}

/** `ms` in ISO 8601 as local time with its offset, to the second: 2027-01-02T09:00:00+01:00. */
export function localIso(ms: number): string {
  const east = -Math.round(new Date(ms).getTimezoneOffset());
  const two = (value: number): string => `${value}`.padStart(2, "0");
  const offset = `${east < 0 ? "-" : "+"}${two(Math.floor(Math.abs(east) / 60))}:${two(Math.abs(east) % 60)}`;
  return new Date(ms + east * MINUTE_MS).toISOString().replace(/\.\d+Z$/, offset);
}

/** The first moment of the local day that `ms` is in, or of the day that is `shift` days later. */
export function startOfDay(ms: number, shift = 0): number {
  return new Date(...dayOf(ms, shift)).getTime();
}
