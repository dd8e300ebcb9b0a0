/**
 * Finds the children that are on screen with few calls to the app. UI Automation's own search of a subtree visits every
 * element, shown or not, so it is used only on subtrees that are known to be small.
 */

import { areaOf, bottomOf, type Box, overlap } from "../../shared/geometry.ts";
import { type Handle, Struct } from "../native/abi.ts";
import { type ComRef, itemsOf } from "../native/com.ts";
import * as C from "../native/constants.ts";
import { IUIAutomationElement, IUIAutomationElementArray } from "../native/interfaces.ts";
import { POINT } from "../native/structs.ts";
import { rootOf } from "../native/window.ts";
import { MAX_CHILDREN, mayShow, type Node } from "./node.ts";
import { isOffscreen, type Properties } from "./uia_kind.ts";
import type { Uia } from "./uia.ts";

/** What the search needs of an element. `UiaNode` is one, and explains each part. */
interface TreeNode extends Node {
  readonly uia: Uia;
  readonly element: ComRef<typeof IUIAutomationElement>;
  readonly whole: boolean;
  readonly window: Handle;
  get: Properties;
  wrap(element: ComRef<typeof IUIAutomationElement>, whole?: boolean): TreeNode;
  step(to: "Parent" | "FirstChild" | "NextSibling" | "PreviousSibling"): TreeNode | null;
}

const LISTS = new Set<unknown>([
  C.UIA_DataGridControlTypeId,
  C.UIA_ListControlTypeId,
  C.UIA_TableControlTypeId,
  C.UIA_TreeControlTypeId,
]);
/** A list is long if it has more rows than this, or shows less than this percentage of itself. */
const LONG_ROWS = 500;
const LONG_PERCENT = 5;
/** How far below a list the element at a point in it may be. */
const ROW_DEPTH = 12;
/** Where in a list a row is looked for, as fractions of its height. */
const PROBES = [1 / 2, 1 / 4, 3 / 4];

function isShown(node: TreeNode, view: Box): boolean {
  // A dialog is a child of its owner in this tree, but core judges it apart.
  if (node.window && rootOf(node.window) === node.window) return false;
  return mayShow(node.rect, view) && !isOffscreen(node.get);
}

/** The share of its content that a scrolling element shows, in percent. */
function shownPercent(node: TreeNode): number {
  return Number(node.get(C.UIA_ScrollVerticalViewSizePropertyId)) || 100;
}

function isLongList(node: TreeNode): boolean {
  return LISTS.has(node.get(C.UIA_ControlTypePropertyId)) &&
    (shownPercent(node) < LONG_PERCENT || Number(node.get(C.UIA_GridRowCountPropertyId)) > LONG_ROWS);
}

/** The child of `list` at a point on the screen, if the list is what is there. */
function rowAt(list: TreeNode, x: number, y: number): TreeNode | null {
  const point = new Struct(POINT, { x: Math.round(x), y: Math.round(y) }).bytes.readBigUInt64LE();
  const client = list.uia.client.in(list.element.scope);
  const hit = client.maybe(IUIAutomationElement, "ElementFromPointBuildCache", point, list.uia.request);
  let node = hit && list.wrap(hit);
  for (let depth = 0; node && node.key !== list.key && depth < ROW_DEPTH; depth++) {
    const parent = node.step("Parent");
    if (parent?.key === list.key) return node;
    node = parent;
  }
  return null;
}

/** Asking a long list for its children makes the app create every row, so this walks out from one that is shown. */
function shownRows(list: TreeNode, view: Box): TreeNode[] {
  const box = overlap(list.rect, view);
  const seed = PROBES.values().map((down) => rowAt(list, box.x + box.width / 2, box.y + box.height * down))
    .find(Boolean) ?? list.step("FirstChild");
  if (!seed) return [];
  const run = (to: "NextSibling" | "PreviousSibling"): TreeNode[] => {
    const rows: TreeNode[] = [];
    for (let row = seed.step(to); row && isShown(row, box) && rows.length < MAX_CHILDREN; row = row.step(to)) {
      rows.push(row);
    }
    return rows;
  };
  return [...run("PreviousSibling").reverse(), seed, ...run("NextSibling")];
}

/** Whether all of it is in view. Browsers clip boxes to the page's edges, so a box that is high may be far higher. */
function isSmall(node: TreeNode, view: Box): boolean {
  const { rect } = node;
  return areaOf(rect) > 0 && rect.height < view.height / 2 && rect.y > view.y && bottomOf(rect) < bottomOf(view) &&
    shownPercent(node) === 100;
}

/** `node` with its whole subtree in one call, if that is small and holds nothing that core must be asked about. */
function withSubtree(node: TreeNode, view: Box): TreeNode | null {
  const { element, uia: { request, bulk } } = node;
  if (!bulk || node.kind === "label" || !isSmall(node, view)) return null;
  const { guardedOrScrolling, subtreeRequest } = bulk;
  if (
    element.maybe(IUIAutomationElement, "FindFirstBuildCache", C.TreeScope_Descendants, guardedOrScrolling, request)
  ) return null;
  return node.wrap(element.object(IUIAutomationElement, "BuildUpdatedCache", subtreeRequest), true);
}

/** The children of `node` that show in `view`, each with its properties. */
export function shownChildren(node: TreeNode, view: Box): TreeNode[] {
  if (!node.whole && isLongList(node)) return shownRows(node, view).filter((row) => isShown(row, view));
  const whole = node.whole ? node : withSubtree(node, view);
  const { onScreen, request } = node.uia;
  const array = whole
    ? whole.element.maybe(IUIAutomationElementArray, "GetCachedChildren")
    : node.element.maybe(IUIAutomationElementArray, "FindAllBuildCache", C.TreeScope_Children, onScreen, request);
  return itemsOf(array, IUIAutomationElement, MAX_CHILDREN).map((child) => node.wrap(child, Boolean(whole)))
    .filter((child) => isShown(child, view));
}
