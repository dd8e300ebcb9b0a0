/** The stretch of time that the timeline shows, and how it is cut into bars. Days are local days. */

import type { Span } from "../../core/model.ts";
import { HOUR_MS, midnight, MINUTE_MS } from "../format.ts";

export const ZOOMS = {
  hour: { label: "1 hour", name: "Last hour", length: HOUR_MS, bar: MINUTE_MS },
  hours: { label: "6 hours", name: "Last 6 hours", length: 6 * HOUR_MS, bar: 5 * MINUTE_MS },
  day: { label: "Day", name: "Today", days: 1, bar: 20 * MINUTE_MS },
  week: { label: "7 days", name: "Last 7 days", days: 7, bar: 3 * HOUR_MS },
  month: { label: "30 days", name: "Last 30 days", days: 30, bar: 24 * HOUR_MS },
} as const;
export type Zoom = keyof typeof ZOOMS;

/** The range whose last bar, or last day, holds the instant `at`. */
export function rangeAt(zoom: Zoom, at: number): Span {
  const scale = ZOOMS[zoom];
  const until = "days" in scale ? midnight(at, 1) : (Math.floor(at / scale.bar) + 1) * scale.bar;
  const since = "days" in scale ? midnight(at, 1 - scale.days) : until - scale.length;
  return { since, until };
}

/** `range` as runs of equal bars. A day on which the clocks change is a run of its own, so bars keep to midnight. */
export function barsOf(zoom: Zoom, range: Span): (Span & { bars: number })[] {
  const scale = ZOOMS[zoom];
  const runs: (Span & { bars: number; length: number })[] = [];
  for (let since = range.since; since < range.until;) {
    const until = "days" in scale ? midnight(since, 1) : range.until;
    const last = runs.at(-1);
    const length = until - since;
    const bars = Math.round(length / scale.bar);
    if (last?.length === length) Object.assign(last, { until, bars: last.bars + bars });
    else runs.push({ since, until, bars, length });
    since = until;
  }
  return runs;
}

/** The `at` of the range just before or after, or undefined when that range reaches the present. */
export function step(zoom: Zoom, at: number, direction: -1 | 1, now: number): number | undefined {
  const scale = ZOOMS[zoom];
  const next = "days" in scale ? midnight(at, direction * scale.days + 1) - 1 : at + direction * scale.length;
  return rangeAt(zoom, next).until > now ? undefined : next;
}

/** The `at` of the range that ends with `selection`, or undefined when that range reaches the present. */
export function around(zoom: Zoom, selection: Span, now: number): number | undefined {
  const last = selection.until - 1;
  return rangeAt(zoom, last).until > now ? undefined : last;
}

/** What a click on `bar` selects: the bar, nothing if it was all that was selected, or with `extend` both. */
export function select(selection: Span | undefined, bar: Span, extend: boolean): Span | undefined {
  if (!selection) return bar;
  if (extend) return { since: Math.min(selection.since, bar.since), until: Math.max(selection.until, bar.until) };
  return selection.since === bar.since && selection.until === bar.until ? undefined : bar;
}
