/**
 * Tells an app that exposes its content from one that exposes only the controls around it, as GVim, Emacs and Okular do.
 * The search goes down through the widgets that fill a large share of the window. If the last of them has no text
 * anywhere in it, the app draws its content itself. No field's value is read.
 */

import { areaOf, type Box, overlap } from "../../shared/geometry.ts";
import { all, type Task } from "../native/dbus/task.ts";
import { ROLE } from "./constants.ts";
import { factsOf, isField, type NodeFacts } from "./control.ts";
import { MAX_DEPTH } from "./documents.ts";
import { boxOf, childCountOf, childrenOf, facesOf, lengthOf, nameOf, type Node, TEXT } from "./node.ts";
import { FURNITURE, NAMED, ROWS, WEB_DOCUMENT } from "./roles.ts";
import { FEW, isShown } from "./text/children.ts";
import type { Toolkit } from "./toolkit.ts";

const LARGE_SHARE = 0.4;

const holdsContent = (known: NodeFacts): boolean =>
  isField(known, false) || ROWS.has(known.role) || WEB_DOCUMENT.has(known.role);

/** The children that may hold content, or undefined if there are so many that they are content themselves. */
function* partsOf(node: Node, toolkit: Toolkit): Task<NodeFacts[] | undefined> {
  if ((yield* childCountOf(node)) > FEW) return undefined;
  const children = yield* all((yield* childrenOf(node)).map(factsOf));
  return children.filter(({ role, states }) =>
    isShown(states, toolkit) && !FURNITURE.has(role) && role !== ROLE.TOOL_BAR
  );
}

function* hasOwnText({ node, role }: NodeFacts, toolkit: Toolkit): Task<boolean> {
  if (NAMED.has(role) && (yield* nameOf(node)).trim()) return true;
  // Chromium gives every widget a text, which only stands for its children.
  return toolkit.engine !== "chromium" && (yield* facesOf(node)).includes(TEXT) && (yield* lengthOf(node)) > 0;
}

/** Whether the main part of `frame` exposes text, or could. */
export function* exposesContent(frame: Node, toolkit: Toolkit): Task<boolean> {
  const placeOf = ({ node }: NodeFacts): Task<Box | undefined> => boxOf(node, toolkit.origin);

  /** `view` is the window's box while the search is among large widgets. */
  function* search(known: NodeFacts, view: Box | undefined, depth: number): Task<boolean> {
    if (holdsContent(known)) return true;
    const parts = depth < MAX_DEPTH ? yield* partsOf(known.node, toolkit) : [];
    if (!parts) return true;
    const boxes = view ? yield* all(parts.map(placeOf)) : [];
    const large = parts.filter((_, i) =>
      view && boxes[i] && areaOf(overlap(boxes[i], view)) >= LARGE_SHARE * areaOf(view)
    );
    if (large.length) return (yield* all(large.map((part) => search(part, view, depth + 1)))).includes(true);
    if (yield* hasOwnText(known, toolkit)) return true;
    return (yield* all(parts.map((part) => search(part, undefined, depth + 1)))).includes(true);
  }

  const known = yield* factsOf(frame);
  // Java gives no place for a window, but does for the pane that fills it.
  const boxes = yield* all([known, ...(yield* partsOf(frame, toolkit)) ?? []].map(placeOf));
  return yield* search(known, boxes.find((box) => box && box.width > 0), 0);
}
