/** The Text pattern over a tree. As in browsers, a page's text takes in that of its fields and iframes. */

import * as C from "../../ffi/windows/native/constants.ts";
import * as I from "../../ffi/windows/native/interfaces.ts";
import { Failure, putInt, putPointer } from "./fake_com.ts";

/** The text of `root`, and where in it that of each element is. */
export function flatten(root) {
  const spans = new Map();
  let text = "";
  (function add(node) {
    const start = text.length;
    if (node.children.length) node.children.forEach(add);
    else text += node.value ?? node.Name;
    spans.set(node, [start, text.length]);
    if (node !== root && !node.parent.inline && !text.endsWith("\n")) text += "\n";
  })(root);
  return { text, spans };
}

/** A pattern for `root`, whose `selected` and `shown` are `[start, end]`. Each text that is read goes to `reads`. */
export function textPattern(root, { heap, strings, array, elementFor, reads }) {
  const { text, spans } = flatten(root);
  if (root.IsPassword) throw new Failure(0x80070005);

  function moved(at, unit, count) {
    const stops = unit === C.TextUnit_Line
      ? [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)]
      : undefined;
    const from = stops ? stops.findLastIndex((stop) => stop <= at) : at;
    const to = Math.max(0, Math.min(from + count, stops ? stops.length - 1 : text.length));
    return [stops ? stops[to] : to, to - from];
  }

  function range([start, end]) {
    const ends = [start, end];
    function place(endpoint, at) {
      ends[endpoint] = at;
      if (ends[0] > ends[1]) ends.fill(at);
    }
    return heap.make(I.IUIAutomationTextRange, {
      ends,
      Clone: (out) => putPointer(out, range(ends)),
      CompareEndpoints: (own, other, theirs, out) => putInt(out, Math.sign(ends[own] - heap.at(other).ends[theirs])),
      GetEnclosingElement(out) {
        const [node] = [...spans].find(([, [from, to]]) => from <= ends[0] && ends[1] <= to);
        putPointer(out, elementFor(node));
      },
      GetText(maxChars, out) {
        reads.push(text.slice(...ends).slice(0, maxChars));
        putPointer(out, strings.string(reads.at(-1)));
      },
      MoveEndpointByUnit(endpoint, unit, count, out) {
        const [at, units] = moved(ends[endpoint], unit, count);
        place(endpoint, at);
        putInt(out, units);
      },
      MoveEndpointByRange: (own, other, theirs) => place(own, heap.at(other).ends[theirs]),
    });
  }

  const ranges = (span) => array(I.IUIAutomationTextRangeArray, [span], range);
  return heap.make(I.IUIAutomationTextPattern, {
    RangeFromChild: (child, out) => putPointer(out, range(spans.get(heap.at(child).node))),
    GetSelection: (out) => putPointer(out, ranges(root.selected ?? [text.length, text.length])),
    GetVisibleRanges: (out) => putPointer(out, ranges(root.shown ?? [0, text.length])),
    get_DocumentRange: (out) => putPointer(out, range([0, text.length])),
  });
}
