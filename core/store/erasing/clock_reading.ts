/** What retention remembers of the clock from one run to the next. */

import type { Database } from "../file/database.ts";

/** A step forward of the clock that the machine's uptime does not explain. */
export interface Jump {
  ms: number;
  /** How long the clock has kept to it. */
  heldMs: number;
}

export interface ClockReading {
  /** The time by which history aged: the clock's, less the jumps. */
  trusted: number;
  /** The milliseconds since the machine started, or null before the first reading. */
  uptime: number | null;
  /** The jumps that are not believed yet, oldest first. */
  jumps: Jump[];
}

/** The reading that was last saved. A new database has the time at which it was made. */
export function lastClockReading(db: Database): ClockReading {
  const row = db.get<{ trusted: number; uptime: number | null; jumps: string }>(
    "SELECT trusted_at AS trusted, uptime, jumps FROM state",
  )!;
  return { ...row, jumps: JSON.parse(row.jumps) };
}

/** Replaces the saved reading. */
export function saveClockReading(db: Database, { trusted, uptime, jumps }: ClockReading): void {
  db.run("UPDATE state SET trusted_at = ?, uptime = ?, jumps = ?", trusted, uptime, JSON.stringify(jumps));
}
