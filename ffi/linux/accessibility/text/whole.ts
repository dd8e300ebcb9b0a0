/** Reads a field's value or a selection, whether it is on screen or not. */

import { type Excerpt, ReadError } from "../../../../core/ports/observer.ts";
import { all, given, type Task } from "../../native/dbus/task.ts";
import { assertPlain, describe, factsOf, isField, isSecure, type NodeFacts } from "../control.ts";
import { urlOf } from "../documents.ts";
import { EMBEDDED, embeddedOffsets, endsInSpace, fill, finish, plainSpaces } from "./layout.ts";
import {
  caretOf,
  childrenOf,
  embeddedAt,
  facesOf,
  lengthOf,
  type Node,
  selectionCountOf,
  selectionOf,
  TEXT,
  textOf,
} from "../node.ts";
import { excerptOf, type WindowRead } from "./window_read.ts";
import { FURNITURE, WEB_DOCUMENT } from "../roles.ts";
import { shaped } from "./shape.ts";
import { aroundCaret, type TextRange } from "./text_range.ts";

/** Of one node's child objects, no more than these are read. */
const MAX_EMBEDDED = 120;

interface Scope {
  frames: string[];
  inField: boolean;
  /** Only what is selected of it counts. */
  selected: boolean;
  maxChars: number;
}

function* expand(node: Node, { start, text }: TextRange, reading: WindowRead, scope: Scope): Task<string> {
  const offsets = scope.frames.length ? embeddedOffsets(text) : [];
  if (offsets.length === 0) return text;
  const last = [...text].length - 1;
  const parts = yield* all(
    offsets.slice(0, MAX_EMBEDDED).map(function* (offset) {
      const child = yield* embeddedAt(node, start + offset);
      // Only the objects at its two ends can be partly inside a selection.
      const selected = scope.selected && (offset === 0 || offset === last);
      return child ? yield* readObject(child, reading, { ...scope, selected }) : "";
    }),
  );
  if (offsets.length <= MAX_EMBEDDED) return fill(text, parts);
  reading.nodes = -1;
  return fill(text.split(EMBEDDED, MAX_EMBEDDED + 1).join(EMBEDDED), parts);
}

function* readText(node: Node, reading: WindowRead, scope: Scope): Task<string> {
  if (!(yield* facesOf(node)).includes(TEXT)) {
    const children = scope.frames.length ? (yield* childrenOf(node)).slice(0, MAX_EMBEDDED) : [];
    return (yield* all(children.map((child) => readObject(child, reading, scope)))).join("");
  }
  if (scope.selected && (yield* selectionCountOf(node)) < 1) return "";
  const ends = scope.selected ? yield* selectionOf(node) : [0, yield* lengthOf(node)];
  const start = Math.max(0, Math.min(...ends));
  const end = Math.max(...ends);
  // One character too many shows that there was more.
  const text = end > start ? yield* textOf(node, start, Math.min(end, start + scope.maxChars + 1)) : "";
  return yield* expand(node, { start, text: text ?? "" }, reading, scope);
}

function* readKnown(known: NodeFacts, reading: WindowRead, scope: Scope): Task<string> {
  const { node } = known;
  if (!isField(known, scope.frames.length > 0, scope.inField)) return yield* readText(node, reading, scope);
  const control = yield* describe(known, scope.frames, reading.toolkit);
  const read = (): string => finish(reading.connection.run(readText(node, reading, { ...scope, inField: true })));
  return reading.filter.field(control, read);
}

function* readObject(node: Node, reading: WindowRead, scope: Scope): Task<string> {
  reading.nodes--;
  if (reading.nodes < 0) return "";
  const known = yield* factsOf(node);
  const { role } = known;
  if (FURNITURE.has(role)) return "";
  if (WEB_DOCUMENT.has(role)) {
    const url = yield* urlOf(node);
    if (!reading.filter.frame(url)) return "";
    scope = { ...scope, frames: [url, ...scope.frames] };
  }
  return yield* shaped(known, yield* readKnown(known, reading, scope), reading.toolkit);
}

/** What is selected in `known`. `frames` are the URLs of the documents that it is or is in, already allowed. */
export function* readSelection(
  known: NodeFacts,
  frames: string[],
  reading: WindowRead,
  maxChars: number,
): Task<Excerpt> {
  const text = yield* readKnown(known, reading, { frames, inField: false, selected: true, maxChars });
  return excerptOf(text, reading, maxChars);
}

/** The value of a field: all of it, or `maxChars` around the caret. */
export function* readValue(node: Node, frames: string[], reading: WindowRead, maxChars: number): Task<Excerpt> {
  const [known, faces] = yield* all([factsOf(node), facesOf(node)]);
  if (!known.role) throw new ReadError("the control has gone");
  // It may have become one since core looked at it.
  if (yield* isSecure(known, reading.toolkit)) throw new ReadError("a password field is never read");
  const length = yield* faces.includes(TEXT) ? lengthOf(node) : given(0);
  let stretch = yield* aroundCaret(node, length, maxChars);
  yield* assertPlain(known, stretch.text, reading.toolkit);
  const offsets = frames.length ? embeddedOffsets(stretch.text) : [];
  if (offsets.length === 0) {
    const text = plainSpaces(stretch.text).replaceAll(EMBEDDED, "");
    // Firefox props up a space at the end of rich text with a line break.
    return { text: frames.length ? text.replace(/ \n$/, " ") : text, partial: length > maxChars };
  }
  const crowded = offsets.length > MAX_EMBEDDED;
  if (crowded) stretch = yield* aroundCaret(node, length, MAX_EMBEDDED);
  const marked = yield* expand(node, stretch, reading, { frames, inField: true, selected: false, maxChars });
  const text = finish(marked) + (endsInSpace(marked) ? " " : "");
  const partial = crowded || length > maxChars || reading.nodes < 0;
  if (text.length <= maxChars) return { text, partial };
  const caret = text.length * ((yield* caretOf(node)) - stretch.start + 1) / [...stretch.text].length;
  const start = Math.max(0, Math.min(Math.round(caret - maxChars / 2), text.length - maxChars));
  return { text: text.slice(start, start + maxChars).toWellFormed(), partial: true };
}
