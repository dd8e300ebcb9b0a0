import {
  type Access,
  type Area,
  type Control,
  type Excerpt,
  type FrontWindow,
  type Observer,
  type PageFacts,
  type Presence,
  ReadError,
  type ReadFilter,
  type RunningApp,
  type Signal,
  type WindowKey,
} from "../../../core/ports/observer.ts";
import { hasFirefoxProfile, profileAmong, profileMarks } from "../../shared/firefox_profile.ts";
import { NO_TEXT } from "../../shared/text.ts";
import { kCGAnyInputEventType } from "../native/constants.ts";
import { Cf } from "../native/core_foundation.ts";
import { openFilesOf } from "../native/open_files.ts";
import { openServices, type Services } from "../native/services.ts";
import { load, type Ref } from "../native/symbols.ts";
import type { NativeSystem } from "../native/system.ts";
import { runningApps } from "./apps.ts";
import { Backoff } from "./backoff.ts";
import { readFocus, type WindowReading } from "./controls.ts";
import { findFront, type Front } from "./front.ts";
import { ElementKeys } from "./keys.ts";
import { isField, readNode } from "./node.ts";
import { readPage, readPageArea, renamed } from "./page.ts";
import { blockage } from "./permission.ts";
import { Poller } from "./poller.ts";
import { Power } from "./power.ts";
import { readSelection } from "./selection.ts";
import { type Notice, signalsOf, turnRunLoop, withoutRepeats } from "./signals.ts";
import { Subscription } from "./subscription.ts";
import { fieldText, terminalText } from "./text.ts";
import { Waker } from "./wake.ts";
import { Walk } from "./walk.ts";

/** The focused control and the one before it, whose last value is read after the focus has left. */
const HELD_CONTROLS = 2;
/** Searching a window for a web document takes many messages, so having found none holds for this long. */
const PAGELESS_MS = 2000;

/** The Observer for macOS. It is used from one thread, which need not be the main one. */
export class MacObserver implements Observer {
  readonly #cf: Cf;
  readonly #services: Services;
  readonly #keys: ElementKeys;
  readonly #backoff: Backoff;
  readonly #waker: Waker;
  readonly #power: Power;
  readonly #poller: Poller;
  readonly #subscription: Subscription;
  readonly #secureInput: () => boolean;
  readonly #held = new Map<string, { element: Ref; pid: number }>();
  readonly #notices: Notice[] = [];
  #powerChanged = false;
  #front?: Front;
  #pageless?: { window: WindowKey; facts: PageFacts; until: number };
  #watched: WindowKey | null = null;
  #subscribed = false;

