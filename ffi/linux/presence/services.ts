import type { Signal } from "../../../core/ports/observer.ts";
import type { BusSignal, Connection } from "../native/dbus/connection.ts";

/** How long an answer stands when no signal speaks against it. */
const FRESH_MS = 15_000;

/** The state of some services on a bus, asked for again after each of their signals. */
export abstract class Services<State> {
  #state?: State;
  #staleAt = 0;

  constructor(protected readonly connection: Connection) {}

  get descriptor(): number {
    return this.connection.descriptor;
  }

  get connected(): boolean {
    return this.connection.connected;
  }

  get state(): State {
    if (this.#state === undefined || performance.now() >= this.#staleAt) {
      this.#state = this.ask();
      this.#staleAt = performance.now() + FRESH_MS;
    }
    return this.#state;
  }

  takeSignals(ready: boolean): Signal[] {
    if (ready) this.connection.receive();
    const events = this.connection.takeSignals().filter(({ member }) => member !== "NameAcquired");
    if (events.length === 0 && !this.connection.backoff.takeRecovery()) return [];
    this.hear?.(events);
    this.#staleAt = 0;
    return [{ type: "system" }];
  }

  close(): void {
    this.connection.close();
  }

  protected abstract ask(): State;

  protected hear?(events: BusSignal[]): void;
}
