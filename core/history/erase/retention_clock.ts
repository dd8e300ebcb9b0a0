/**
 * The time by which history ages. A clock can be wrong and pruning cannot be undone, so each reading of the clock is
 * compared with the machine's uptime, which includes sleep and cannot be set. Whatever the clock has gained beyond that
 * is a jump, and counts only once it has held for some days. A night with the machine off looks like any other jump.
 * Each is believed in its own time, so retention lags by the last few nights and no further.
 */

import type { Context } from "../../context.ts";
import type { ClockReading, Jump, Reader } from "../../store/mod.ts";
import { DAY_MS } from "../../base/time/mod.ts";

/** A jump is believed when it has held for this long. */
const DOUBT_MS = 3 * DAY_MS;
/** A jump that outlives a restart is taken to have held for up to this much of the time that the machine was off. */
const RESTART_MS = DAY_MS;
/** Uptime comes in whole seconds, so a difference this small is no jump. */
const JITTER_MS = 2000;

/** What is left of `jumps` when the clock has gone back by `ms`. The newest are undone first. */
function undone(jumps: Jump[], ms: number): Jump[] {
  const left: Jump[] = [];
  for (const jump of jumps.toReversed()) {
    if (jump.ms > ms) left.unshift({ ...jump, ms: jump.ms - ms });
    ms = Math.max(0, ms - jump.ms);
  }
  return left;
}

const total = (jumps: Jump[]): number => jumps.reduce((sum, { ms }) => sum + ms, 0);

/** The reading that follows `last` when the clock says `now` and the machine has been up for `uptime`. */
export function nextReading(last: ClockReading, now: number, uptime: number): ClockReading {
  const restarted = last.uptime !== null && uptime < last.uptime;
  const elapsed = restarted ? uptime : uptime - (last.uptime ?? uptime);
  const gained = now - (last.trusted + total(last.jumps)) - elapsed;
  const held = elapsed + (restarted ? Math.min(Math.max(0, gained), RESTART_MS) : 0);
  const jumps = undone(last.jumps, gained < -JITTER_MS ? -gained : 0)
    .map(({ ms, heldMs }) => ({ ms, heldMs: heldMs + held }))
    .filter(({ heldMs }) => heldMs < DOUBT_MS);
  if (gained > JITTER_MS) jumps.push({ ms: gained, heldMs: 0 });
  return { trusted: now - total(jumps), uptime, jumps };
}

/** The present reading. Its `trusted` is the time to age by, and a prune saves it for the next. */
export function readClock(context: Context, reader: Reader): ClockReading {
  return nextReading(reader.lastClockReading(), Math.floor(context.now()), Math.floor(context.uptime()));
}
