import type { Signal, WindowKey } from "../../../core/ports/observer.ts";
import { LruCache } from "../../../core/base/lru_cache.ts";
import { type BusSignal, Connection } from "../native/dbus/connection.ts";
import { BUS_FACE } from "../native/dbus/standard.ts";
import { attempt, type Task } from "../native/dbus/task.ts";
import type { DisplayWindow } from "../display/window.ts";
import { executableOf } from "../native/process.ts";
import { forgetRoles } from "./control.ts";
import { Directory, type Frame } from "./directory.ts";
import { EVENT_FACE, hearValues, moveWatch, subscribe } from "./events.ts";
import { ATSPI } from "./library.ts";
import { claimsFocus, matchFrame, namesAgree } from "./match.ts";
import { keyOf, nameOf } from "./node.ts";
import { Watch } from "./watch.ts";
import { AccessibleWindow } from "./window.ts";

const WINDOWS_REMEMBERED = 256;
/** Between two looks at whether the text has scrolled: longer once it has stood still. */
const SCROLL_CHECK_MS = { moving: 1000, still: 2000 };
/** After one move of a scroll bar, the rest go unheard for this long. */
const DEAF_MS = 400;
/** What scrolls this soon after a change of text was moved by that change, which is signalled anyway. */
const FOLLOWS_TEXT_MS = 600;
/** A sandboxed app reaches the bus through this, whose pid is not the app's. */
export const PROXY = "xdg-dbus-proxy";

const isScrolling = ({ args }: BusSignal): boolean => args[0] === "accessible-value";

const atspi = Deno.dlopen("libatspi.so.0", ATSPI).symbols;

/** A window of the display server, and the accessible one that it is. */
export interface MatchedWindow {
  key: WindowKey;
  frame: Frame;
  window: AccessibleWindow;
}

/** The accessibility bus: its apps, the windows that were matched, and the events of the one that is watched. */
export class AccessibilityBus {
  readonly directory = new Directory();
  #bound = new LruCache<MatchedWindow>(WINDOWS_REMEMBERED);
  /** The window that has claimed each frame. */
  #claims = new LruCache<WindowKey>(WINDOWS_REMEMBERED);
  #watch?: Watch;
  #scrollCheckAt = 0;
  #textChangedAt = -Infinity;
  #deaf?: { to: string; until: number };
  /** The frame that last said that it became active. */
  #activated?: string;

  private constructor(readonly connection: Connection) {}

  /** libatspi knows where to find the bus. It keeps one connection for a process, until that is closed. */
  static open(): AccessibilityBus | undefined {
    const handle = atspi.atspi_get_a11y_bus();
    if (!handle) return undefined;
    forgetRoles();
    const connection = new Connection(handle);
    if (connection.run(attempt(subscribe()))) return new AccessibilityBus(connection);
    connection.close();
  }

  get descriptor(): number {
    return this.connection.descriptor;
  }

  get connected(): boolean {
    return this.connection.connected;
  }

  /** When `takeSignals` has something to find out, though nothing has come in. */
  get due(): number {
    return Math.min(
      this.#watch?.window.mayScrollUnheard ? this.#scrollCheckAt : Infinity,
      this.#deaf?.until ?? Infinity,
    );
  }

  /** The window that `bind` or `active` gave for this key. */
  window(key: WindowKey): AccessibleWindow | undefined {
    return this.#bound.get(key)?.window;
  }

  /** The accessible window of `shown`, which is in front. `lives` tells whether another window still exists. */
  *bind(shown: DisplayWindow, lives: (key: WindowKey) => boolean): Task<MatchedWindow | undefined> {
    const known = this.#bound.get(shown.key);
    const name = known && (yield* attempt(nameOf(known.frame.node)));
    if (name && namesAgree(shown.title, name)) return known;
    const apps = yield* this.directory.apps();
    const own = apps.filter(({ pid }) => pid === shown.pid);
    const candidates = own.length ? own : apps.filter(({ pid }) => !shown.pid || executableOf(pid) === PROXY);
    const unclaimed = (yield* this.directory.framesOfAll(candidates)).filter(({ node }) => {
      const claim = this.#claims.get(keyOf(node)) ?? shown.key;
      return claim === shown.key || !lives(claim);
    });
    const frame = matchFrame(shown, unclaimed);
    if (frame && (!known || keyOf(frame.node) !== keyOf(known.frame.node))) return this.#remember(shown.key, frame);
    // A name may lag behind a title, and a hung app gives none: neither undoes a match.
    return apps.some(({ root }) => root.bus === known?.frame.node.bus) ? known : undefined;
  }

