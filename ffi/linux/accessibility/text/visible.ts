/** Reads what is on screen, touching little that is not. */

import { areaOf, type Box, overlap } from "../../../shared/geometry.ts";
import { all, given, type Task } from "../../native/dbus/task.ts";
import { FEW, isShown, mayOverflow, nearChildren, uncovered } from "./children.ts";
import { choiceOf } from "./choice.ts";
import { ROLE } from "../constants.ts";
import { assertPlain, describe, factsOf, isField, type NodeFacts } from "../control.ts";
import { MAX_DEPTH, urlOf } from "../documents.ts";
import { apart, block, cell, EMBEDDED, embeddedOffsets, fill, finish } from "./layout.ts";
import {
  boxOf,
  characterBoxOf,
  childCountOf,
  childrenOf,
  embeddedAt,
  embeddedNumber,
  facesOf,
  keyOf,
  lengthOf,
  nameOf,
  type Node,
  TABLE,
  TEXT,
  textOf,
} from "../node.ts";
import type { Toolkit } from "../toolkit.ts";
import type { WindowRead } from "./window_read.ts";
import { ALWAYS_TEXT, CONTAINER, FURNITURE, NAMED, USUALLY_SHORT, WEB_DOCUMENT } from "../roles.ts";
import { withoutReadings } from "./ruby.ts";
import { shaped } from "./shape.ts";
import { shownRows } from "./table.ts";
import { linesAroundCaret, shownRange } from "./text_range.ts";

/** A read of the screen. */
export interface ScreenRead extends WindowRead {
  /** The keys of the focused node and its ancestors: a dialog may show although the place it belongs to does not. */
  focusPath: Set<string>;
  /** The key of the field that was last typed in, whose caret is in view. */
  typedIn?: string;
  /** Filled with ways to ask where the text that was read is now, for toolkits that send no event on scrolling. */
  landmarks: (() => Task<Box | undefined>)[];
  /** Whether to give up on a browser that has not measured its text, and not to estimate. */
  patient: boolean;
  /** How many of the units in which characters are measured make one of those in which nodes are. */
  textScale: number;
}

/** Where in the tree a read has got to. */
export interface TreePosition {
  view: Box;
  /** The URLs of the documents around it, innermost first. */
  frames: string[];
  /** Within a field that core allowed to be read. */
  inField: boolean;
  depth: number;
}

/** A text up to this long is taken whole if any of it shows. */
const SHORT = 1000;
/** The same for a widget whose text scrolls within its own box. */
const SHORT_SCROLLING = 120;
const TO_THE_END = -1;
/** The picture of an emoji is a part of the sentence around it. */
const EMOJI = /^(?:[\p{Extended_Pictographic}\p{Emoji_Component}]{1,12}|:[\w+-]+:)$/u;

/** Gecko draws an app's own controls as it does a page. All of Thunderbird's window is such markup. */
const isMarkup = (toolkit: Toolkit, { frames }: TreePosition): boolean =>
  frames.length > 0 || toolkit.engine === "gecko";

const readAll = (nodes: (Node | undefined)[], survey: ScreenRead, spot: TreePosition): Task<string[]> =>
  all(nodes.map((node) => node ? readShown(node, survey, spot) : given("")));

function* readChildren(node: Node, survey: ScreenRead, spot: TreePosition, count?: number): Task<string> {
  const near = yield* nearChildren(node, spot.view, survey.toolkit, count);
  return (yield* readAll(yield* uncovered(near, survey.focusPath, survey.toolkit), survey, spot)).join("");
}

