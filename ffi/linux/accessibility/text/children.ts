/** Finds the children that may be on screen without touching the rest, of which there may be a hundred thousand. */

import { areaOf, bottomOf, type Box, overlap } from "../../../shared/geometry.ts";
import { all, type Task } from "../../native/dbus/task.ts";
import { STATE } from "../constants.ts";
import { boxOf, childAt, childCountOf, childrenOf, childrenWith, has, keyOf, type Node, statesOf } from "../node.ts";
import { crossing, type PlacedItem } from "./search.ts";
import type { Toolkit } from "../toolkit.ts";

/** Up to this many children are simply all looked at. */
export const FEW = 48;
/** Up to this many, a browser picks out the showing ones itself, wherever they are drawn, within a few milliseconds. */
const SEVERAL = 1000;
/** Fixed headers and dialogs come first or last in a list, and floats a little before the place where they show. */
const MARGIN = 4;
const MAX_SHOWN = 1500;

const range = (from: number, to: number): number[] =>
  Array.from({ length: Math.max(0, to - from) }, (_, i) => from + i);

/** Whether a node with these states is on screen, as far as states tell. */
export function isShown(states: number, toolkit: Toolkit): boolean {
  return has(states, toolkit.marksShowing ? STATE.SHOWING : STATE.VISIBLE);
}

/** Whether a node that is not showing may yet have children that are: it draws nothing itself, or they spill out of it. */
export function mayOverflow(box: Box | undefined, view: Box): boolean {
  if (!box || box.height <= 1 || areaOf(overlap(box, view))) return true;
  return bottomOf(box) <= view.y && box.height > view.height / 2 && box.height <= view.height + 1;
}

function* search(parent: Node, count: number, view: Box, { origin }: Toolkit): Task<Node[]> {
  const known = new Map<number, Node | undefined>();
  function* child(index: number): Task<Node | undefined> {
    if (!known.has(index)) known.set(index, yield* childAt(parent, index));
    return known.get(index);
  }
  function* place(index: number): Task<Box | undefined> {
    const node = yield* child(index);
    return node && (yield* boxOf(node, origin));
  }
  const ends = [MARGIN, count - 1 - MARGIN];
  const [first, last] = (yield* all(ends.map(place))).map((box, i) => ({ index: ends[i]!, box: box ?? view })) as [
    PlacedItem,
    PlacedItem,
  ];
  // A chat may be laid out from the bottom up. Its mirror image runs down the screen.
  const upward = last.box.y < first.box.y;
  const mirror = (box: Box): Box => upward ? { ...box, y: -bottomOf(box) } : box;
  function* mirrored(index: number): Task<Box | undefined> {
    const box = yield* place(index);
    return box && mirror(box);
  }
  function* indexAt(y: number): Task<number> {
    const top = { index: first.index, box: mirror(first.box) };
    const end = { index: last.index, box: mirror(last.box) };
    if (bottomOf(top.box) > y) return top.index;
    if (bottomOf(end.box) <= y) return end.index;
    return (yield* crossing(mirrored, top, end, y)).after.index;
  }
  const [from, to] = yield* all([indexAt(mirror(view).y), indexAt(bottomOf(mirror(view)))]);
  // In a grid, the row at each edge goes on for a while.
  const slack = MARGIN + Math.ceil((to - from) / MARGIN / 2);
  const middle = range(Math.max(MARGIN, from - slack), Math.min(to + slack, from + MAX_SHOWN, count - MARGIN));
  const nodes = yield* all([...range(0, MARGIN), ...middle, ...range(count - MARGIN, count)].map(child));
  return nodes.filter((node) => node !== undefined);
}

/** In order, those children of `parent` that may be within `view`. `count` is their number, if that is known. */
export function* nearChildren(parent: Node, view: Box, toolkit: Toolkit, count?: number): Task<Node[]> {
  // GTK 4's children are real widgets, of which it makes only a few hundred.
  if (!toolkit.marksShowing && count === undefined) return yield* childrenOf(parent);
  count ??= yield* childCountOf(parent);
  if (count <= FEW) return count > 0 ? yield* childrenOf(parent) : [];
  if (toolkit.engine && count <= SEVERAL) return yield* childrenWith(parent, STATE.SHOWING);
  return yield* search(parent, count, view, toolkit);
}

/** Whether a widget that is said to be visible has been given no room, as GTK 4 does with those that it hides. */
export function* collapsed(node: Node, toolkit: Toolkit): Task<boolean> {
  return !toolkit.marksShowing && areaOf(yield* boxOf(node, toolkit.origin)) === 0;
}

/** GTK 4 still gives a place to a page of a stack that is no longer shown. The one with the focus is the one on top. */
export function* uncovered(children: Node[], focusPath: Set<string>, toolkit: Toolkit): Task<Node[]> {
  const top = children.findIndex((child) => focusPath.has(keyOf(child)));
  if (toolkit.marksShowing || top < 0 || children.length < 2) return children;
  const boxes = yield* all(children.map((child) => boxOf(child, toolkit.origin)));
  return children.filter((_, i) => i === top || boxes[i]?.x !== boxes[top]?.x || boxes[i]?.y !== boxes[top]?.y);
}

/** Whether `node` is there and on screen. */
export function* showing(node: Node | undefined, toolkit: Toolkit): Task<boolean> {
  return node !== undefined && isShown(yield* statesOf(node), toolkit);
}
