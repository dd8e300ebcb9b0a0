import { type Box, overlap } from "../../shared/geometry.ts";
import { asElements, type Ax } from "../native/ax.ts";
import type { Ref } from "../native/symbols.ts";
import { isPoint, sideOf } from "./geometry.ts";
import { COLLECTION_ROLES, type Node, readNode, unlessGone } from "./node.ts";

/** Up to this many children are all looked at. */
const FEW = 48;
/** Among more, at least this many evenly spread ones are. */
const SAMPLES = 24;

/** The nodes of the elements that still exist, each read when it is reached. */
export function* nodesOf(ax: Ax, elements: Ref[]): Generator<Node> {
  for (const element of elements) {
    const node = unlessGone(() => readNode(ax, element));
    if (node) yield node;
  }
}

/**
 * The children of `parent` in order, less long runs that are scrolled out of `view`. `tick` is asked before each
 * look at a long list, and ends the search by returning false.
 */
export function* childrenNear(
  ax: Ax,
  parent: Node,
  { view, inWeb, tick }: { view?: Box; inWeb: boolean; tick: () => boolean },
): Generator<Node> {
  // Browsers call every row visible.
  if (!inWeb && COLLECTION_ROLES.has(parent.role)) {
    const byRows = parent.role === "AXTable" || parent.role === "AXOutline";
    const shown = ax.get(parent.element, byRows ? "AXVisibleRows" : "AXVisibleChildren");
    if (Array.isArray(shown)) return yield* nodesOf(ax, asElements(shown));
  }
  const first = ax.children(parent.element, 0, FEW + 1);
  if (first.length <= FEW) return yield* nodesOf(ax, first);

  const count = ax.childCount(parent.element);
  // A long list that overflows its parent is scrolled inside it.
  const inner = view && parent.frame && !isPoint(parent.frame) ? overlap(view, parent.frame) : view;
  const at = (index: number): Node | undefined => [...nodesOf(ax, ax.children(parent.element, index, 1))][0];
  const side = (node?: Node): string | undefined => inner && sideOf(node?.frame, inner);

  function* between(low: number, before: Node | undefined, high: number, after: Node | undefined): Generator<Node> {
    // Only a short run is trusted to lie between its ends: a page may hold several columns in one list.
    const away = high - low <= count / SAMPLES && side(before) !== undefined && side(before) === side(after);
    if (high - low < 2 || away || !tick()) return;
    const middle = Math.floor((low + high) / 2);
    const node = at(middle);
    yield* between(low, before, middle, node);
    if (node && !side(node)) yield node;
    yield* between(middle, node, high, after);
  }
  yield* between(-1, undefined, count, undefined);
}