/** Puts the child objects into the whole, short text of a node, which has a U+FFFC for each. */
function* readEmbedded(node: Node, text: string, survey: ScreenRead, spot: TreePosition): Task<string> {
  const count = embeddedOffsets(text).length;
  if (count === 0) return text;
  // Firefox has a child for each and no others; Chromium has children for the text between them too.
  const children = survey.toolkit.engine === "gecko" || count === text.length ? yield* childrenOf(node) : [];
  const numbers = Array.from({ length: count }, (_, i) => i);
  const embedded = children.length === count ? children : yield* all(numbers.map((i) => embeddedNumber(node, i)));
  return fill(text, yield* readAll(embedded, survey, spot));
}

function* readWebText(
  { node, role }: NodeFacts,
  survey: ScreenRead,
  spot: TreePosition,
  scrolls: boolean,
): Task<string> {
  const { toolkit, landmarks } = survey;
  const landmark = (): Task<Box | undefined> => boxOf(node, toolkit.origin);
  const isShort = (length: number): boolean => length <= SHORT;
  let text = USUALLY_SHORT.has(role) ? yield* textOf(node, 0, TO_THE_END) : undefined;
  if (text === undefined || !isShort(text.length) || embeddedOffsets(text).length > FEW) {
    const [length, count] = yield* all([lengthOf(node), childCountOf(node)]);
    const runsAreChildren = toolkit.engine === "chromium" && count > 0 && (!isShort(length) || count > FEW);
    if (length === 0 || length === count || runsAreChildren) return yield* readChildren(node, survey, spot, count);
    if (!isShort(length)) {
      landmarks.push(landmark);
      // Asked where one character is, Chromium measures the whole page, which would stall the typing in a large one.
      const { start, text } = yield* toolkit.engine === "chromium" && keyOf(node) === survey.typedIn
        ? linesAroundCaret(node, length, 2 * SHORT)
        : shownRange({ node, length, scrolls }, spot.view, survey);
      const embedded = yield* all(embeddedOffsets(text).map((offset) => embeddedAt(node, start + offset)));
      return fill(yield* withoutReadings(node, { start, text }, toolkit), yield* readAll(embedded, survey, spot));
    }
    text = (yield* textOf(node, 0, length)) ?? "";
  }
  if (text && !text.startsWith(EMBEDDED)) landmarks.push(landmark);
  text = yield* withoutReadings(node, { start: 0, text }, toolkit);
  return yield* readEmbedded(node, text, survey, spot);
}

function* readWidgetText({ node }: NodeFacts, survey: ScreenRead, spot: TreePosition, scrolls: boolean): Task<string> {
  const { toolkit } = survey;
  const length = yield* lengthOf(node);
  if (length === 0) return scrolls ? "" : yield* readChildren(node, survey, spot);
  if (length <= (scrolls ? SHORT_SCROLLING : SHORT)) {
    return yield* readEmbedded(node, (yield* textOf(node, 0, length)) ?? "", survey, spot);
  }
  if (!toolkit.marksShowing) survey.landmarks.push(() => characterBoxOf(node, 0, toolkit.origin));
  return (yield* shownRange({ node, length, scrolls }, spot.view, survey)).text;
}

function* readWidget(known: NodeFacts, survey: ScreenRead, spot: TreePosition, scrolls: boolean): Task<string> {
  const { node, role } = known;
  if (CONTAINER.has(role)) return yield* readChildren(node, survey, spot);
  const faces = yield* facesOf(node);
  // GTK 4 has every row on screen as a child, and no more.
  if (faces.includes(TABLE) && survey.toolkit.marksShowing) {
    const view = overlap(spot.view, (yield* boxOf(node, survey.toolkit.origin)) ?? spot.view);
    const rows = yield* all((yield* shownRows(node, view, survey.toolkit)).map((row) => readAll(row, survey, spot)));
    return rows.map((cells) => block(cells.map(cell).join("").replace(/^\t+/, ""))).join("");
  }
  const inner = yield* faces.includes(TEXT)
    ? readWidgetText(known, survey, spot, scrolls)
    : readChildren(node, survey, spot);
  yield* assertPlain(known, inner, survey.toolkit);
  // The name of a spreadsheet's empty cell is its address.
  const told = inner ? role !== ROLE.PAGE_TAB : role === ROLE.TABLE_CELL && faces.includes(TEXT);
  if (told || !NAMED.has(role)) return inner;
  return block(yield* nameOf(node)) + inner;
}

