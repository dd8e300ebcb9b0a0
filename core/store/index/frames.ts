/**
 * Grams that leave words out. Every page of prose has "the" and "of", so ordinary grams rule out none of them for the
 * expression `the \w+ of the \w+ of`. But few pages have those words in just that order and at those distances.
 *
 * A word is here a run of characters that `\s` does not match, and a frame is a row of words of which some are skipped.
 * Frames are built around short words, which in most languages are the common ones. A longer word has its own grams.
 */

import { skeleton } from "../../base/fold.ts";

/**
 * The frames that are taken, with a character for each word: `w` is a whole short word, and `_` a word that is skipped.
 * An expression may begin and end inside a word, so `<` is only the end of a word, and `>` the start of one. Each frame
 * costs from 0.5% to 1.5% of the store's size.
 */
const FRAMES = ["<_w_>", "<_ww_>", "<w_w>", "w__w", "w___w"];
const SHORT_WORD = 3;

/** All that `\s` matches within a line. */
export const SPACES = "\t\v\f\r \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a" +
  "\u2028\u2029\u202f\u205f\u3000\ufeff";
/** In the text of a query, this stands for any characters of a word. No stored text has it. */
export const UNKNOWN = "\0";

/** A word has three hashes, in this order. Each is NONE if it is not known, as is the first for a long word. */
const PARTS = "w<>";
const NONE = 0;
/** For each frame, where its hashes lie from those of its first word. Whole words lead, since they fail most often. */
const PLACES = FRAMES.map((frame) =>
  [...PARTS].flatMap((part, kind) => [...frame].flatMap((word, at) => word === part ? at * PARTS.length + kind : []))
);

const [NEWLINE, SPACE, LETTER_A] = [..."\n a"].map((character) => character.charCodeAt(0)) as [number, number, number];
const FIRST_WIDE = 0x80;
const LOWER_CASE_BIT = 0x20;
const FNV_PRIME = 0x01000193;

const foldedCodes = new Map<number, number>();

/** One number for all the code units that an expression which ignores case takes for the same. */
function folded(code: number): number {
  if (code < FIRST_WIDE) return code | LOWER_CASE_BIT;
  if (!foldedCodes.has(code)) {
    // Half of a surrogate pair becomes U+FFFD, whichever it is.
    const first = skeleton(String.fromCharCode(code).toWellFormed()).charCodeAt(0) || 0;
    foldedCodes.set(code, first < FIRST_WIDE ? folded(first) : first);
  }
  return foldedCodes.get(code)!;
}

function endsWord(code: number): boolean {
  if (code === SPACE || code === NEWLINE) return true;
  return (code < SPACE || code >= FIRST_WIDE) && SPACES.includes(String.fromCharCode(code));
}

function hashOf(text: string, start: number, end: number): number {
  let hash = 1;
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code === 0) return NONE;
    hash = Math.imul(hash ^ folded(code), FNV_PRIME);
  }
  return hash | 1;
}

/** How much of a word is taken at the end that has the character at `edge`. An expression may give no more than "a". */
function edgeLength(text: string, edge: number, wordLength: number): number {
  return wordLength === 1 || folded(text.charCodeAt(edge)) === LETTER_A ? 1 : 2;
}

/** Takes the frames of a line, whose words have the first `count` of `hashes`. */
function takeInLine(hashes: number[], count: number, take: (hash: number) => void): void {
  for (let frame = 0; frame < FRAMES.length; frame++) {
    const places = PLACES[frame]!;
    const last = count - FRAMES[frame]!.length * PARTS.length;
    for (let first = 0; first <= last; first += PARTS.length) {
      let hash = frame;
      let used = 0;
      for (; used < places.length && hashes[first + places[used]!] !== NONE; used++) {
        hash = Math.imul(hash ^ hash >>> 15, FNV_PRIME) ^ hashes[first + places[used]!]!;
      }
      if (used === places.length) take(hash);
    }
  }
}

/** Calls `take` with the hash of each frame of `text`, which is in the form that a regular expression is tried on. */
export function eachFrame(text: string, take: (hash: number) => void): void {
  const hashes: number[] = [];
  let count = 0;
  for (let start = 0, end = 0; end <= text.length; end++) {
    const code = end < text.length ? text.charCodeAt(end) : NEWLINE;
    if (!endsWord(code)) continue;
    const length = end - start;
    if (length) {
      hashes[count++] = length <= SHORT_WORD ? hashOf(text, start, end) : NONE;
      hashes[count++] = hashOf(text, end - edgeLength(text, end - 1, length), end);
      hashes[count++] = hashOf(text, start, start + edgeLength(text, start, length));
    }
    start = end + 1;
    if (code !== NEWLINE) continue;
    takeInLine(hashes, count, take);
    count = 0;
  }
}
