import { AxError, hasCode } from "../native/ax.ts";
import { kAXErrorCannotComplete } from "../native/constants.ts";

const FIRST_REST_MS = 1000;
const LONGEST_REST_MS = 16_000;
const FORGIVEN_AFTER_MS = 30_000;

/** Leaves an app that did not answer alone for a while, so that its time-outs do not add up. */
export class Backoff {
  readonly #resting = new Map<number, { until: number; ms: number }>();

  constructor(readonly now: () => number) {}

  /** Runs `read`, or throws as a time-out would if the app is being left alone. */
  attempt<T>(pid: number, read: () => T): T {
    for (const [other, { until }] of this.#resting) {
      if (this.now() > until + FORGIVEN_AFTER_MS) this.#resting.delete(other);
    }
    const rest = this.#resting.get(pid);
    if (rest && this.now() < rest.until) throw new AxError(kAXErrorCannotComplete);
    try {
      return read();
    } catch (error) {
      if (hasCode(error, kAXErrorCannotComplete)) {
        const ms = rest ? Math.min(rest.ms * 2, LONGEST_REST_MS) : FIRST_REST_MS;
        this.#resting.set(pid, { until: this.now() + ms, ms });
      }
      throw error;
    }
  }

  /** The same, but undefined if the app cannot be read. */
  maybe<T>(pid: number, read: () => T): T | undefined {
    try {
      return this.attempt(pid, read);
    } catch (error) {
      if (error instanceof AxError) return undefined;
      throw error;
    }
  }
}
