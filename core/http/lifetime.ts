/** How long the server lives: while its window is open, or while a page keeps asking. */

/** A page in a background tab asks as seldom as once a minute. */
export const UNUSED_MS = 5 * 60_000;
/** After the window closes: long enough for `open` to turn to the browser if the web view failed. */
export const LINGER_MS = 2_000;

export interface Lifetime {
  /** A signed-in request came. */
  used(): void;
  /** A browser was given the address, so pages may outlive the window. */
  shared(): void;
  windowOpened(): void;
  windowClosed(): void;
  hasWindow(): boolean;
  over(): boolean;
}

/** `now` should be a clock that stands still while the machine sleeps. */
export function createLifetime(now: () => number): Lifetime {
  let lastUse = now();
  let shared = false;
  let window: "none" | "open" | "closed" = "none";
  return {
    used() {
      lastUse = now();
    },
    shared() {
      shared = true;
    },
    windowOpened() {
      window = "open";
    },
    windowClosed() {
      window = "closed";
      lastUse = now();
    },
    hasWindow: () => window === "open",
    over: () => window !== "open" && now() - lastUse > (window === "closed" && !shared ? LINGER_MS : UNUSED_MS),
  };
}
