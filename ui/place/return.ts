/** Noting where the user is on a page, and putting them back there when the page is drawn again. */

import { computed, signal } from "@preact/signals";
import { jumpTo } from "./anchor.ts";
import { lastFocused } from "./focus.ts";

/** A long list may need several requests to grow as far as the place. */
const PATIENCE_MS = 10_000;
/** The keys of going back and forward, which may be pressed again before a page has loaded. */
const TRAVEL_KEYS = /^(Alt|Escape|Browser\w+)$/;

export interface Place {
  scrollY: number;
  /** A row in view, and how far down the window it stood. It holds even if rows have come or gone above. */
  row?: { id: string; top: number };
  /** The `nameOf` the control that had the focus. */
  focus?: string;
}

const sought = signal<Place | undefined>(undefined);
const giveUp = (): void => sought.value = undefined;

/** The id of the row that is being returned to. A list that draws only some of its rows must draw this one. */
export const soughtRow = computed(() => sought.value?.row?.id);

const nameOf = (control: Element): string => control.id || control.ariaLabel || control.textContent!;
const topOf = (element: Element): number => element.getBoundingClientRect().top;

/** Where the user is, or was about to be put. */
export function notePlace(): Place {
  if (sought.value) return sought.value;
  const rows = scrollY > 0 ? [...document.querySelectorAll("[data-row]")] : [];
  const inView = rows.filter((row) => topOf(row) >= 0 && topOf(row) < innerHeight);
  const focused = lastFocused();
  const row = inView.find((row) => row === focused) ?? inView[0];
  return { scrollY, row: row && { id: row.id, top: topOf(row) }, focus: focused && nameOf(focused) };
}

/** Scrolls as near to the place as the page allows so far. Returns whether that is the place itself. */
function scrollToward({ scrollY: wanted, row }: Place): boolean {
  const element = row && document.getElementById(row.id);
  const target = element ? scrollY + topOf(element) - row.top : wanted;
  jumpTo(target);
  return Math.abs(scrollY - target) < 1 && Boolean(element || !row);
}

/** Returns whether the control is there yet. */
function focusOn(name: string): boolean {
  const controls = [...document.querySelectorAll<HTMLElement>("main :is(button, input, select, summary)")];
  const control = controls.find((control) => nameOf(control) === name);
  control?.focus({ preventScroll: true });
  return Boolean(control);
}

/** Makes for `place` at each frame while the page loads, until it is reached or the user takes over. */
export function returnTo(place: Place): void {
  sought.value = place;
  const deadline = performance.now() + PATIENCE_MS;
  function step(): void {
    if (sought.value !== place) return;
    const scrolled = scrollToward(place);
    const focused = place.focus === undefined || focusOn(place.focus);
    if (scrolled && focused || performance.now() > deadline) giveUp();
    else requestAnimationFrame(step);
  }
  requestAnimationFrame(step);
}

/** Goes to the top, for a page that is new. */
export function startAtTop(): void {
  giveUp();
  jumpTo(0);
}

for (const type of ["wheel", "touchstart", "pointerdown"]) addEventListener(type, giveUp, { passive: true });
addEventListener("keydown", ({ altKey, key }) => altKey || TRAVEL_KEYS.test(key) || giveUp());
// A field can be entered with no key or click, as by a screen reader, and must then keep the focus.
addEventListener("focusin", ({ target }) => {
  const entered = target instanceof Element && target.matches("main input");
  if (entered && nameOf(target) !== sought.value?.focus) giveUp();
});
