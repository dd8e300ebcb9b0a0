/**
 * Keeps what the user is looking at in place while things above it load, grow, come or go. WebKit does not do that, and
 * no browser does at the top of a page, where a new banner would push a control away from under the pointer.
 */

/** How long the effects of a click may take to show. */
const CLICK_MS = 5000;
/** The first of them may be the very row that goes. */
const ROWS_HELD = 3;

let clicked: { element: Element; until: number } | undefined;
/** What to hold, the best first, each with how far down the page it was. */
let anchors: { element: Element; offset: number }[] = [];

const offsetOf = (element: Element): number => element.getBoundingClientRect().top + scrollY;

function inView(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** While the top of the list is in view no row is held, so that new visits push the older ones down. */
function rowsToHold(): Element[] {
  const list = document.querySelector("main :is(section, .hits)");
  if (!list || list.getBoundingClientRect().top >= 0) return [];
  const rows = ["[data-row]:focus", "main :is([data-row], .row)"].flatMap((
    selector,
  ) => [...document.querySelectorAll(selector)]);
  return rows.filter(inView).slice(0, ROWS_HELD);
}

function chooseAnchors(): void {
  const recent = clicked && performance.now() < clicked.until && inView(clicked.element) ? [clicked.element] : [];
  anchors = [...recent, ...rowsToHold()].map((element) => ({ element, offset: offsetOf(element) }));
}

function hold(): void {
  const anchor = anchors.find(({ element }) => element.isConnected);
  const moved = anchor ? offsetOf(anchor.element) - anchor.offset : 0;
  if (Math.abs(moved) >= 1) scrollBy(0, moved);
  chooseAnchors();
}

/**
 * Calls `scroll`, and from then on holds what is in view and no longer what was held. All scrolling by the page goes
 * through here: otherwise what has moved since the last frame would be made up for twice, by `scroll` and by `hold`.
 */
export function moveOn(scroll: () => void): void {
  hold();
  clicked = undefined;
  scroll();
  chooseAnchors();
}

export const jumpTo = (top: number): void => moveOn(() => scrollTo(0, top));

function onClick({ detail, target }: MouseEvent): void {
  const element = target as Element;
  // The list of apps sticks to the window, so its place on the page says nothing.
  if (!detail || !element.closest("main") || element.closest("dialog, aside")) return;
  clicked = { element, until: performance.now() + CLICK_MS };
  hold();
}

export function watchLayout(): void {
  addEventListener("click", onClick, { capture: true });
  addEventListener("scroll", hold, { passive: true });
  addEventListener("resize", () => jumpTo(scrollY));
  new ResizeObserver(hold).observe(document.body);
}
