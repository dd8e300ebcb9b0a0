/** The keyboard's shortcuts, and the sheet that lists them. */

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { Button } from "../components/controls.tsx";
import { Dialog, undoLast } from "../components/feedback.tsx";
import { TABS } from "./pages.ts";
import { moveOn } from "../place/anchor.ts";
import { lastFocused, rowsAround } from "../place/focus.ts";
import { go, goBack, route } from "../route.ts";
import { focusSearch } from "../search/search_box.tsx";

const SHORTCUTS = [
  ["/", "Search"],
  ["↓ ↑", "Next or previous visit or result"],
  ["Enter", "Open or close it"],
  ["Delete", "Delete the visit"],
  ["← →", "Move along the activity strip"],
  ["Esc", "Back from a result or a search"],
  ["Alt ← →", "Back and forward"],
  ["Ctrl Z", "Undo, while that is offered"],
  [`1 – ${TABS.length}`, "Go to a tab"],
  ["?", "This list"],
];

const listing = signal(false);

/** Moves the focus to the next or previous element marked `data-row`. Returns whether there was one. */
function moveAlongRows(from: Element, by: 1 | -1): boolean {
  const { rows, at } = rowsAround(from);
  const hidden = document.querySelector(".top")?.getBoundingClientRect().bottom ?? 0;
  const to = at < 0 ? rows.find((row) => by > 0 && row.getBoundingClientRect().top > hidden) : rows[at + by];
  moveOn(() => to?.focus());
  return Boolean(to);
}

function travel(by: 1 | -1): true {
  history.go(by);
  return true;
}

/** Leaves a result, a search or the search box. Returns whether the user was in one. */
function leaveSearch(inBox: boolean): boolean {
  const searched = route.value.page === "search" || Boolean(route.value.text);
  if (inBox) (lastFocused() ?? document.querySelector("main"))?.focus({ preventScroll: true });
  if (searched) goBack();
  return searched || inBox;
}

/** Does what the key stands for. Returns whether it stood for something. */
function handle({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const from = target as Element;
  if (document.querySelector("dialog[open]")) return false;
  const typing = from.matches("input, select, textarea");
  if (ctrlKey || metaKey) return key === "z" ? !typing && undoLast() : (key === "k" || key === "f") && focusSearch();
  // The web view has no such keys of its own.
  if (key === "BrowserBack" || altKey && key === "ArrowLeft") return travel(-1);
  if (key === "BrowserForward" || altKey && key === "ArrowRight") return travel(1);
  const searching = from.matches("[type=search]");
  if (altKey || typing && !searching) return false;
  if (key === "Escape") return leaveSearch(searching);
  if (key === "ArrowDown" || key === "ArrowUp") {
    if (!searching && !from.matches("[data-row], main, body")) return false;
    return moveAlongRows(from, key === "ArrowDown" ? 1 : -1) || route.value.page === "search" && focusSearch();
  }
  if (searching) return false;
  if (key === "/") return focusSearch();
  if (key === "?") return listing.value = true;
  const tab = TABS[Number(key) - 1];
  if (tab) go({ page: tab.page });
  return Boolean(tab);
}

export function watchKeys(): void {
  addEventListener("keydown", (event) => !event.isComposing && handle(event) && event.preventDefault());
}

export function Shortcuts(): JSX.Element | null {
  if (!listing.value) return null;
  return (
    <Dialog label="Keyboard" onClose={() => listing.value = false}>
      <h2>Keyboard</h2>
      <dl class="shortcuts">
        {SHORTCUTS.map(([keys, meaning]) => (
          <div key={keys}>
            <dt>
              <kbd>{keys}</kbd>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
      <div class="cluster">
        <Button submit>Close</Button>
      </div>
    </Dialog>
  );
}
