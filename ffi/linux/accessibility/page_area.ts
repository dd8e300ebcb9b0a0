/** Where in a browser's window the page is, for a picture of nothing else. */

import type { Area } from "../../../core/ports/observer.ts";
import { areaOf, areaWithin, type Box, overlap } from "../../shared/geometry.ts";
import type { DisplayWindow } from "../display/window.ts";
import { all, type Task } from "../native/dbus/task.ts";
import { FEW, isShown } from "./text/children.ts";
import { factsOf } from "./control.ts";
import { MAX_DEPTH } from "./documents.ts";
import { boxOf, childCountOf, childrenOf, type Node } from "./node.ts";
import { CONTAINER, FURNITURE, WEB_DOCUMENT } from "./roles.ts";
import type { Toolkit } from "./toolkit.ts";
import type { AccessibleWindow } from "./window.ts";

/** How far a scaled length may be off through rounding, in the browser's units. */
const ROUNDING = 2;

interface Part {
  box: Box;
  isPage: boolean;
}

/** The documents and controls that show under `node`, without the boxes that only hold them. */
function* partsUnder(node: Node, toolkit: Toolkit, depth: number, holder?: Box): Task<Part[]> {
  const [{ role, states }, box, count] = yield* all([factsOf(node), boxOf(node, toolkit.origin), childCountOf(node)]);
  // Firefox's menus and tool tips are windows of their own, and it calls some showing long after they have closed.
  if (!isShown(states, toolkit) || (toolkit.engine === "gecko" && FURNITURE.has(role))) return [];
  // On a scaled screen Chromium measures a document in pixels, but what holds it in the units of its other controls.
  if (WEB_DOCUMENT.has(role)) return holder ? [{ box: holder, isPage: true }] : [];
  if (count === 0 || count > FEW || depth > MAX_DEPTH) {
    return box && (count > 0 || !CONTAINER.has(role)) ? [{ box, isPage: false }] : [];
  }
  return (yield* all((yield* childrenOf(node)).map((child) => partsUnder(child, toolkit, depth + 1, box)))).flat();
}

/** Chromium draws its pop-ups into the window, and lists them after the window's content. It calls some hidden. */
function* popUps(frame: Node, toolkit: Toolkit): Task<(Box | undefined)[]> {
  const [, ...others] = toolkit.engine === "chromium" ? yield* childrenOf(frame) : [];
  return yield* all(others.map((node) => boxOf(node, toolkit.origin)));
}

/** The part of `claimed`, the browser's idea of its window, that the camera pictures. Undefined if that is not sure. */
function picturedPart(claimed: Box, { box, size = box, surface }: DisplayWindow): Box | undefined {
  if (!size) return undefined;
  const near = (a: number, b: number): boolean => Math.abs(a - b) <= ROUNDING;
  const hasSize = ({ width, height }: typeof size): boolean =>
    near(claimed.width, width) && near(claimed.height, height);
  if (surface && hasSize(surface)) return { ...size, x: claimed.x - surface.x, y: claimed.y - surface.y };
  if (surface && surface.width !== size.width) return hasSize(size) ? claimed : undefined;
  // A window of another shape is being resized, or was measured with the frame around it.
  return near(size.height * claimed.width / size.width, claimed.height) ? claimed : undefined;
}

/** The page's part of `shown`, which is the same window as the display server knows it. */
export function* pageArea({ frame, toolkit }: AccessibleWindow, shown: DisplayWindow): Task<Area | null> {
  const [claimed, parts, over] = yield* all([
    boxOf(frame, toolkit.origin),
    partsUnder(frame, toolkit, 0),
    popUps(frame, toolkit),
  ]);
  const [page] = parts.filter(({ isPage }) => isPage).map(({ box }) => box).sort((a, b) => areaOf(b) - areaOf(a));
  const pictured = claimed && picturedPart(claimed, shown);
  if (!page || !pictured) return null;
  const others = [...over, ...parts.map(({ box }) => box).filter((box) => box !== page)];
  if (others.some((box) => box && areaOf(overlap(box, page)))) return null;
  return areaWithin(page, pictured);
}
