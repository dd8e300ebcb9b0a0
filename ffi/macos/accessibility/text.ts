/** Parts of the text of one element, asked for by range so that a long document is never copied whole. */

import { type Excerpt, ReadError } from "../../../core/ports/observer.ts";
import type { Box } from "../../shared/geometry.ts";
import { excerpt, excerptAt } from "../../shared/text.ts";
import { asRange, asRect, type Ax, type AxRange, FAILED } from "../native/ax.ts";
import type { Ref } from "../native/symbols.ts";
import { sideOf } from "./geometry.ts";

const EXTENT = ["AXNumberOfCharacters", "AXSelectedTextRange", "AXVisibleCharacterRange"] as const;
/** Text that is longer than this and claims to be all visible is checked against the screen. */
const SURELY_FITS = 1500;

interface Source {
  length: number;
  selected?: AxRange;
  shown?: AxRange;
  slice(start: number, end: number): Excerpt;
}

function wholeValue(ax: Ax, element: Ref, expected: boolean): string {
  const value = ax.get(element, "AXValue");
  if (typeof value === "string" || typeof value === "number") return String(value);
  if (value === FAILED || expected) throw new ReadError("The app did not give the control's text.");
  return "";
}

function open(ax: Ax, element: Ref, known?: string): Source {
  const got = ax.batch(element, EXTENT);
  const counted = got.AXNumberOfCharacters;
  // Some editors count no characters though they have a value.
  const whole = known ?? (typeof counted === "number" && counted > 0 ? undefined : wholeValue(ax, element, false));
  const length = whole?.length ?? Number(counted);
  return {
    length,
    selected: asRange(got.AXSelectedTextRange),
    shown: asRange(got.AXVisibleCharacterRange),
    slice(start, end) {
      if (end <= start) return { text: "", partial: length > 0 };
      const ranged = whole ?? ax.ask(element, "AXStringForRange", ax.range({ start, length: end - start }));
      const part = whole === undefined && typeof ranged === "string" && ranged !== ""
        ? ranged
        : (whole ?? wholeValue(ax, element, true)).slice(start, end);
      // An app may give less than it counts, which is no cut.
      return excerptAt(part, start, start + part.length + length - end);
    },
  };
}

/** At most `maxChars` between `from` and `to`, as nearly centred on the caret as can be. */
function nearCaret(source: Source, from: number, to: number, maxChars: number): Excerpt {
  const caret = source.selected?.start ?? from;
  const start = Math.max(from, Math.min(caret - Math.floor(maxChars / 2), to - maxChars));
  return source.slice(start, Math.min(to, start + maxChars));
}

function firstIndex(length: number, passes: (index: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

function shownEnds(ax: Ax, element: Ref, { shown, length }: Source, view?: Box): [number, number] {
  if (shown && shown.length > 0 && shown.length < length) {
    return [Math.min(shown.start, length), Math.min(shown.start + shown.length, length)];
  }
  if (length <= SURELY_FITS || !view) return [0, length];
  // Two characters, since a line break alone has no box.
  const side = (start: number): string | undefined => {
    const range = ax.range({ start: Math.min(start, length - 2), length: 2 });
    return sideOf(asRect(ax.ask(element, "AXBoundsForRange", range)), view);
  };
  return [firstIndex(length, (i) => side(i) !== "above"), firstIndex(length, (i) => side(i) === "below")];
}

/** All of a field's text, or the `maxChars` around the caret. */
export function fieldText(ax: Ax, element: Ref, maxChars: number): Excerpt {
  const source = open(ax, element);
  return nearCaret(source, 0, source.length, maxChars);
}

/** A terminal's screen, after as much scrollback as fits. */
export function terminalText(ax: Ax, element: Ref, maxChars: number): Excerpt {
  const source = open(ax, element);
  const [, end] = shownEnds(ax, element, source);
  return source.slice(Math.max(0, end - maxChars), end);
}

/** The part of a field's text that lies in `view`. */
export function shownText(ax: Ax, element: Ref, view: Box | undefined, maxChars: number, known?: string): Excerpt {
  const source = open(ax, element, known);
  const [from, to] = shownEnds(ax, element, source, view);
  return { text: nearCaret(source, from, to, maxChars).text, partial: to - from > maxChars };
}

/** The part of a label or a run of a page's text that lies in `view`. */
export function staticText(ax: Ax, element: Ref, view: Box | undefined, maxChars: number): Excerpt {
  const value = ax.get(element, "AXValue");
  const text = typeof value === "string" ? value : "";
  return text.length > SURELY_FITS ? shownText(ax, element, view, maxChars, text) : excerpt(text, maxChars);
}

/** What is selected in a field, to be read later; undefined if nothing is. */
export function fieldSelection(ax: Ax, element: Ref, maxChars: number): (() => Excerpt) | undefined {
  const range = asRange(ax.get(element, "AXSelectedTextRange"));
  if (!range?.length) return undefined;
  return () => {
    const source = open(ax, element);
    const end = Math.min(source.length, range.start + Math.min(range.length, maxChars));
    return { text: source.slice(range.start, end).text, partial: range.length > maxChars };
  };
}
