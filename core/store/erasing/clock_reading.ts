/** What retention remembers of the clock from one run to the next. */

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
