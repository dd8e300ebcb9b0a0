/** The selection in a web page. Browsers put the text of fields and iframes into it, so those are cut out of it. */

import type { Excerpt, ReadFilter } from "../../../core/ports/observer.ts";
import { excerpt, NO_TEXT } from "../../shared/text.ts";
import type { Handle } from "../native/abi.ts";
import { itemsOf } from "../native/com.ts";
import * as C from "../native/constants.ts";
import { IUIAutomationElement, IUIAutomationElementArray, IUIAutomationTextRange } from "../native/interfaces.ts";
import { controlOf, framesOf, isField, MAX_CHILDREN, type Node } from "./node.ts";
import { ancestorsIn } from "./uia_focus.ts";
import { UiaNode } from "./uia_node.ts";
import { copyOf, END, rangesOf, START, textOf, type TextPattern, type UiaRange } from "./uia_text.ts";

function isBefore(a: UiaRange, aEnd: number, b: UiaRange, bEnd: number): boolean {
  return a.number("CompareEndpoints", aEnd, b, bEnd) < 0;
}

/** The range from one endpoint to another. */
function between(from: UiaRange, fromEnd: number, to: UiaRange, toEnd: number): UiaRange {
  const range = copyOf(from);
  range.call("MoveEndpointByRange", END, to, toEnd);
  range.call("MoveEndpointByRange", START, from, fromEnd);
  return range;
}

/** The fields and iframes under `holder`, in the order of the text. Null if they cannot all be found. */
function guardedUnder(holder: UiaNode): UiaNode[] | null {
  const { bulk, request } = holder.uia;
  if (!bulk) return null;
  const array = holder.element.maybe(
    IUIAutomationElementArray,
    "FindAllBuildCache",
    C.TreeScope_Descendants,
    bulk.guarded,
    request,
  );
  const nodes = itemsOf(array, IUIAutomationElement, MAX_CHILDREN).map((element) => holder.wrap(element));
  return nodes.length < MAX_CHILDREN
    ? nodes.filter((node) => isField(node) || (node.kind === "document" && node.url()))
    : null;
}

/** `stand` gives what stands for a field or iframe in the selection. */
function readAround(
  pattern: TextPattern,
  selection: UiaRange,
  guarded: UiaNode[],
  stand: (node: Node, part: UiaRange) => string,
  maxChars: number,
): Excerpt {
  let text = "";
  let rest = selection;
  for (const node of guarded) {
    if (text.length > maxChars) break;
    const span = pattern.object(IUIAutomationTextRange, "RangeFromChild", node.element);
    if (!isBefore(rest, START, span, END) || !isBefore(span, START, rest, END)) continue;
    const inside = isBefore(rest, START, span, START);
    if (inside) text += textOf(between(rest, START, span, START), maxChars + 1).text;
    const last = isBefore(span, END, rest, END) ? span : rest;
    text += stand(node, between(inside ? span : rest, START, last, END));
    rest = between(last, END, rest, END);
  }
  return excerpt(text + textOf(rest, maxChars + 1).text, maxChars);
}

/** What is selected in `document`, which is in `window`. */
export function pageSelection(document: UiaNode, window: Handle, filter: ReadFilter, maxChars: number): Excerpt {
  const pattern = document.textPattern();
  const selection = pattern && rangesOf(pattern, "GetSelection")[0];
  if (!selection || !isBefore(selection, START, selection, END)) return NO_TEXT;
  const enclosing = selection.object(IUIAutomationElement, "GetEnclosingElement");
  const holder = UiaNode.fetch(document.uia, enclosing);
  // The selection may have stayed behind in a field or frame that the focus has left.
  const ancestors = ancestorsIn(holder, window);
  const lineage = ancestors ? [holder, ...ancestors] : [];
  const frames = framesOf(lineage);
  if (!frames.length || !frames.toReversed().every((url) => filter.frame(url))) return NO_TEXT;
  const stand = (node: Node, part: UiaRange): string =>
    isField(node) ? filter.field(controlOf(node, frames), () => textOf(part, maxChars + 1).text) : "\n";
  const field = lineage.findLast(isField);
  if (field) return excerpt(stand(field, selection), maxChars);
  const guarded = guardedUnder(holder);
  return guarded ? readAround(pattern, selection, guarded, stand, maxChars) : NO_TEXT;
}
