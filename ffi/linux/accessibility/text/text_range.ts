/** The part of a long text that is on screen. An editor is one node that holds its whole file. */

import { ReadError } from "../../../../core/ports/observer.ts";
import { areaOf, bottomOf, type Box, overlap, scaled } from "../../../shared/geometry.ts";
import { all, given, type Task } from "../../native/dbus/task.ts";
import { ROLE } from "../constants.ts";
import { boxOf, caretOf, characterBoxOf, childrenOf, type Node, rangeValueOf, roleOf, textOf } from "../node.ts";
import { crossing, type PlacedItem } from "./search.ts";
import type { Toolkit } from "../toolkit.ts";

/** A stretch of a node's text. */
export interface TextRange {
  start: number;
  text: string;
}

/** No screen shows more. */
const MAX_SHOWN = 32_000;
/** Where nothing tells what is shown, this much around the caret is taken. */
const AROUND_CARET = 4000;
/** Lines are counted in a text up to this long; in a longer one they are taken to be alike. */
const MAX_COUNTED = 2_000_000;
const TYPICAL_LINE = 60;
const NEAR_AN_END = [0, 1, 5, 40];

function* stretch(node: Node, start: number, end: number): Task<TextRange> {
  return { start, text: (yield* textOf(node, start, Math.min(end, start + MAX_SHOWN))) ?? "" };
}

/** The stretch between two offsets that lie in rows just off screen, without what it has of those rows. */
function* between(node: Node, start: number, end: number, length: number, slack: [number, number]): Task<TextRange> {
  const characters = [...(yield* stretch(node, start, end)).text];
  const head = characters.slice(0, slack[0]);
  const tail = characters.slice(characters.length - slack[1]);
  const from = (head.includes("\n") ? head.indexOf("\n") : head.indexOf(" ")) + 1;
  const cut = tail.includes("\n") ? tail.lastIndexOf("\n") : tail.lastIndexOf(" ");
  const to = end < length && cut >= 0 ? characters.length - tail.length + cut : characters.length;
  return { start: start + from, text: characters.slice(from, to).join("") };
}

function* verticalBar(node: Node, toolkit: Toolkit, depth = 2): Task<Node | undefined> {
  function* check(child: Node): Task<Node | undefined> {
    const [role, box] = yield* all([roleOf(child), boxOf(child, toolkit.origin)]);
    if (role === ROLE.SCROLL_BAR) return box && box.height > box.width ? child : undefined;
    return depth > 1 ? yield* verticalBar(child, toolkit, depth - 1) : undefined;
  }
  return (yield* all((yield* childrenOf(node)).map(check))).find(Boolean);
}

/** Qt's plain text editor does not say where its characters are, but its scroll bar counts rows. */
function* byScrollBar(
  node: Node,
  length: number,
  view: Box,
  letter: Box,
  toolkit: Toolkit,
): Task<TextRange | undefined> {
  const bar = toolkit.engine ? undefined : yield* verticalBar(node, toolkit);
  if (!bar) return length <= MAX_SHOWN ? yield* stretch(node, 0, length) : undefined;
  const [top, lastTop] = yield* all([rangeValueOf(bar, "CurrentValue"), rangeValueOf(bar, "MaximumValue")]);
  const rows = Math.floor(view.height / letter.height);
  if (length > MAX_COUNTED) {
    const start = Math.floor(length * top / (lastTop + rows));
    return yield* stretch(node, start, Math.min(length, start + rows * TYPICAL_LINE));
  }
  const lines = ((yield* textOf(node, 0, length)) ?? "").split("\n");
  const columns = Math.max(1, Math.floor(view.width / Math.max(1, letter.width)));
  const heights = lines.map((line) => Math.max(1, Math.ceil(line.length / columns)));
  // The bar counts a line's wrapped rows only once that line has been drawn.
  const wrappedRows = heights.reduce((sum, height) => sum + height - 1, 0);
  const counted = wrappedRows && Math.min(1, Math.max(0, lastTop + rows - lines.length) / wrappedRows);
  let first = 0;
  let last = 0;
  if (top > 0 && top === lastTop) {
    first = lines.length;
    last = lines.length;
    for (let used = 0; first > 0 && used < rows; first--) used += heights[first - 1]!;
  } else {
    for (let row = 0; first < lines.length - 1; first++) {
      row += 1 + (heights[first]! - 1) * counted;
      if (row > top) break;
    }
    last = first;
    for (let used = 0; last < lines.length && used <= rows; last++) used += heights[last]!;
  }
  return { start: 0, text: lines.slice(first, last).join("\n").slice(0, MAX_SHOWN) };
}