  /** The window that says it is active, for a desktop that does not tell which is in front. */
  *active(lives: (key: WindowKey) => boolean): Task<MatchedWindow | undefined> {
    const frames = (yield* this.directory.framesOfAll(yield* this.directory.apps())).filter(claimsFocus);
    const frame = frames.find(({ node }) => keyOf(node) === this.#activated) ?? frames.at(-1);
    if (!frame) return undefined;
    const key = keyOf(frame.node);
    // An XWayland window still calls itself active for a moment after it has lost the focus.
    const claim = this.#claims.get(key) ?? key;
    if (claim !== key && lives(claim)) return undefined;
    return { ...this.#bound.get(key) ?? this.#remember(key, frame), frame };
  }

  watch(window: AccessibleWindow | undefined): void {
    const before = this.#watch?.window;
    if (window === before) return;
    this.#watch = window && new Watch(window);
    if (before?.frame.bus === window?.frame.bus) return;
    this.#listenAgain();
    this.connection.run(attempt(moveWatch(before, window)));
  }

  takeSignals(ready: boolean): Signal[] {
    const { connection } = this;
    if (ready) connection.receive();
    const watch = this.#watch;
    const signals: Signal[] = [];
    const inside: BusSignal[] = [];
    for (const event of connection.takeSignals()) {
      if (event.bus === BUS_FACE) this.#registryChanged(event);
      else if (event.face === `${EVENT_FACE}Window` || event.args[0] === "active") {
        if (event.member === "Activate" || event.args[1] === 1) this.#activated = keyOf(event);
        signals.push({ type: "window" });
      } else if (event.bus === watch?.window.frame.bus) inside.push(event);
      else if (event.member === "ChildrenChanged") signals.push({ type: "window" });
    }
    if (connection.backoff.takeRecovery()) signals.push({ type: "window" }, { type: "focus" }, { type: "content" });
    return watch ? [...signals, ...this.#signalsInside(watch, inside)] : signals;
  }

  close(): void {
    this.connection.close();
  }

  /** What `events` of the watched app mean, and whether its text has scrolled without any. */
  #signalsInside(watch: Watch, events: BusSignal[]): Signal[] {
    const { connection } = this;
    const now = performance.now();
    const signals: Signal[] = [];
    if (events.some(({ member }) => member === "TextChanged")) this.#textChangedAt = now;
    const telling = now - this.#textChangedAt < FOLLOWS_TEXT_MS
      ? events.filter((event) => !isScrolling(event))
      : events;
    if (now >= (this.#deaf?.until ?? Infinity)) {
      this.#listenAgain();
      signals.push({ type: "content" });
    } else if (!this.#deaf && telling.some(isScrolling)) {
      this.#deaf = { to: watch.window.frame.bus, until: now + DEAF_MS };
      connection.run(attempt(hearValues(this.#deaf.to, false)));
    }
    if (telling.length) connection.run(watch.hear(telling));
    signals.push(...watch.takeSignals());
    // The screen is read once typing pauses, wherever it has scrolled to by then.
    if (signals.some(({ type }) => type === "edit")) this.#scrollCheckAt = now + SCROLL_CHECK_MS.still;
    if (now < this.#scrollCheckAt) return signals;
    const scrolled = connection.run(attempt(watch.window.scrolled()));
    this.#scrollCheckAt = performance.now() + SCROLL_CHECK_MS[scrolled ? "moving" : "still"];
    return scrolled ? [...signals, { type: "content" }] : signals;
  }

  #listenAgain(): void {
    if (this.#deaf) this.connection.run(attempt(hearValues(this.#deaf.to, true)));
    this.#deaf = undefined;
  }

  #remember(key: WindowKey, frame: Frame): MatchedWindow {
    const replaced = this.#bound.get(key);
    if (replaced) this.#claims.set(keyOf(replaced.frame.node), "");
    const bound = { key, frame, window: new AccessibleWindow(this.connection, frame.node, frame.toolkit, frame.pid) };
    this.#bound.set(key, bound);
    this.#claims.set(keyOf(frame.node), key);
    return bound;
  }

  /** Subscriptions end with the registry, and connecting afresh makes them again. */
  #registryChanged({ member, args: [, formerOwner] }: BusSignal): void {
    if (member === "NameOwnerChanged" && formerOwner) this.close();
  }
}
