/** Holds work to a share of one core. Work runs up a debt, which time pays off. */
export class Budget {
  #debtMs = 0;
  #at = 0;

  constructor(private readonly share: number) {}

  /** The debt at the time `at`. While work is kept waiting, up to `savingMs` is put aside for it, as a debt below zero. */
  debtAt(at: number, savingMs = 0): number {
    this.#debtMs = Math.max(-savingMs, this.#debtMs - (at - this.#at) * this.share);
    this.#at = at;
    return this.#debtMs;
  }

  spend(ms: number): void {
    this.#debtMs += ms;
  }
}
