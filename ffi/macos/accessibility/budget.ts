/** A limit on the nodes and time that one search may take, since each node is a message to another app. */
export class Budget {
  readonly #deadline: number;
  #nodes: number;
  /** Whether the search was cut short. */
  spent = false;

  constructor(readonly now: () => number, limits: { nodes: number; ms: number }) {
    this.#nodes = limits.nodes;
    this.#deadline = now() + limits.ms;
  }

  /** Counts one node, and tells whether it may be looked at. */
  readonly tick = (): boolean => {
    this.spent ||= this.#nodes-- <= 0 || this.now() > this.#deadline;
    return !this.spent;
  };
}
