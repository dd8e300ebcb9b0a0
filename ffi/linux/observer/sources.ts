import { attempt } from "../../../core/ports/attempt.ts";
import type { Access, Presence, Signal } from "../../../core/ports/observer.ts";
import { NO_ACCESSIBILITY_BUS, NO_SESSION_BUS } from "../accessibility/switch.ts";
import { AccessibilityBus } from "../accessibility/bus.ts";
import { Display } from "../display/display.ts";
import { FolderWatch } from "../native/folder_watch.ts";
import { poll } from "../native/libc.ts";
import { type Channel, Link } from "../native/link.ts";
import { Logind } from "../presence/logind.ts";
import { SessionServices } from "../presence/session_services.ts";
import type { Problem } from "../../../core/model.ts";

export const NO_DISPLAY: Problem = {
  cause: "There is no desktop session: no X11 or Wayland display answers.",
  remedy: "Run daybook inside your desktop session.",
};

/** Inhibitors matter only once the user has been still for a while. */
const STILL_MS = 2000;
/** Nobody scrolls without input, so after this long without any, the check for it gets no wake-up of its own. */
const RESTING_MS = 10_000;
/** After this many wake-ups in a second, events are left to gather between one and the next. */
const BUSY_WAKES = 40;
const GATHER_MS = 80;
/** Typing is never left to gather, since the next change may take it off the screen. */
const TYPED_CHARS = 16;
const SECOND_MS = 1000;

const isTyping = (signal: Signal): boolean =>
  signal.type === "edit" && (signal.inserted?.length ?? Infinity) <= TYPED_CHARS;

interface Source extends Channel {
  /** `ready` says that there is something to be read from its descriptor. */
  takeSignals(ready: boolean): Signal[];
}

/** Every server that the observer listens to. One `poll` sleeps on them all, so no main loop is needed. */
export class Sources {
  readonly display: Display = new Display();
  #session = new Link(() => SessionServices.open());
  #logind = new Link(() => Logind.open());
  #accessibility = new Link(() => AccessibilityBus.open());
  #links: Link<Source>[] = [
    this.#session,
    this.#logind,
    this.display.x11,
    this.display.wayland,
    this.display.reported,
    this.#accessibility,
  ];
  #folder?: FolderWatch;
  #resting = false;
  #wakes = { since: 0, count: 0, busy: false };

  /** The accessibility bus, unless it is switched off or cannot be reached. */
  get bus(): AccessibilityBus | undefined {
    return this.#switchProblem() ? undefined : this.#accessibility.get();
  }

  wait(timeoutMs: number): Signal[] {
    const deadline = performance.now() + timeoutMs;
    const wakeAt = (): number =>
      Math.min(deadline, this.#resting ? Infinity : this.#accessibility.held?.due ?? Infinity);
    if (this.#wakes.busy) poll([], Math.min(GATHER_MS, timeoutMs));
    for (let ready = this.#poll(0);; ready = this.#poll(wakeAt() - performance.now())) {
      const signals = this.#links.flatMap((link) => this.#take(link, ready));
      if (this.#folder && ready.includes(this.#folder.descriptor)) {
        this.#folder.drain();
        signals.push({ type: "system" });
      }
      if (!signals.length && performance.now() < deadline) continue;
      if (signals.some(isTyping)) this.#wakes.busy = false;
      else this.#countWake();
      return signals;
    }
  }

  wakeOn(folder: string): boolean {
    this.#folder ??= FolderWatch.open();
    return this.#folder?.add(folder) ?? false;
  }

  access(): Access {
    const { session } = this.display;
    const blocked = session === "none"
      ? NO_DISPLAY
      : this.#switchProblem() ?? (this.bus ? undefined : NO_ACCESSIBILITY_BUS);
    return blocked ? { session, blocked } : { session };
  }

  /** The time since the last input, if anything tells it. */
  idleMs(): number | undefined {
    return attempt(() => this.display.idleMs()) ?? this.#session.get()?.idleMs();
  }

  presence(): Presence {
    const session = this.#session.get();
    const login = this.#logind.get()?.state;
    const idleMs = this.idleMs() ?? 0;
    this.#resting = idleMs >= RESTING_MS;
    return {
      idleMs,
      locked: Boolean(login?.locked || session?.state.locked || this.display.locked()),
      inhibited: Boolean(login?.inhibited || (idleMs >= STILL_MS && session?.inhibited())),
      asleep: login?.asleep ?? false,
    };
  }

  close(): void {
    for (const link of this.#links) link.close();
    this.#folder?.close();
  }

  #switchProblem(): Problem | undefined {
    const session = this.#session.get();
    return session ? session.state.problem : NO_SESSION_BUS;
  }

  #poll(timeoutMs: number): number[] {
    const channels = this.#links.flatMap(({ held }) => held?.connected ? [held.descriptor] : []);
    return poll(this.#folder ? [...channels, this.#folder.descriptor] : channels, timeoutMs);
  }

  #take(link: Link<Source>, ready: number[]): Signal[] {
    const source = link.held;
    if (!source) return [];
    const signals = attempt(() => source.takeSignals(ready.includes(source.descriptor))) ?? [{ type: "content" }];
    if (source.connected) return signals;
    link.close();
    return [...signals, { type: "system" }, { type: "window" }];
  }

  #countWake(): void {
    const wakes = this.#wakes;
    const now = performance.now();
    if (now - wakes.since >= SECOND_MS) {
      // While events are being gathered, a flood shows as a wake-up after every pause.
      const busy = wakes.busy && wakes.count >= SECOND_MS / GATHER_MS / 2;
      this.#wakes = { since: now, count: 1, busy };
      return;
    }
    wakes.count++;
    if (wakes.count > BUSY_WAKES) wakes.busy = true;
  }
}
