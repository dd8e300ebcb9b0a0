import type { Access, Observer, Signal } from "../ports/observer.ts";
import type { Moment } from "../base/clock.ts";

/** How often the system is asked when it has signalled nothing. */
const POLL_MS = 2000;

/** Whether anything can be read, and whether anybody is there. It goes by the system's own signals, never by keys. */
export class PresenceTracker {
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
    this.#countedFrom = undefined;
    this.idleSince = undefined;
    this.#pollAt = 0;
  }

  update(signals: Signal[], { wallMs, monotonicMs }: Moment, idleLimitMs: number): void {
    if (monotonicMs < this.#pollAt && !signals.some(({ type }) => type === "system" || type === "window")) return;
    this.#pollAt = monotonicMs + POLL_MS;
    this.access = this.observer.access();
    const { idleMs, locked, asleep, inhibited } = this.observer.presence();
    this.inputAt = wallMs - idleMs;
    this.halt = asleep ? "asleep" : locked ? "locked" : this.access.blocked ? "blocked" : undefined;
    // An absence starts when a long video ends, and not at the last input before it.
    if (inhibited || this.#inhibited) this.#inhibitedAt = monotonicMs;
    if (this.halt || this.#inhibitedAt === monotonicMs || this.#countedFrom === undefined) this.#countedFrom = wallMs;
    this.#inhibited = inhibited;
    const idle = !this.halt && Math.min(idleMs, monotonicMs - this.#inhibitedAt) >= idleLimitMs;
    if (!idle && this.idleSince !== undefined) this.backSince = wallMs - Math.min(idleMs, POLL_MS);
    this.idleSince = idle ? this.idleSince ?? Math.max(wallMs - idleMs, this.#countedFrom) : undefined;
  }
}
