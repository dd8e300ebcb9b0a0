/** The short pieces of a text that a block's filter remembers. Each piece of a query is a piece of any text it is in. */

const NEWLINE = 10;
const SPACE = 32;
const FIRST_IDEOGRAPH = 0x2e80;
const FNV_PRIME = 0x01000193;
const FNV_BASIS = 0x811c9dc5 | 0;

/** Bit n is set if grams of n characters are taken inside a word. */
const WORD_GRAMS = 1 << 3 | 1 << 4 | 1 << 6;
const LONGEST_WORD_GRAM = 6;

/** How far grams reach on each side of a joint, which is a character that is no part of a word. */
const NEAR = 2;
const FAR = 4;
/** Punctuation also makes a gram with this many characters on one side only. */
const SIDE = 3;
/** A word of up to this length makes one gram with the joints at its ends and the characters beyond them. */
const SHORT_WORD = 4;

const IN_WORD = Uint8Array.from({ length: 128 }, (_, code) => Number(/[a-z0-9]/.test(String.fromCharCode(code))));

type Take = (hash: number, length: number) => void;

function inWord(code: number): boolean {
  return code < IN_WORD.length ? IN_WORD[code] === 1 : code < FIRST_IDEOGRAPH;
}

function takeBetween(text: string, first: number, last: number, take: Take): void {
  if (first < 0 || last >= text.length) return;
  let hash = FNV_BASIS;
  for (let at = first; at <= last; at++) {
    const code = text.charCodeAt(at);
    if (code === NEWLINE) return;
    hash = Math.imul(hash ^ code, FNV_PRIME);
  }
  take(hash, last - first + 1);
}

function takeInWord(text: string, start: number, take: Take): void {
  let hash = FNV_BASIS;
  const longest = Math.min(LONGEST_WORD_GRAM, text.length - start);
  for (let length = 1; length <= longest; length++) {
    const code = text.charCodeAt(start + length - 1);
    if (!inWord(code)) return;
    hash = Math.imul(hash ^ code, FNV_PRIME);
    if (WORD_GRAMS >> length & 1) take(hash, length);
  }
}

function takeAtJoint(text: string, joint: number, take: Take): void {
  if (text.charCodeAt(joint) !== SPACE) {
    takeBetween(text, joint, joint + SIDE, take);
    takeBetween(text, joint - SIDE, joint, take);
  }
  if (joint === 0) return;
  takeBetween(text, joint - 1, joint + 1, take);
  takeBetween(text, joint - NEAR, joint + NEAR, take);
  if (!inWord(text.charCodeAt(joint - 1))) return;
  takeBetween(text, joint - FAR + 1, joint + FAR, take);
  for (let next = joint + 1; next <= joint + SHORT_WORD + 1 && next < text.length; next++) {
    if (!inWord(text.charCodeAt(next))) return takeBetween(text, joint - NEAR, next + NEAR, take);
  }
}

/** Calls `take` with the hash and the length of each gram of `text`, which is a skeleton. No gram spans two lines. */
export function eachGram(text: string, take: Take): void {
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (inWord(code)) takeInWord(text, at, take);
    else if (code < FIRST_IDEOGRAPH) takeAtJoint(text, at, take);
    else {
      takeBetween(text, at, at, take);
      takeBetween(text, at, at + 1, take);
    }
  }
}

/** `text` with every digit a zero. Filters hold the grams of this too, so that they can answer for `\d`. */
export const shapeOf = (text: string): string => text.replace(/[1-9]/g, "0");
