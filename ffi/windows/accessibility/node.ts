/** One element of an accessibility tree, the same whether UI Automation or MSAA gives it. */

import type { Control, ControlRole, Excerpt, ReadFilter } from "../../../core/ports/observer.ts";
import { areaOf, type Box, overlap, sizeInPage } from "../../shared/geometry.ts";
import { NO_TEXT } from "../../shared/text.ts";

export type NodeKind =
  /** A web document or iframe. */
  | "document"
  /** Its text is a value, which only core's filter may ask for. */
  | "text_field"
  | "text_area"
  | "terminal"
  /** Its name is on screen, unless its children say what is. */
  | "label"
  /** Its name is on screen above its children, as in a tree. */
  | "branch"
  /** A tool bar or tab strip, in which there is no document. */
  | "bar"
  | "group"
  /** A menu, scroll bar, title bar or tool tip. */
  | "furniture";

export interface Node {
  readonly key: string;
  readonly kind: NodeKind;
  readonly name: string;
  readonly rect: Box;
  readonly editable: boolean;
  readonly secure: boolean;
  readonly hints: string[];
  readonly classes: string[];
  /** Its id and class names. */
  readonly marks: string[];
  /** The children that are shown. `view` is the part of the screen in which they can be. */
  children(view: Box): Node[];
  /** The URL of a document. */
  url(): string;
  /** The part of a field's text that is on screen. */
  shownText(maxChars: number): Excerpt;
  /** All of a field's text, or the part around the caret. */
  value(maxChars: number): Excerpt;
  /** The selected part of a field's text. */
  selectedText(maxChars: number): Excerpt;
  /** The same element, held by `scope`. */
  in(scope: DisposableStack): Node;
}

/** A node and its ancestors within its window, innermost first. */
export type Lineage = [Node, ...Node[]];

/** Deeper than any real tree, so that a tree with a loop in it has an end. */
export const MAX_DEPTH = 200;
/** More children than can be on a screen. */
export const MAX_CHILDREN = 2000;

/** Whether its text is a value that only core's filter may ask for. */
export function isField({ kind }: Node): boolean {
  return kind === "text_field" || kind === "text_area" || kind === "terminal";
}

/** The URLs of the documents among `nodes`, which are innermost first. */
export function framesOf(nodes: Node[]): string[] {
  const urls = nodes.filter(({ kind }) => kind === "document").map((document) => document.url());
  // An element with the ARIA role "document" has no URL, and is part of the page around it.
  return urls.filter((url, index) => url || index === urls.length - 1);
}

/** What core is told of `node`, which is inside the documents with the URLs `frames`. */
export function controlOf(node: Node, frames: string[]): Control {
  const role = (isField(node) || node.kind === "document" ? node.kind : "other") as ControlRole;
  const { key, name: label, hints, editable, secure } = node;
  const classes = frames.length > 0 ? node.classes : [];
  return {
    key,
    role,
    label,
    hints: hints.filter(Boolean),
    ...classes.length > 0 && { classes },
    ...sizeInPage(node.rect, frames),
    editable,
    secure,
    frames,
  };
}

/** What core's filter puts in the place of `field`. `read` is called only if the filter asks. */
export function throughFilter(filter: ReadFilter, field: Node, frames: string[], read: () => Excerpt): Excerpt {
  let asked = NO_TEXT;
  const text = filter.field(controlOf(field, frames), () => {
    asked = read();
    return asked.text;
  });
  return { text, partial: asked.partial };
}

/** Whether `rect` may show in `view`. A container with no size of its own may still have children that do. */
export function mayShow(rect: Box, view: Box): boolean {
  return areaOf(rect) === 0 || areaOf(overlap(rect, view)) > 0;
}