function* readInside(known: NodeFacts, survey: ScreenRead, spot: TreePosition, scrolls = false): Task<string> {
  const { node, role } = known;
  if (!isMarkup(survey.toolkit, spot)) return yield* readWidget(known, survey, spot, scrolls);
  if (role === ROLE.IMAGE) return (yield* nameOf(node)).match(EMOJI)?.[0] ?? "";
  if (ALWAYS_TEXT.has(role) || (yield* facesOf(node)).includes(TEXT)) {
    return yield* readWebText(known, survey, spot, scrolls);
  }
  return yield* readChildren(node, survey, spot);
}

function* readField(known: NodeFacts, survey: ScreenRead, spot: TreePosition): Task<string> {
  const control = yield* describe(known, spot.frames, survey.toolkit);
  const read = (): string =>
    finish(survey.connection.run(
      control.role === "terminal"
        ? readScreen(known.node)
        : readInside(known, survey, { ...spot, inField: true }, control.role === "text_area"),
    ));
  const text = survey.filter.field(control, read);
  return control.role === "text_field" && spot.frames.length && !text.includes("\n") ? apart(text) : block(text);
}

/** What is chosen in a closed drop-down. It is a value like any field's, so core decides whether it is read. */
function* readChoice(known: NodeFacts, survey: ScreenRead, spot: TreePosition): Task<string> {
  const control = yield* describe(known, spot.frames, survey.toolkit);
  const read = (): string => survey.connection.run(choiceOf(known.node, survey.toolkit));
  return survey.filter.field({ ...control, role: "text_field" }, read);
}

/** A terminal exposes its screen and no more. */
function* readScreen(node: Node): Task<string> {
  return (yield* textOf(node, 0, yield* lengthOf(node))) ?? "";
}

/** The text that shows of `node` and of what is under it, with the marks of layout.ts. */
export function* readShown(node: Node, survey: ScreenRead, outer: TreePosition): Task<string> {
  survey.nodes--;
  if (survey.nodes < 0 || outer.depth > MAX_DEPTH) return "";
  const { toolkit, filter } = survey;
  const spot = { ...outer, depth: outer.depth + 1 };
  const known = yield* factsOf(node);
  const { role, states } = known;
  const isDocument = WEB_DOCUMENT.has(role);
  const inWeb = isDocument || spot.frames.length > 0;
  if (FURNITURE.has(role) || (role === ROLE.TOOL_BAR && !inWeb && !filter.toolbars)) return "";
  const field = isField(known, inWeb, spot.inField);
  if (!isShown(states, toolkit)) {
    if (!inWeb || isDocument || field || role === ROLE.PARAGRAPH) return "";
    const overflows = survey.focusPath.has(keyOf(node)) || mayOverflow(yield* boxOf(node, toolkit.origin), spot.view);
    return overflows ? block(yield* readChildren(node, survey, spot)) : "";
  }
  if (isDocument || (!toolkit.marksShowing && !inWeb)) {
    const [box, url] = yield* all([boxOf(node, toolkit.origin), isDocument ? urlOf(node) : given("")]);
    if (box) spot.view = overlap(box, spot.view);
    if (!areaOf(spot.view) || (isDocument && !filter.frame(url))) return "";
    if (isDocument) spot.frames = [url, ...spot.frames];
  }
  if (field) return yield* readField(known, survey, spot);
  let text = yield* readInside(known, survey, spot);
  if (role === ROLE.COMBO_BOX && !finish(text)) text = yield* readChoice(known, survey, spot);
  return isMarkup(toolkit, spot) ? yield* shaped(known, text, toolkit) : block(text);
}
