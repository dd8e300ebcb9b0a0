import type { Access, Observer, Signal } from "../ports/observer.ts";
import type { Moment } from "../base/clock.ts";

/** How often the system is asked when it has signalled nothing. */
const POLL_MS = 2000;

/** Whether anything can be read, and whether anybody is there. It goes by the system's own signals, never by keys. */
export class Attendance {
  access?: Access;
  /** Why nothing may be read now. */
  halt?: "blocked" | "locked" | "asleep";
  /** While the user is idle, the time of their last input. */
  idleSince?: number;
  /** When the user came back from being idle. */
  backSince = 0;
  /** The time of the last input that is known of. */
  inputAt = -Infinity;
  #pollAt = 0;
  /** Idleness is never dated before this: up to then the time was a gap already, or a video was playing. */
  #countedFrom?: number;
  #inhibited = false;
  #inhibitedAt = -Infinity;

  constructor(private readonly observer: Observer) {}

  /** Time up to now is accounted for. */
  interrupt(): void {
    this.#countedFrom = this.idleSince = undefined;
    this.#pollAt = 0;
  }

  update(signals: Signal[], { now, at }: Moment, idleLimitMs: number): void {
    if (at < this.#pollAt && !signals.some(({ type }) => type === "system" || type === "window")) return;
    this.#pollAt = at + POLL_MS;
    this.access = this.observer.access();
    const { idleMs, locked, asleep, inhibited } = this.observer.presence();
    this.inputAt = now - idleMs;
    this.halt = asleep ? "asleep" : locked ? "locked" : this.access.blocked ? "blocked" : undefined;
    // An absence starts when a long video ends, and not at the last input before it.
    if (inhibited || this.#inhibited) this.#inhibitedAt = at;
    if (this.halt || this.#inhibitedAt === at || this.#countedFrom === undefined) this.#countedFrom = now;
    this.#inhibited = inhibited;
    const idle = !this.halt && Math.min(idleMs, at - this.#inhibitedAt) >= idleLimitMs;
    if (!idle && this.idleSince !== undefined) this.backSince = now - Math.min(idleMs, POLL_MS);
    this.idleSince = idle ? this.idleSince ?? Math.max(now - idleMs, this.#countedFrom) : undefined;
  }
}
