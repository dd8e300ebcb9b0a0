/** The stretches of time that get a digest, and their names. All align to UTC. */

import { HOUR_MS, MINUTE_MS } from "../base/time/mod.ts";
import type { Span } from "../model.ts";

/** A window's digest is of the kind "15m" also when windows last 10 minutes. */
export type SlotKind = "15m" | "6h";

export interface Slot extends Span {
  /** Its path under digests/ without the ending: "2027-01-02/0915Z" or "2027-01-02/6h-0600Z". */
  id: string;
  kind: SlotKind;
}

export const BLOCK_MS = 6 * HOUR_MS;
const LONGEST_WINDOW_MS = 15 * MINUTE_MS;
/** A digest that ended longer ago than this is no context for the next. */
export const PRIOR_REACH_MS = BLOCK_MS;

const ID = /^(\d{4}-\d\d-\d\d)\/(6h-)?(\d\d)(\d\d)Z$/;

/** The slot of this length that `time` lies in. */
export function slotAt(time: number, lengthMs: number): Slot {
  const since = Math.floor(time / lengthMs) * lengthMs;
  const kind = lengthMs === BLOCK_MS ? "6h" : "15m";
  const [day, clock] = new Date(since).toISOString().split("T") as [string, string];
  const name = `${kind === "6h" ? "6h-" : ""}${clock.slice(0, "00:00".length).replace(":", "")}Z`;
  return { id: `${day}/${name}`, kind, since, until: since + lengthMs };
}

/** The slot that `id` names. A name does not say how long a window was, so it is given the longest. */
export function slotNamed(id: string): Slot | undefined {
  const [, day, block, hours, minutes] = ID.exec(id) ?? [];
  const since = Date.parse(`${day}T${hours}:${minutes}Z`);
  if (!day || Number.isNaN(since)) return undefined;
  return { id, kind: block ? "6h" : "15m", since, until: since + (block ? BLOCK_MS : LONGEST_WINDOW_MS) };
}

/** Whether two spans share any time. */
export const overlap = (a: Span, b: Span): boolean => a.since < b.until && b.since < a.until;
