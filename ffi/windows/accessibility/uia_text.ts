/** Reads text through the Text pattern, which bounds each read and never changes the app's selection. */

import type { Excerpt } from "../../../core/ports/observer.ts";
import { excerpt, NO_TEXT } from "../../shared/text.ts";
import { type ComRef, itemsOf } from "../native/com.ts";
import * as C from "../native/constants.ts";
import { IUIAutomationTextPattern, IUIAutomationTextRange, IUIAutomationTextRangeArray } from "../native/interfaces.ts";
import { MAX_CHILDREN } from "./node.ts";

export type TextPattern = ComRef<typeof IUIAutomationTextPattern>;
export type UiaRange = ComRef<typeof IUIAutomationTextRange>;

export const START = C.TextPatternRangeEndpoint_Start;
export const END = C.TextPatternRangeEndpoint_End;

/** The console pads every row with blanks to the width of its window, which is taken to be no more than this. */
const WIDEST_ROW = 400;
const USUAL_ROW = 80;

function rawText(range: UiaRange, maxChars: number): string {
  // Some versions of the console fill the text up to the length that was asked for.
  return range.string("GetText", maxChars).replaceAll("\0", "");
}

/** The first `maxChars` of `range`. */
export function textOf(range: UiaRange, maxChars: number): Excerpt {
  return excerpt(rawText(range, maxChars + 1), maxChars);
}

/** The ranges that are selected, or on screen. */
export function rangesOf(pattern: TextPattern, method: "GetSelection" | "GetVisibleRanges"): UiaRange[] {
  return itemsOf(pattern.maybe(IUIAutomationTextRangeArray, method), IUIAutomationTextRange, MAX_CHILDREN);
}

/** A copy whose ends can be moved. */
export function copyOf(range: UiaRange): UiaRange {
  return range.object(IUIAutomationTextRange, "Clone");
}

/** The text of `ranges`, each on lines of its own. */
export function joinedText(ranges: UiaRange[], maxChars: number): Excerpt {
  let text = "";
  for (const range of ranges) {
    if (text.length > maxChars) break;
    if (text && !/[\r\n]$/.test(text)) text += "\n";
    text += rawText(range, maxChars + 1);
  }
  return excerpt(text, maxChars);
}

/** The whole text if it fits, and otherwise `maxChars` around the caret. */
export function aroundCaret(pattern: TextPattern, maxChars: number): Excerpt {
  const whole = textOf(pattern.object(IUIAutomationTextRange, "get_DocumentRange"), maxChars);
  const caret = whole.partial && (rangesOf(pattern, "GetSelection")[0] ?? rangesOf(pattern, "GetVisibleRanges")[0]);
  if (!caret) return whole;
  const range = copyOf(caret);
  const move = (endpoint: number, count: number): number =>
    Math.abs(range.number("MoveEndpointByUnit", endpoint, C.TextUnit_Character, count));
  range.call("MoveEndpointByRange", START, caret, END);
  const after = move(END, Math.floor(maxChars / 2));
  const before = move(START, after - maxChars);
  if (before + after < maxChars) move(END, maxChars - before - after);
  return { text: textOf(range, maxChars).text, partial: true };
}

/** The end of a terminal's screen, after as many as `scrollbackChars` of what is above it. */
export function terminalText(pattern: TextPattern, maxChars: number, scrollbackChars: number): Excerpt {
  const rows = rangesOf(pattern, "GetVisibleRanges");
  if (!rows[0]) return NO_TEXT;
  const range = copyOf(rows[0]);
  range.call("MoveEndpointByRange", END, rows.at(-1)!, END);
  const wanted = Math.ceil(scrollbackChars / USUAL_ROW);
  const above = wanted && -range.number("MoveEndpointByUnit", START, C.TextUnit_Line, -wanted);
  const lines = textOf(range, (Math.abs(above) + WIDEST_ROW) * WIDEST_ROW).text.split("\n");
  const text = lines.map((line) => line.trimEnd()).join("\n").trimEnd();
  const last = excerpt(text, maxChars, Infinity);
  return { text: last.text, partial: last.partial || (wanted > 0 && above === wanted) };
}