  constructor(system: NativeSystem) {
    const cf = new Cf(system);
    this.#cf = cf;
    this.#services = openServices(system, cf);
    const { ax } = this.#services;
    const carbon = load(system, "Carbon");
    this.#secureInput = () => carbon.IsSecureEventInputEnabled() !== 0;
    this.#keys = new ElementKeys(cf);
    this.#backoff = new Backoff(system.now);
    this.#waker = new Waker(ax, system.now);
    this.#power = new Power(system, cf);
    this.#poller = new Poller(this.#services);
    this.#subscription = new Subscription(ax, (name, element) => {
      this.#notices.push({ name, element: cf.c.CFRetain(element) });
    });
  }

  wait(timeoutMs: number): Signal[] {
    return this.#cf.scope(() => {
      this.#power.listen(() => this.#powerChanged = true);
      turnRunLoop(this.#services, timeoutMs);
      const notices = this.#notices.splice(0);
      for (const { element } of notices) this.#cf.own(element);
      const front = this.#front;
      const watched = this.#isWatched();
      const watching = { front, watched, held: this.#held, keys: this.#keys, backoff: this.#backoff };
      const signals = signalsOf(this.#services, notices, watching);
      if (this.#powerChanged) signals.push({ type: "system" });
      this.#powerChanged = false;
      const unsettled = (since: number): boolean =>
        front !== undefined && (!this.#subscribed || this.#waker.busySince(since));
      signals.push(...this.#poller.poll(watched, unsettled));
      if (signals.some(({ type }) => type === "window")) this.#pageless = undefined;
      return withoutRepeats(signals);
    });
  }

  watch(window: WindowKey | null): void {
    this.#watched = window;
    this.#cf.scope(() => this.#subscribe());
  }

  access(): Access {
    const blocked = this.#cf.scope(() => blockage(this.#services));
    return { session: "macos", ...(blocked && { blocked }) };
  }

  presence(): Presence {
    const { server } = this.#services;
    return this.#cf.scope(() => ({
      idleMs: server.msSince(kCGAnyInputEventType),
      locked: server.session()?.locked ?? true,
      inhibited: this.#power.inhibited(),
      asleep: this.#power.asleep,
    }));
  }

  front(): FrontWindow | null {
    return this.#cf.scope(() => {
      this.#setFront(findFront(this.#services, this.#backoff, this.#front?.window));
      this.#subscribe();
      return this.#front?.window ?? null;
    });
  }

  page(window: WindowKey, { marks }: { marks: boolean }): PageFacts {
    return this.#read(window, (reading) => {
      const known = this.#pageless;
      const now = reading.now();
      if (!marks && known?.window === window && now < known.until) return renamed(reading, known.facts);
      const facts = readPage(reading, marks);
      if (marks && hasFirefoxProfile(this.#front!.window)) {
        const profile = profileAmong(openFilesOf(this.#services.system, reading.pid));
        facts.marks.push(...profileMarks(profile));
      }
      this.#pageless = marks || facts.document ? undefined : { window, facts, until: now + PAGELESS_MS };
      this.#waker.saw(reading.pid, facts.document !== undefined);
      return facts;
    });
  }

  pageArea(window: WindowKey): Area | null {
    return this.#read(window, readPageArea);
  }

  focus(window: WindowKey): Control | null {
    return this.#read(window, (reading) => {
      const focus = readFocus(reading);
      if (!focus) return null;
      const { key } = focus.control;
      this.#letGo(key);
      this.#held.set(key, { element: this.#cf.c.CFRetain(focus.node.element), pid: reading.pid });
      if (this.#held.size > HELD_CONTROLS) this.#letGo(this.#held.keys().next().value!);
      return focus.control;
    });
  }

  value(control: Control, maxChars: number): Excerpt {
    const held = this.#held.get(control.key);
    if (!held) throw new ReadError("The control has not had the focus lately.");
    const { ax } = this.#services;
    return this.#cf.scope(() =>
      this.#backoff.attempt(held.pid, () => {
        const node = readNode(ax, held.element);
        if (node.secure) throw new ReadError("A secure field has no value to read.");
        if (!isField(node)) return NO_TEXT;
        return (control.role === "terminal" ? terminalText : fieldText)(ax, held.element, maxChars);
      })
    );
  }

  selection(window: WindowKey, filter: ReadFilter, maxChars: number): Excerpt | null {
    return this.#read(window, (reading) => readSelection(reading, filter, maxChars));
  }

  visible(window: WindowKey, filter: ReadFilter, maxChars: number): Excerpt {
    return this.#read(window, (reading) => new Walk(reading, filter, maxChars).run());
  }

  apps(): RunningApp[] {
    return this.#cf.scope(() => runningApps(this.#services));
  }

  monitors(): number {
    return this.#services.server.monitors();
  }

  close(): void {
    this.#cf.scope(() => {
      this.#subscription.close();
      this.#power.close();
      this.#setFront(undefined);
      for (const key of this.#held.keys()) this.#letGo(key);
      this.#keys.close();
    });
    this.#cf.close();
  }

  #read<T>(key: WindowKey, read: (reading: WindowReading) => T): T {
    const front = this.#front;
    if (front?.window.key !== key || !front.element) throw new ReadError("The window is not the readable front one.");
    const { element: window, window: { pid, app } } = front;
    const { ax, system: { now } } = this.#services;
    return this.#cf.scope(() =>
      this.#backoff.attempt(pid, () => {
        this.#waker.wake(pid);
        return read({ ax, keys: this.#keys, pid, appId: app.id, window, secureInput: this.#secureInput, now });
      })
    );
  }

  #isWatched(): boolean {
    return this.#watched === this.#front?.window.key;
  }

  #subscribe(): void {
    const front = this.#front;
    this.#subscribed = false;
    if (!front?.element) return this.#subscription.drop();
    this.#backoff.maybe(front.window.pid, () => {
      this.#subscription.follow(front.window.pid, this.#isWatched());
      this.#subscribed = true;
    });
  }

  #setFront(front: Front | undefined): void {
    if (front?.element) this.#cf.c.CFRetain(front.element);
    if (this.#front?.element) this.#cf.c.CFRelease(this.#front.element);
    this.#front = front;
  }

  #letGo(key: string): void {
    const held = this.#held.get(key);
    if (held) this.#cf.c.CFRelease(held.element);
    this.#held.delete(key);
  }
}
