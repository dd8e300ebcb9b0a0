import type { Excerpt, ReadFilter } from "../../../core/ports/observer.ts";
import { excerpt } from "../../shared/text.ts";
import { asElement, asElements, asText } from "../native/ax.ts";
import { NIL, type Ref } from "../native/symbols.ts";
import { nodesOf } from "./children.ts";
import { ancestry, type FocusedControl, readFocus, type WindowReading } from "./controls.ts";
import { isField, type Node } from "./node.ts";
import { survey } from "./page.ts";
import { fieldSelection } from "./text.ts";
import { Walk } from "./walk.ts";

function inField(
  { ax }: WindowReading,
  { node, control }: FocusedControl,
  filter: ReadFilter,
  maxChars: number,
): Excerpt | null {
  const read = fieldSelection(ax, node.element, maxChars);
  if (!read) return null;
  let partial = false;
  const text = filter.field(control, () => {
    const selected = read();
    partial = selected.partial;
    return selected.text;
  });
  return { text, partial };
}

/** Gives, of each node's children, those that lie between the two ends. Each end is a path up to the window. */
function childrenBetween({ ax }: WindowReading, ends: [Node[], Node[]]): (parent: Node) => Iterable<Node> {
  let [first, last] = ends;
  return (parent) => {
    const children = asElements(ax.get(parent.element, "AXChildren"));
    const stepOn = (path: Node[]): { next?: Node; index: number } => {
      const next = path[path.findIndex((node) => ax.cf.equal(node.element, parent.element)) - 1];
      const index = next ? children.findIndex((child) => ax.cf.equal(child, next.element)) : -1;
      return { next, index };
    };
    const a = stepOn(first);
    const b = stepOn(last);
    if (a.next && b.next && ax.cf.equal(a.next.element, b.next.element)) return [a.next];
    // Where the paths part, it shows whether the selection was made backwards.
    const backwards = b.index >= 0 && a.index > b.index;
    if (backwards) {
      const earlier = last;
      last = first;
      first = earlier;
    }
    const from = backwards ? b.index : a.index;
    const to = backwards ? a.index : b.index;
    return nodesOf(ax, children.slice(Math.max(from, 0), to < 0 ? undefined : to + 1));
  };
}

function inPage(reading: WindowReading, document: Ref, filter: ReadFilter, maxChars: number): Excerpt | null {
  const { ax } = reading;
  const selected = ax.get(document, "AXSelectedTextMarkerRange");
  if (typeof selected !== "object" || !("markers" in selected)) return null;
  const start = ax.cf.own(ax.c.AXTextMarkerRangeCopyStartMarker(selected.markers));
  const end = ax.cf.own(ax.c.AXTextMarkerRangeCopyEndMarker(selected.markers));
  if (start === NIL || end === NIL || ax.cf.equal(start, end)) return null;
  const pathTo = (marker: Ref): Node[] | undefined => {
    const element = asElement(ax.ask(document, "AXUIElementForTextMarker", marker));
    return element ? ancestry(reading, element) : undefined;
  };
  const first = pathTo(start);
  const last = pathTo(end);
  if (!first || !last) return null;

  // The browser's own string would hold any field or frame in the range, so it is asked for only when there is none.
  const walk = new Walk(reading, filter, maxChars, childrenBetween(reading, [first, last]));
  const walked = walk.run();
  const withinOneText = first[0]!.role === "AXStaticText" && ax.cf.equal(first[0]!.element, last[0]!.element);
  if (walk.metGuarded || (walked.partial && !withinOneText)) return walked;
  return excerpt(asText(ax.ask(document, "AXStringForTextMarkerRange", selected.markers)), maxChars);
}

function select(reading: WindowReading, filter: ReadFilter, maxChars: number): Excerpt | null {
  const focus = readFocus(reading);
  const frames = focus?.control.frames ?? [];
  if (!frames.toReversed().every((url) => filter.frame(url))) return null;
  if (focus && isField(focus.node)) {
    return filter.webOnly && frames.length === 0 ? null : inField(reading, focus, filter, maxChars);
  }
  const document = focus?.document ?? survey(reading, false).document?.element;
  if (document) return inPage(reading, document, filter, maxChars);
  if (!focus || filter.webOnly) return null;
  return excerpt(asText(reading.ax.get(focus.node.element, "AXSelectedText")), maxChars);
}

/** The selected text, in a field or across a page. */
export function readSelection(reading: WindowReading, filter: ReadFilter, maxChars: number): Excerpt | null {
  const selected = select(reading, filter, maxChars);
  return selected?.text ? selected : null;
}
