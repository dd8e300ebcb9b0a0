/** Finds where the value after a label ends. */

import { hasBothCases, isRandom } from "../randomness.ts";
import { endAt, matchAt, type SecretRange } from "../scan.ts";

export interface LabelledValue extends SecretRange {
  text: string;
  quoted: boolean;
}

const MAX_VALUE = 512;
const MIN_NOISE = 8;

const OPENING = /(?:[bruNL@]|(?:Some|String|Secret\w{0,6}|new String)\()?(\\{0,3}["'`]|[“„«‘「])(?:""|'')?/y;
const CLOSING: Record<string, string> = { "“": "”", "„": "“", "«": "»", "‘": "’", "「": "」" };
const BARE = new RegExp(
  String
    .raw`(?:[^\s"'\x60<\\&;,”»│\x1b\u3000-\u9fff\uac00-\ud7af\uff00-\uffef]|["'\x60<](?=[A-Za-z\d])|\\(?![nrt"'\s])|` +
    String.raw`[&;,](?![\s"']|amp;|[A-Za-z_][\w.-]{0,24}[=:(]|(?<=;)[A-Za-z ]{1,24}=)){1,${MAX_VALUE}}`,
  "y",
);
const REST_OF_TOKEN = /[\w+/=.~%-]*/y;

function withoutPunctuation(value: string): string {
  let end = value.length;
  const closes = (close: string, open: string): boolean => value[end - 1] === close && !value.includes(open);
  while (end && (",;.".includes(value[end - 1]!) || closes(")", "(") || closes("]", "[") || closes("}", "{"))) end--;
  return value.slice(0, end);
}

/**
 * The quoted or bare value at `offset`. A quote that is never closed runs to the end of the word. In a URL that
 * `isEncoded` inside another, an encoded ampersand ends it.
 */
export function readValue(text: string, offset: number, isEncoded: boolean): LabelledValue | undefined {
  const quote = matchAt(OPENING, text, offset);
  const start = offset + (quote?.[0].length ?? 0);
  if (quote) {
    const line = text.slice(start, start + MAX_VALUE).split("\n", 1)[0]!;
    const mark = CLOSING[quote[1]!] ?? quote[1]!;
    let length = line.indexOf(mark);
    while (length > 0 && line[length - 1] === "\\") length = line.indexOf(mark, length + 1);
    if (length === 0) return;
    if (length > 0) return { start, end: start + length, text: line.slice(0, length), quoted: true };
  }
  const bare = matchAt(BARE, text, start)?.[0];
  const value = bare && withoutPunctuation(isEncoded ? bare.split("%26", 1)[0]! : bare);
  return value ? { start, end: start + value.length, text: value, quoted: false } : undefined;
}

const LAST_WORD = /[!#-&(-[\]-_a-~]{10,64}(?=[ \t]*(?:[\r\n]|$))/y;
/** What code, markup, templates and lists of settings have in them, and a generated password has only by chance. */
const SYNTAX =
  /REDACTED_|[&;,][A-Za-z_]{2,}=|<\/|\(\)|^\$?\{[\w:.-]*\}|^<[a-z_-]+\d?>|^[a-z_$]+[.([][a-z_$]|[,;)\]}]$|^[~.]?\/[a-z]+\//;

/** The rest of the line at `offset` if it is one generated password, with signs that would end or hide another value. */
export function readNoise(text: string, offset: number): LabelledValue | undefined {
  const word = matchAt(LAST_WORD, text, offset)?.[0];
  if (!word || !/[^\w.-]/.test(word) || SYNTAX.test(word)) return;
  const letters = word.replace(/[\W_]/g, "");
  const isNoise = letters.length >= MIN_NOISE && hasBothCases(letters) && /\d/.test(letters) && isRandom(letters);
  return isNoise ? { start: offset, end: offset + word.length, text: word, quoted: false } : undefined;
}

/** The end of `value`, which may be longer than what was read of it. */
export function fullEnd(text: string, value: LabelledValue): number {
  return value.text.length >= MAX_VALUE - 2 ? endAt(REST_OF_TOKEN, text, value.end) : value.end;
}
