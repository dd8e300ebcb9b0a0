/** The first snapshot comes this long after a switch, when the window has drawn itself. */
const FIRST_MS = 400;
const INTERVAL_MS = 5000;
/** Content that has stood this long is read ahead of its turn, in case the user leaves before then. */
const QUIET_MS = 600;
/** The most reads that one interval may have ahead of its turn. */
const READS_AHEAD = 2;
/** Typing alone is read only once it has paused for this long, since a read can hold up the next key. */
const TYPING_PAUSE_MS = 1000;
/** A flickering screen is read this often, so that two reads fit into ten seconds with time to spare. */
const FLICKER_MS = 4500;

/** When one visit's screen is read, and when what was read may be stored. Times are monotonic milliseconds. */
export class SnapshotSchedule {
  /** The earliest that the next snapshot may be stored. */
  storeAt: number;
  /** The next read if nothing is heard of. */
  #pollAt: number;
  #retryMs = FIRST_MS;
  #everRead = false;
  /** The changes since the last read. `typing` means that only a field changed, whose text is kept anyway. */
  #change?: { first: number; last: number; typing: boolean };
  #readsAhead = READS_AHEAD;
  /** The next read's turn. Reads that find nothing new use up a turn too. */
  #turnAt: number;

  constructor(at: number) {
    this.storeAt = at + FIRST_MS;
    this.#turnAt = this.storeAt;
    this.#pollAt = this.storeAt;
  }

  get readAt(): number {
    if (!this.#change) return this.#pollAt;
    const { first, last, typing } = this.#change;
    if (typing) return Math.min(this.#pollAt, Math.max(this.#turnAt, last + TYPING_PAUSE_MS));
    const ahead = this.#readsAhead >= READS_AHEAD ? Infinity : last + QUIET_MS;
    return Math.min(this.#pollAt, ahead, Math.max(this.#turnAt, first + FIRST_MS));
  }

  /** Whether the screen has changed since it was last read, or has never been. */
  get behind(): boolean {
    return this.#change !== undefined || !this.#everRead;
  }

  /** Has it read by `at`, out of turn. */
  hurry(at: number): void {
    this.#pollAt = Math.min(this.#pollAt, at);
  }

  changed(at: number, typing = false): void {
    this.#change = { first: this.#change?.first ?? at, last: at, typing: typing && this.#change?.typing !== false };
  }

  /** A read was made. One that failed or found nothing is tried again, ever later, up to the safety poll. */
  read(at: number, found: boolean, pollMs: number): void {
    this.#readsAhead = at < this.#turnAt ? this.#readsAhead + 1 : 0;
    if (at >= this.#turnAt) this.#turnAt = at + INTERVAL_MS;
    this.#change = undefined;
    this.#everRead = true;
    this.#retryMs = found ? FIRST_MS : Math.min(this.#retryMs * 2, pollMs);
    this.#pollAt = at + (found ? pollMs : this.#retryMs);
  }

  /** The read that was just made found the screen flickering. It may be stored at once, and the next is at a fixed time. */
  keepPace(at: number): void {
    this.storeAt = at;
    this.#turnAt = at + FLICKER_MS;
    this.#pollAt = this.#turnAt;
    this.#readsAhead = READS_AHEAD;
  }

  stored(at: number): void {
    this.storeAt = at + INTERVAL_MS;
  }
}
