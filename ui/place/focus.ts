/** Keeps the keyboard's place when the row that has the focus is deleted or drawn anew. */

/** The last control of the page itself to be focused. The header and dialogs only borrow the focus. */
let last: HTMLElement | undefined;
/** The ids of the rows that may take its place: its own, then those below it, then those above. */
let heirs: string[] = [];

/** The control of the page that has the focus, or had it last. */
export const lastFocused = (): HTMLElement | undefined => last?.isConnected ? last : undefined;

/** The rows that the arrow keys move along, and the index of the one that `element` belongs to, or -1. */
export function rowsAround(element: Element): { rows: HTMLElement[]; at: number } {
  const rows = [...document.querySelectorAll<HTMLElement>("[data-row]")];
  return { rows, at: rows.findLastIndex((row) => row.closest("li")!.contains(element)) };
}

function note({ target }: Event): void {
  const control = (target as Element).closest<HTMLElement>("main :is(button, input, select, summary)");
  if (!control || control.closest("dialog")) return;
  const { rows, at } = rowsAround(control);
  last = control;
  heirs = at < 0 ? [] : [...rows.slice(at), ...rows.slice(0, at).reverse()].map(({ id }) => id);
}

function handOn(): void {
  if (!last || last.isConnected || document.activeElement !== document.body) return;
  const heir = heirs.map((id) => document.getElementById(id)).find(Boolean);
  last = undefined;
  (heir ?? document.querySelector("main"))?.focus({ preventScroll: true });
}

export function watchFocus(): void {
  addEventListener("focusin", note);
  // WebKit does not focus a button that is clicked.
  addEventListener("click", note, { capture: true });
  new MutationObserver(handOn).observe(document.body, { childList: true, subtree: true });
}
