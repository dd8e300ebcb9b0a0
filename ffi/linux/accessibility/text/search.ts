import { bottomOf, type Box } from "../../../shared/geometry.ts";
import { all, type Task } from "../../native/dbus/task.ts";

const MAX_ROUNDS = 24;

/** An item of a long sequence, and where it is drawn. */
export interface PlacedItem {
  index: number;
  box: Box;
}

/**
 * Narrows down where a sequence that runs down the screen crosses the height `y`, to two items on neighbouring rows:
 * `before` ends at or above it, and `after` does not. `first` and `last` must lie on those two sides.
 */
export function* crossing(
  place: (index: number) => Task<Box | undefined>,
  first: PlacedItem,
  last: PlacedItem,
  y: number,
): Task<{ before: PlacedItem; after: PlacedItem }> {
  let before = first;
  let after = last;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const span = after.index - before.index;
    const distance = bottomOf(after.box) - bottomOf(before.box);
    const rowHeight = Math.max(1, Math.min(before.box.height, after.box.height));
    if (span <= 1 || after.box.y - bottomOf(before.box) < rowHeight / 2) break;
    const guess = span * (y - bottomOf(before.box)) / distance;
    const reach = Math.max(1, span * rowHeight / distance) / 2;
    // Even rows are bracketed by the guess at once, and the middle bounds the work on any others.
    const steps = [guess - reach, guess + reach, span / 2].map((step) =>
      Math.min(Math.max(Math.round(step), 1), span - 1)
    );
    const indexes = [...new Set(steps)].sort((a, b) => a - b).map((step) => before.index + step);
    const boxes = yield* all(indexes.map(place));
    for (const [i, index] of indexes.entries()) {
      const box = boxes[i];
      // An item with no place of its own counts as one with the item before it.
      if (!box || box.height <= 0) before = { index, box: before.box };
      else if (bottomOf(box) <= y) before = { index, box };
      else {
        after = { index, box };
        break;
      }
    }
  }
  return { before, after };
}
