import type { Excerpt } from "../../core/ports/observer.ts";

/** Half a surrogate pair at a cut, as it is or as a decoder replaced it. */
const BROKEN_START = /^[\udc00-\udfff\ufffd]/;
const BROKEN_END = /[\ud800-\udbff\ufffd]$/;

export const NO_TEXT: Excerpt = { text: "", partial: false };

/** `text` with one kind of line break and tabs for Word's ends of cells, without padding and marks for embedded objects. */
export function plain(text: string): string {
  return text.replace(/\r\n?|[\v\u2028\u2029]/g, "\n").replace(/[\0\ufffc]/g, "").replaceAll("\x07", "\t");
}

/** The excerpt for `part`, which stands at `start` in a text of `length` UTF-16 units. */
export function excerptAt(part: string, start: number, length: number): Excerpt {
  const before = start > 0;
  const after = start + part.length < length;
  const rest = before ? part.replace(BROKEN_START, "") : part;
  return { text: plain(after ? rest.replace(BROKEN_END, "") : rest).toWellFormed(), partial: before || after };
}

/** The first `maxChars` of `text`, or those from `start` on, or the last if fewer follow. */
export function excerpt(text: string, maxChars: number, start = 0): Excerpt {
  const from = Math.max(0, Math.min(start, text.length - maxChars));
  return excerptAt(text.slice(from, from + maxChars), from, text.length);
}
