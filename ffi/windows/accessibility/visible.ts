/** The text on screen, in reading order. */

import type { Excerpt, ReadFilter } from "../../../core/ports/observer.ts";
import { areaOf, type Box, overlap } from "../../shared/geometry.ts";
import { excerpt, plain } from "../../shared/text.ts";
import { ComError } from "../native/com.ts";
import * as C from "../native/constants.ts";
import { LineJoiner } from "./lines.ts";
import { isField, MAX_DEPTH, type Node, throughFilter } from "./node.ts";

/** A read that takes longer than this ends with what it has. */
export const READ_BUDGET_MS = 1500;

/** The text that shows in `view` under `root`, or undefined if the tree has no text, field or document at all. */
export function readVisible(root: Node, view: Box, filter: ReadFilter, maxChars: number): Excerpt | undefined {
  const lines = new LineJoiner();
  const deadline = performance.now() + READ_BUDGET_MS;
  const documents = new Set<string>();
  let met = 0;
  let partial = false;

  function skip(): void {
    met++;
    partial = true;
  }

  function readField(field: Node, frames: string[]): void {
    met++;
    const shown = throughFilter(filter, field, frames, () => field.shownText(maxChars));
    partial ||= shown.partial;
    lines.add(shown.text, field.rect, field.kind === "text_field" ? "cell" : "block");
  }

  function visit(node: Node, frames: string[], view: Box, depth: number): void {
    const { kind } = node;
    if (kind === "furniture") return;
    if (lines.text.length > maxChars || depth > MAX_DEPTH || performance.now() > deadline) return skip();
    if (kind === "document") {
      met++;
      // Chromium's page can be reached both through its views and through a window of its own.
      if (documents.has(node.key)) return;
      const url = node.url();
      if (url || !frames.length) {
        documents.add(node.key);
        if (!filter.frame(url)) return;
        frames = [url, ...frames];
      }
      if (areaOf(node.rect)) view = overlap(view, node.rect);
    }
    const wanted = !filter.webOnly || frames.length > 0;
    if (!wanted && kind !== "group") return;
    if (isField(node)) return readField(node, frames);
    if (kind === "branch") lines.add(plain(node.name), node.rect, "block");
    const before = met;
    for (const child of node.children(view)) {
      try {
        visit(child, frames, view, depth + 1);
      } catch (error) {
        if (!(error instanceof ComError && error.code === C.UIA_E_ELEMENTNOTAVAILABLE)) throw error;
        skip();
      }
    }
    // A name is made of all that is under it, fields' values too, so it is taken only where nothing was.
    if (kind === "label" && met === before) lines.add(plain(node.name), node.rect, frames.length ? "prose" : "cell");
    if ((kind === "label" || kind === "branch") && node.name) met++;
  }

  visit(root, [], view, 0);
  const { text, partial: cut } = excerpt(lines.text.trimEnd(), maxChars);
  return met ? { text, partial: partial || cut } : undefined;
}
