/** Drops the second click of a double click, since by then another control may have come under the pointer. */
export function ignoreSecondClicks(): void {
  addEventListener("click", (event) => {
    if (event.detail < 2 || (event.target as Element).closest("[data-repeats]")) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
}
