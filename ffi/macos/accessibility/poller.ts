import type { Signal } from "../../../core/ports/observer.ts";
import { kCGAnyInputEventType, kCGEventMouseMoved, kCGEventScrollWheel } from "../native/constants.ts";
import type { Services } from "../native/services.ts";
import { blockage } from "./permission.ts";

const POLL_MS = 1000;
/** The permission is looked at on every poll of this many. */
const PERMISSION_EVERY = 3;

/** Looks, once a second, for the changes that nothing announces to a thread without AppKit's loop. */
export class Poller {
  readonly #seen = new Map<string, unknown>();
  #polls = 0;
  #last = -Infinity;

  constructor(readonly services: Services) {}

  /** `unsettled` tells whether the front window may have become readable since a time. */
  poll(watched: boolean, unsettled: (since: number) => boolean): Signal[] {
    const { system, server } = this.services;
    const since = this.#last;
    const elapsed = system.now() - since;
    if (elapsed < POLL_MS) return [];
    this.#last = system.now();
    const lock = this.#changed("lock", server.session()?.locked);
    const grant = this.#polls++ % PERMISSION_EVERY === 0 && this.#changed("grant", blockage(this.services)?.cause);
    const order = this.#changed("order", server.order());
    if (since === -Infinity) return [];

    const again = unsettled(since);
    const signals: Signal[] = [];
    if (lock || grant) signals.push({ type: "system" });
    if (order || again) signals.push({ type: "window" });
    if (watched && (again || this.#mayHaveScrolled(elapsed))) signals.push({ type: "content" });
    return signals;
  }

  /** Browsers announce no scrolling, so it is inferred from any recent input that was not a movement of the pointer. */
  #mayHaveScrolled(elapsed: number): boolean {
    const { server } = this.services;
    // In this order, one and the same event is never younger as "any" than as a movement.
    const moved = server.msSince(kCGEventMouseMoved);
    const any = server.msSince(kCGAnyInputEventType);
    return any < elapsed && (any < moved || server.msSince(kCGEventScrollWheel) < elapsed);
  }

  #changed(what: string, value: unknown): boolean {
    const changed = this.#seen.get(what) !== value;
    this.#seen.set(what, value);
    return changed;
  }
}
