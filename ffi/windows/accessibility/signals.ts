/** Turns WinEvents into core's signals, and fills in for the apps that send none. */

import { type Control, ReadError, type Signal } from "../../../core/ports/observer.ts";
import type { Handle } from "../native/abi.ts";
import * as C from "../native/constants.ts";
import { user32 } from "../native/libraries.ts";
import { pumpUntil } from "../native/own_window.ts";
import { classOf, descendantsOf, focusIn, pidOf, rootOf, titleOf } from "../native/window.ts";
import { isEditBox } from "./edit_box.ts";
import type { FocusReader } from "./focus.ts";
import { Input, LINGER_MS } from "./input.ts";
import { idleMs } from "./presence.ts";
import {
  CONSOLE_EVENTS,
  DESKTOP_EVENTS,
  FRONT_EVENTS,
  Hooks,
  type Meaning,
  WATCHED_EVENTS,
  type WinEvent,
} from "./win_events.ts";

const CONSOLE_WINDOW = "ConsoleWindowClass";
const ALL_PROCESSES = [0];
/** While keys are going into a control that sends no events, it is looked at this often. */
const TYPING_POLL_MS = 80;
/** A terminal that sends no events may print at any time. */
const TERMINAL_POLL_MS = 2000;

type News = Exclude<Meaning, "name">;

/**
 * XAML, WPF and Word announce typing only to UI Automation's event handlers, which are called on other threads than
 * ours. For those, the time of the last input says when to look.
 */
export class Signals implements Disposable {
  #hooks = new Hooks((event) => this.#receive(event));
  /** What has happened since the last `wait`, each kind once, in the order of its latest occurrence. */
  #news = new Set<News>();
  #watched: Handle = 0n;
  #front = "";
  /** The focused control if text can appear in it. */
  #target?: { key: string; terminal: boolean; announcedAt?: number };
  /** The focus may have moved since `#target` was found. */
  #stale = true;
  #input = new Input();
  #polledAt = 0;

  constructor(private readonly focus: FocusReader) {
    this.#hooks.set(DESKTOP_EVENTS, ALL_PROCESSES);
    this.#followFront();
    this.#news.clear();
  }

  note(news: News): void {
    if (news === "focus") this.#stale = true;
    this.#news.delete(news);
    this.#news.add(news);
  }

  watch(window: Handle): void {
    if (window !== this.#watched) {
      for (const news of ["focus", "selection", "content", "edit"] as const) this.#news.delete(news);
      this.#target = undefined;
      this.#stale = true;
    }
    this.#watched = window;
    // Store apps and WebView2 draw in child windows of other processes.
    const pids = window ? new Set([window, ...descendantsOf(window)].map(pidOf).filter(Boolean)) : [];
    this.#hooks.set(WATCHED_EVENTS, [...pids].sort());
    this.#hooks.set(CONSOLE_EVENTS, window && classOf(window) === CONSOLE_WINDOW ? ALL_PROCESSES : []);
  }

  /** Notes what has the focus in `window`, as a read has just found. */
  focusIs(window: Handle, control: Control | null): void {
    if (window !== this.#watched) return;
    this.#stale = false;
    if (!control?.editable && control?.role !== "terminal") this.#target = undefined;
    else if (control.key !== this.#target?.key) {
      this.#target = { key: control.key, terminal: control.role === "terminal" };
    }
  }

  wait(timeoutMs: number): Signal[] {
    const silent = this.#target && this.#target.announcedAt === undefined;
    const sleepMs = silent && idleMs() < LINGER_MS ? Math.min(timeoutMs, TYPING_POLL_MS) : timeoutMs;
    // A page that never stops changing must not keep core from sleeping.
    pumpUntil(() => this.#news.size > Number(this.#news.has("content")), sleepMs);
    this.#followFront();
    const announced = this.#news.has("edit");
    if (this.#watched && this.#news.has("focus")) this.watch(this.#watched);
    if (this.#watched) this.#guess(announced);
    const news = [...this.#news];
    this.#news.clear();
    return news.flatMap((type): Signal[] => {
      if (type !== "edit") return [{ type }];
      return this.#target ? [{ type, control: this.#target.key }] : [{ type: "content" }];
    });
  }

  [Symbol.dispose](): void {
    this.#hooks[Symbol.dispose]();
  }

  #receive({ meaning, window, object, child }: WinEvent): void {
    if (meaning === "window" || meaning === "system") return this.note(meaning);
    if (!window || object === C.OBJID_CARET || object === C.OBJID_CURSOR) return;
    if (
      meaning === "name" && object === C.OBJID_WINDOW && child === C.CHILDID_SELF &&
      window === user32().GetForegroundWindow()
    ) {
      return this.note("window");
    }
    if (!this.#watched || rootOf(window) !== this.#watched) return;
    const scrolled = object === C.OBJID_VSCROLL || object === C.OBJID_HSCROLL;
    const elsewhere = meaning === "edit" && (scrolled || (isEditBox(window) && window !== focusIn(this.#watched)));
    this.note(meaning === "name" || elsewhere ? "content" : meaning);
  }

  /** Comparing the front window costs its app nothing, and makes up for any event that is lost. */
  #followFront(): void {
    const window = user32().GetForegroundWindow();
    const front = `${window} ${titleOf(window)}`;
    if (front === this.#front) return;
    this.#front = front;
    this.#hooks.set(FRONT_EVENTS, [pidOf(window)].filter(Boolean));
    this.note("window");
  }

  /** Adds the news that input suggests. `announced` says that an edit has just been announced. */
  #guess(announced: boolean): void {
    const now = performance.now();
    const { pressed, pressing, ended } = this.#input.look(now);
    if (this.#stale && (announced || pressing || ended)) this.#findTarget();
    if (pressed) this.#news.add("content").add("selection");
    const target = this.#target;
    if (!target) return;
    if (announced) target.announcedAt = now;
    // An event may have been about another control, so typing that ends with none is still looked at once.
    const due = target.announcedAt === undefined
      ? pressing || ended || (target.terminal && now - this.#polledAt >= TERMINAL_POLL_MS)
      : pressing && ended && now - target.announcedAt > 2 * LINGER_MS;
    if (!due) return;
    this.#polledAt = now;
    this.#news.add("edit");
  }

  #findTarget(): void {
    try {
      this.focusIs(this.#watched, this.focus.peek(this.#watched));
    } catch (error) {
      if (!(error instanceof ReadError)) throw error;
      this.focusIs(this.#watched, null);
    }
  }
}
