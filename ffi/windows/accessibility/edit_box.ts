/** Reads a classic edit box by its own messages, since MSAA knows nothing of its caret, selection or scrolling. */

import { type Excerpt, ReadError } from "../../../core/ports/observer.ts";
import { excerpt } from "../../shared/text.ts";
import { addressOf, fromWide, type Handle, wideBuffer } from "../native/abi.ts";
import * as C from "../native/constants.ts";
import { user32 } from "../native/libraries.ts";
import { ask, classOf, rectOf } from "../native/window.ts";

/** The box can only give its whole text, so a longer one is not read. */
const MAX_BOX_CHARS = 4_000_000;
const WORD = 0x10000;

/** Rich edit boxes are left out: they count a line break as one character in some messages and as two in others. */
export function isEditBox(window: Handle): boolean {
  return /^(?:WindowsForms\d+\.)?Edit(?:\.|$)/i.test(classOf(window));
}

/** Whether the box has one of the ES_ styles in `styles`. */
export function hasStyle(box: Handle, styles: number): boolean {
  return (user32().GetWindowLongW(box, C.GWL_STYLE) & styles) !== 0;
}

function wholeText(box: Handle): string {
  const length = Number(ask(box, C.WM_GETTEXTLENGTH));
  if (length < 0 || length > MAX_BOX_CHARS) throw new ReadError("the text is too long to be read");
  const text = wideBuffer(length + 1);
  ask(box, C.WM_GETTEXT, BigInt(length + 1), addressOf(text));
  return fromWide(text);
}

function selectionOf(box: Handle): [start: number, end: number] {
  const ends = new Uint32Array(new ArrayBuffer(2 * Uint32Array.BYTES_PER_ELEMENT));
  ask(box, C.EM_GETSEL, addressOf(ends), addressOf(ends.subarray(1)));
  return [ends[0]!, ends[1]!];
}

/** The whole text if it fits, and otherwise `maxChars` around the caret. */
export function boxValue(box: Handle, maxChars: number): Excerpt {
  const text = wholeText(box);
  return excerpt(text, maxChars, text.length > maxChars ? selectionOf(box)[1] - Math.ceil(maxChars / 2) : 0);
}

/** The selected text. */
export function boxSelection(box: Handle, maxChars: number): Excerpt {
  const [start, end] = selectionOf(box);
  return excerpt(start < end ? wholeText(box).slice(start, end) : "", maxChars);
}

/** The lines that are scrolled into view. */
export function boxShown(box: Handle, maxChars: number): Excerpt {
  if (!hasStyle(box, C.ES_MULTILINE)) return boxValue(box, maxChars);
  const lineStart = (line: number): number => Number(BigInt.asIntN(32, ask(box, C.EM_LINEINDEX, BigInt(line))));
  const first = Number(ask(box, C.EM_GETFIRSTVISIBLELINE));
  const bottom = Math.max(0, rectOf(box, "GetClientRect").height - 1);
  const hit = Number(BigInt.asUintN(32, ask(box, C.EM_CHARFROMPOS, 0n, BigInt(bottom * WORD + 1))));
  // The answer has only the low 16 bits of the line's number.
  const lines = (Math.floor(hit / WORD) - first) & (WORD - 1);
  const end = lineStart(first + lines + 1);
  return excerpt(wholeText(box).slice(Math.max(0, lineStart(first)), end < 0 ? undefined : end), maxChars);
}
