/** Noting where the user is on a page, and putting them back there when the page is drawn again. */

import { dropAnchor } from "./anchor.ts";
import { lastFocused } from "./focus.ts";

/** A long list may need several requests to grow as far as the place. */
const PATIENCE_MS = 10_000;
const USER_INPUTS = ["wheel", "touchstart", "pointerdown", "keydown"];

export interface Place {
  scrollY: number;
  /** The first row in view, and how far down the window it stood. It holds even if rows have come or gone above. */
  row?: { id: string; top: number };
  /** The `nameOf` the control that had the focus. */
  focus?: string;
}

const nameOf = (control: Element): string => control.id || control.ariaLabel || control.textContent!;
const topOf = (element: Element): number => element.getBoundingClientRect().top;

export function notePlace(): Place {
  const rows = scrollY > 0 ? [...document.querySelectorAll("[data-row]")] : [];
  const row = rows.find((row) => topOf(row) >= 0 && topOf(row) < innerHeight);
  const focused = lastFocused();
  return { scrollY, row: row && { id: row.id, top: topOf(row) }, focus: focused && nameOf(focused) };
}

/** Scrolls as near to the place as the page allows so far. Returns whether that is the place itself. */
function scrollToward({ scrollY: wanted, row }: Place): boolean {
  const element = row && document.getElementById(row.id);
  const target = element ? scrollY + topOf(element) - row.top : wanted;
  dropAnchor();
  scrollTo(0, target);
  return Math.abs(scrollY - target) < 1 && Boolean(element || !row);
}

/** Returns whether the control is there yet. */
function focusOn(name: string): boolean {
  const controls = [...document.querySelectorAll<HTMLElement>("main :is(button, input, select, summary)")];
  const control = controls.find((control) => nameOf(control) === name);
  control?.focus({ preventScroll: true });
  return Boolean(control);
}

let returning = new AbortController();

/** Makes for `place` at each frame while the page loads, until it is reached or the user takes over. */
export function returnTo(place: Place): void {
  returning.abort();
  const attempt = returning = new AbortController();
  const deadline = performance.now() + PATIENCE_MS;
  for (const type of USER_INPUTS) addEventListener(type, () => attempt.abort(), { signal: attempt.signal });
  function step(): void {
    if (attempt.signal.aborted) return;
    const scrolled = scrollToward(place);
    const focused = place.focus === undefined || focusOn(place.focus);
    if (scrolled && focused || performance.now() > deadline) attempt.abort();
    else requestAnimationFrame(step);
  }
  requestAnimationFrame(step);
}

/** Goes to the top, for a page that is new. */
export function startAtTop(): void {
  returning.abort();
  dropAnchor();
  scrollTo(0, 0);
}
