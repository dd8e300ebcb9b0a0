import { attempt } from "../../../core/ports/attempt.ts";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 8000;

/** A connection to a server. */
export interface Channel {
  readonly descriptor: number;
  readonly connected: boolean;
  close(): void;
}

/** Holds a connection, and makes it again when it has been lost. */
export class Link<Open extends Channel> {
  #channel?: Open;
  #retryAt = 0;
  #retryMs = FIRST_RETRY_MS;

  constructor(private readonly open: () => Open | undefined, private readonly longestRetryMs = LONGEST_RETRY_MS) {}

  /** The connection as it is, which may have been lost. */
  get held(): Open | undefined {
    return this.#channel;
  }

  /** A live connection, if there is one or one can be made. */
  get(): Open | undefined {
    if (this.#channel?.connected) return this.#channel;
    this.close();
    if (performance.now() < this.#retryAt) return undefined;
    this.#channel = attempt(this.open);
    this.#retryMs = this.#channel ? FIRST_RETRY_MS : Math.min(2 * this.#retryMs, this.longestRetryMs);
    this.#retryAt = performance.now() + this.#retryMs;
    return this.#channel;
  }

  close(): void {
    this.#channel?.close();
    this.#channel = undefined;
  }
}
