const FIRST_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 60_000;

/** Keeps calls away from peers that stopped answering, for longer each time, until they answer. */
export class Backoff {
  #silent = new Map<string, { pauseMs: number; until: number; serial: number }>();
  #recovered = false;
  #now: () => number;

  constructor(now: () => number = () => performance.now()) {
    this.#now = now;
  }

  /** Whether `peer` may be called. */
  allows(peer: string): boolean {
    const silent = this.#silent.get(peer);
    return !silent || this.#now() >= silent.until;
  }

  /** Notes that `peer` let the call with this serial number time out. */
  lose(peer: string, serial: number): void {
    const last = this.#silent.get(peer);
    const again = last && this.#now() < last.until + LONGEST_PAUSE_MS;
    const pauseMs = again ? Math.min(2 * last.pauseMs, LONGEST_PAUSE_MS) : FIRST_PAUSE_MS;
    this.#silent.set(peer, { pauseMs, until: this.#now() + pauseMs, serial });
  }

  /** Notes that a call has been answered after all. The bus itself answers for a peer that has left. */
  hearLate(serial: number): void {
    for (const [peer, silent] of this.#silent) {
      if (silent.serial !== serial) continue;
      this.#silent.delete(peer);
      this.#recovered = true;
    }
  }

  /** Whether any peer has come back since the last call. */
  takeRecovery(): boolean {
    const recovered = this.#recovered;
    this.#recovered = false;
    return recovered;
  }
}
