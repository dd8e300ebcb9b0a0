import { type Area, type PageFacts, ReadError } from "../../../core/ports/observer.ts";
import { areaOf, areaWithin, type Box, overlap } from "../../shared/geometry.ts";
import { asText, type Ax, FAILED } from "../native/ax.ts";
import type { Ref } from "../native/symbols.ts";
import { Budget } from "./budget.ts";
import { childrenNear } from "./children.ts";
import type { WindowReading } from "./controls.ts";
import { shows } from "./geometry.ts";
import { documentUrl, isField, mayShow, type Node, readNode, unlessGone } from "./node.ts";

const LIMITS = { nodes: 1500, ms: 1000 };
const MARKS = ["AXIdentifier", "AXDOMIdentifier", "AXDOMClassList"] as const;
const NAMES = ["AXTitle", "AXDescription"] as const;
const LEAVES = new Set(["AXStaticText", "AXImage", "AXButton", "AXRadioButton", "AXScrollBar", "AXMenu", "AXMenuBar"]);
/** These hold marks, but no page. */
const PAGELESS = new Set(["AXToolbar", "AXTable", "AXOutline", "AXList", "AXGrid"]);

interface Survey {
  /** The largest web document that is shown: developer tools and side panels are documents too. */
  document?: { element: Ref; url: string; area: number; frame?: Box };
  /** Where the window is, and its documents and the controls around them. */
  view?: Box;
  parts: Box[];
  /** Whether all of the window was looked over. */
  whole?: boolean;
  /** The window's first group, which in Chromium is its root view. */
  root?: Ref;
  marks: Set<string>;
}

/** Looks over a window down to its web documents, and reads no text. */
export function survey({ ax, window, now }: WindowReading, wantsMarks: boolean): Survey {
  const found: Survey = { marks: new Set(), parts: [] };
  const budget = new Budget(now, LIMITS);
  const top = readNode(ax, window);
  const view = found.view = top.frame;

  function visit(node: Node): void {
    const url = documentUrl(ax, node);
    if (url !== undefined) {
      const area = areaOf(node.frame && view && overlap(node.frame, view));
      if (node.frame) found.parts.push(node.frame);
      if (!found.document || area > found.document.area) {
        found.document = { element: node.element, url, area, frame: node.frame };
      }
      return;
    }
    if (wantsMarks) {
      for (const mark of Object.values(ax.batch(node.element, MARKS)).flat()) found.marks.add(asText(mark));
    }
    if (isField(node) || LEAVES.has(node.role) || (!wantsMarks && PAGELESS.has(node.role))) {
      if (node.frame) found.parts.push(node.frame);
      return;
    }
    for (const child of childrenNear(ax, node, { view, inWeb: false, tick: budget.tick })) {
      if (!budget.tick()) return;
      if (node === top && child.role === "AXGroup") found.root ??= child.element;
      if (mayShow(child, view)) unlessGone(() => visit(child));
    }
  }
  visit(top);
  // A mark that was not reached might be the one that tells a private window.
  if (wantsMarks && budget.spent) throw new ReadError("The window has too many controls to look over.");
  found.marks.delete("");
  found.whole = !budget.spent;
  return found;
}

function nameOf(ax: Ax, element: Ref): string {
  const got = ax.batch(element, NAMES);
  return asText(got.AXTitle) || asText(got.AXDescription);
}

/** The same facts, with the window's name as it is now. */
export function renamed({ ax, window }: WindowReading, facts: Omit<PageFacts, "name">): PageFacts {
  const title = ax.get(window, "AXTitle");
  if (title === FAILED) throw new ReadError("The app did not give the window's name.");
  return { ...facts, name: asText(title) };
}

/** What tells which page a window shows, and whether it is private. */
export function readPage(reading: WindowReading, wantsMarks: boolean): PageFacts {
  const { ax } = reading;
  const { document, root, marks } = survey(reading, wantsMarks);
  const rootName = root ? nameOf(ax, root) : "";
  return renamed(reading, {
    ...(rootName && { rootName }),
    ...(document && { document: { url: document.url, title: nameOf(ax, document.element) } }),
    marks: [...marks],
  });
}

/** Where the window's page lies, unless a control is over it. */
export function readPageArea(reading: WindowReading): Area | null {
  const { document, view, parts, whole } = survey(reading, false);
  const page = document?.frame;
  if (!page || !view || !whole || parts.some((part) => part !== page && shows(part, page))) return null;
  return areaWithin(page, view);
}
