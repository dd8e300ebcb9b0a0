import type { Ax } from "../native/ax.ts";
import { CALLBACKS, NIL, type Ref } from "../native/symbols.ts";

/** The notifications that may mean another window, title or page. */
export const WINDOW_NOTIFICATIONS: readonly string[] = [
  "AXApplicationDeactivated",
  "AXFocusedWindowChanged",
  "AXMainWindowChanged",
  "AXWindowMiniaturized",
  "AXSheetCreated",
  "AXTitleChanged",
  "AXLoadComplete",
];
const CONTENT_NOTIFICATIONS = [
  "AXFocusedUIElementChanged",
  "AXValueChanged",
  "AXSelectedTextChanged",
  "AXSelectedRowsChanged",
  "AXRowCountChanged",
  "AXLayoutChanged",
  "AXLayoutComplete",
  "AXLiveRegionChanged",
];

/** The one AXObserver, which follows the app in front. It delivers on this thread's run loop. */
export class Subscription {
  readonly #callback: Deno.UnsafeCallback<typeof CALLBACKS.AXObserverCallback>;
  readonly #added = new Set<string>();
  #observer = NIL;
  #pid?: number;

  /** The element given to `deliver` lasts only for the call. */
  constructor(readonly ax: Ax, deliver: (name: string, element: Ref) => void) {
    this.#callback = new Deno.UnsafeCallback(
      CALLBACKS.AXObserverCallback,
      (_observer, element, name) => deliver(ax.cf.text(name), element),
    );
  }

  /** Listens to this app and no other. Throws if it does not answer; the next call goes on from there. */
  follow(pid: number, withContent: boolean): void {
    const { ax, ax: { cf } } = this;
    if (pid !== this.#pid) {
      this.drop();
      const out = new BigUint64Array(1);
      if (!ax.check(ax.c.AXObserverCreate(pid, this.#callback.pointer, out))) return;
      this.#observer = out[0]!;
      this.#pid = pid;
      const source = ax.c.AXObserverGetRunLoopSource(this.#observer);
      cf.c.CFRunLoopAddSource(cf.c.CFRunLoopGetCurrent(), source, cf.c.kCFRunLoopDefaultMode);
    }
    const app = ax.application(pid);
    for (const name of [...WINDOW_NOTIFICATIONS, ...CONTENT_NOTIFICATIONS]) {
      const wanted = withContent || WINDOW_NOTIFICATIONS.includes(name);
      // An app that does not support a notification is not asked for it again.
      if (wanted && !this.#added.has(name)) {
        ax.check(ax.c.AXObserverAddNotification(this.#observer, app, cf.name(name), null));
        this.#added.add(name);
      } else if (!wanted && this.#added.has(name)) {
        ax.check(ax.c.AXObserverRemoveNotification(this.#observer, app, cf.name(name)));
        this.#added.delete(name);
      }
    }
  }

  /** Stops listening. Releasing the observer ends its registrations, with no message to an app that may be hung. */
  drop(): void {
    if (this.#observer === NIL) return;
    const { c } = this.ax.cf;
    const source = this.ax.c.AXObserverGetRunLoopSource(this.#observer);
    c.CFRunLoopRemoveSource(c.CFRunLoopGetCurrent(), source, c.kCFRunLoopDefaultMode);
    c.CFRelease(this.#observer);
    this.#observer = NIL;
    this.#pid = undefined;
    this.#added.clear();
  }

  close(): void {
    this.drop();
    this.#callback.close();
  }
}