/** The first of the characters at `offsets` that has a place. White space often has none. */
function* firstPlaced(node: Node, offsets: number[], toolkit: Toolkit): Task<PlacedItem | undefined> {
  for (const index of offsets) {
    const box = yield* characterBoxOf(node, index, toolkit.origin);
    if (box && box.height > 0) return { index, box };
  }
}

/** What shows `within` a box of a node's text. It `scrolls` if it may be longer than the node's own box. */
export function* shownRange(
  { node, length, scrolls }: { node: Node; length: number; scrolls: boolean },
  within: Box,
  { toolkit, patient, textScale }: { toolkit: Toolkit; patient: boolean; textScale: number },
): Task<TextRange> {
  const box = scaled((yield* boxOf(node, toolkit.origin)) ?? within, textScale);
  const view = scaled(within, textScale);
  if (!scrolls && box.height <= view.height) return yield* stretch(node, 0, length);
  const shown = areaOf(overlap(box, view)) ? overlap(box, view) : view;
  const [first, last] = yield* all([
    firstPlaced(node, NEAR_AN_END, toolkit),
    firstPlaced(node, NEAR_AN_END.map((offset) => length - 1 - offset), toolkit),
  ]);
  // Qt's plain text editor puts every line at the top, so places count only if they span more than the box shows.
  if (first && last && bottomOf(last.box) - first.box.y > (scrolls ? box.height : first.box.height)) {
    if (bottomOf(last.box) <= shown.y || first.box.y >= bottomOf(shown)) return { start: 0, text: "" };
    const place = (offset: number): Task<Box | undefined> => characterBoxOf(node, offset, toolkit.origin);
    const edge = (y: number) =>
      bottomOf(first.box) > y || bottomOf(last.box) <= y ? given(undefined) : crossing(place, first, last, y);
    const [top, bottom] = yield* all([edge(shown.y), edge(bottomOf(shown) + first.box.height - 1)]);
    const slack = [top, bottom].map((rows) => rows ? rows.after.index - rows.before.index : 0) as [number, number];
    return yield* between(node, top?.before.index ?? 0, bottom?.after.index ?? length, length, slack);
  }
  // A browser measures characters only after it has been asked for one.
  if (toolkit.engine && !(first && last) && patient) throw new ReadError("the browser has not measured its text yet");
  if (!scrolls) {
    const offsetAt = (y: number): number => Math.round(length * (y - box.y) / box.height);
    return yield* stretch(node, Math.max(0, offsetAt(shown.y)), Math.min(length, offsetAt(bottomOf(shown))));
  }
  const counted = first ? yield* byScrollBar(node, length, shown, first.box, toolkit) : undefined;
  return counted ?? (yield* aroundCaret(node, length, AROUND_CARET));
}

/** At most `maxChars` of the text, with the caret as near their middle as can be. */
export function* aroundCaret(node: Node, length: number, maxChars: number): Task<TextRange> {
  const caret = length > maxChars ? yield* caretOf(node) : 0;
  const start = Math.max(0, Math.min(caret - (maxChars >> 1), length - maxChars));
  const text = length ? yield* textOf(node, start, Math.min(length, start + maxChars)) : "";
  if (text === undefined) throw new ReadError("the text has gone");
  return { start, text };
}

/** The same, without the lines that are cut short at its ends. */
export function* linesAroundCaret(node: Node, length: number, maxChars: number): Task<TextRange> {
  const { start, text } = yield* aroundCaret(node, length, maxChars);
  const characters = [...text];
  const first = characters.indexOf("\n");
  const last = characters.lastIndexOf("\n");
  if (first === last) return { start, text };
  const from = start > 0 ? first + 1 : 0;
  return { start: start + from, text: characters.slice(from, start + maxChars < length ? last : undefined).join("") };
}
