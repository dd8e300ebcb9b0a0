import type { Signal } from "../../../core/ports/observer.ts";
import { asElement, asText } from "../native/ax.ts";
import * as K from "../native/constants.ts";
import type { Services } from "../native/services.ts";
import type { Ref } from "../native/symbols.ts";
import type { Backoff } from "./backoff.ts";
import type { Front } from "./front.ts";
import type { ElementKeys } from "./keys.ts";
import { TEXT_ROLES } from "./node.ts";
import { WINDOW_NOTIFICATIONS } from "./subscription.ts";

const SOURCE = ["AXRole", "AXWindow", "AXEditableAncestor"] as const;
/** The most notifications taken in one turn, so that a busy app cannot hold the loop. */
const MAX_DRAINED = 512;
/** The most elements asked in one turn which window they are in. The rest are taken to be in the watched one. */
const MAX_ASKED = 8;

export interface Notice {
  name: string;
  element: Ref;
}

/** Sleeps in this thread's run loop until something is delivered, then takes whatever else is waiting. */
export function turnRunLoop({ cf: { c } }: Services, timeoutMs: number): void {
  const run = (seconds: number): number => c.CFRunLoopRunInMode(c.kCFRunLoopDefaultMode, seconds, 1);
  let result = run(timeoutMs / 1000);
  // A loop with no source returns at once.
  if (result === K.kCFRunLoopRunFinished) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, timeoutMs);
  for (let taken = 1; result === K.kCFRunLoopRunHandledSource && taken < MAX_DRAINED; taken++) result = run(0);
}

/** What it takes to tell what a notification means. */
export interface Watching {
  front?: Front;
  watched: boolean;
  /** The controls that lately had the focus, by key. */
  held: ReadonlyMap<string, { element: Ref }>;
  keys: ElementKeys;
  backoff: Backoff;
}

/** The signals for an app's notifications, which come from all its windows. */
export function signalsOf({ ax, cf }: Services, notices: Notice[], watching: Watching): Signal[] {
  const { front, watched, held, keys, backoff } = watching;
  const window = front?.element;
  let asked = 0;
  return notices.flatMap(({ name, element }): Signal[] => {
    const isOtherTitle = name === "AXTitleChanged" && window !== undefined && !cf.equal(element, window);
    if (WINDOW_NOTIFICATIONS.includes(name) && !isOtherTitle) {
      return name === "AXLoadComplete" && watched ? [{ type: "window" }, { type: "content" }] : [{ type: "window" }];
    }
    if (!watched || !front || !window) return [];
    if (name === "AXFocusedUIElementChanged") return [{ type: "focus" }];
    const { pid } = front.window;
    let control = [...held].find(([, known]) => cf.equal(known.element, element))?.[0];
    if (!control && asked++ < MAX_ASKED) {
      const got = backoff.maybe(pid, () => ax.batch(element, SOURCE));
      const home = got?.AXRole === "AXWindow" ? element : asElement(got?.AXWindow);
      // For a control in a sheet, AXWindow is the window that the sheet hangs from.
      if (home && !cf.equal(home, window) && !front.window.owner) return [];
      const field = asElement(got?.AXEditableAncestor) ?? (TEXT_ROLES.has(asText(got?.AXRole)) ? element : undefined);
      if (field && name === "AXValueChanged") control = keys.of(pid, field);
    }
    if (name === "AXSelectedTextChanged") return [{ type: "selection" }];
    return [control && name === "AXValueChanged" ? { type: "edit", control } : { type: "content" }];
  });
}

/** The signals without immediate repeats. */
export function withoutRepeats(signals: Signal[]): Signal[] {
  return signals.filter((signal, index) => JSON.stringify(signal) !== JSON.stringify(signals[index - 1]));
}
