/**
 * A block's lexicon: its words in order, each with the sheets that hold it. It keeps words as they were written, only
 * folded, so forms, prefixes and typos are all worked out when a search is made. docs/storage.md has the layout.
 */

import { bisect } from "../../base/bisect.ts";
import { MAX_WORD_CHARS } from "../../base/words.ts";
import type { EventKind } from "../../model.ts";

/** A word is stored as what it adds to the one before, except that every so many stand whole, to be searched among. */
export const RESTART = 32;
/** A posting is a sheet's number times LEVELS, plus how much the sheet has of the word. */
export const LEVELS = 4;
export const LEVEL = { once: 0, twice: 1, often: 2, inTitle: 3 } as const;

export interface Sheet {
  kind: EventKind;
  app: string;
  host: string;
  /** The time of its last event. */
  until: number;
  /** The size of the longest of its texts. */
  screenChars: number;
}

export interface LexiconHead {
  sheets: Sheet[];
  /** For each event of the block, in order, the number of its sheet, or -1. */
  sheetOfEvent: number[];
  words: number;
  textBytes: number;
}

/** Which words a walk is to look at, by their length and by the set of their letters. */
export interface Sieve {
  shortest: number;
  longest: number;
  /** From `lettersOf`. */
  letters: number;
  /** How many of those letters a word may lack, and how many others it may have. */
  mostLacking: number;
  mostOthers: number;
}

const LETTER_BITS = 31;

/** The letters of `word`, as a set of bits that some letters share. */
export function lettersOf(word: string): number {
  let letters = 0;
  for (let at = 0; at < word.length; at++) letters |= 1 << word.charCodeAt(at) % LETTER_BITS;
  return letters;
}

function hasAtMost(bits: number, most: number): boolean {
  if (most >= LETTER_BITS) return true;
  for (let left = most; bits && left > 0; left--) bits &= bits - 1;
  return bits === 0;
}

const decoder = new TextDecoder();
/** The word that a walk is at, and for each of its lengths the letters so far. */
const codes = new Uint16Array(MAX_WORD_CHARS);
const letters = new Int32Array(MAX_WORD_CHARS + 1);

export class Lexicon {
  readonly head: LexiconHead;
  /** About how much memory it takes. */
  readonly bytes: number;
  readonly #text: string;
  /** Four runs with a byte for each word: characters shared, characters added, and the size of its postings in two. */
  readonly #columns: Uint8Array;
  readonly #postings: Uint8Array;
  /** For each word that stands whole, where its text and its postings begin. */
  readonly #textStarts: number[] = [];
  readonly #postingStarts: number[] = [];

  constructor(bytes: Uint8Array) {
    const textStart = bytes.indexOf(0) + 1;
    this.head = JSON.parse(decoder.decode(bytes.subarray(0, textStart - 1)));
    const { words, textBytes } = this.head;
    this.#text = decoder.decode(bytes.subarray(textStart, textStart + textBytes));
    const rest = new Uint8Array(bytes.subarray(textStart + textBytes));
    this.#columns = rest.subarray(0, 4 * words);
    this.#postings = rest.subarray(4 * words);
    this.bytes = bytes.length + this.#text.length;
    for (let word = 0, text = 0, posting = 0; word < words; word++) {
      if (word % RESTART === 0) {
        this.#textStarts.push(text);
        this.#postingStarts.push(posting);
      }
      text += rest[words + word]!;
      posting += rest[2 * words + word]! + (rest[3 * words + word]! << 8);
    }
  }

  /**
   * Calls `take` with each word that begins with `prefix` and passes the sieve, and with the place of its postings.
   * A search spends most of its time here, so no string is made of a word until it has passed.
   */
  walk(prefix: string, sieve: Sieve, take: (word: string, start: number, end: number) => void): void {
    const { shortest, longest, letters: wanted, mostLacking, mostOthers } = sieve;
    const { words } = this.head;
    const text = this.#text;
    const columns = this.#columns;
    const restart = this.#restartBefore(prefix);
    let from = this.#textStarts[restart]!;
    let end = this.#postingStarts[restart]!;
    let agreeing = 0;
    /** Every word that shares this many characters with the last has too many other letters. */
    let hopeless = MAX_WORD_CHARS + 1;
    for (let word = restart * RESTART; word < words; word++) {
      const shared = columns[word]!;
      const length = shared + columns[words + word]!;
      const start = end;
      end += columns[2 * words + word]! + (columns[3 * words + word]! << 8);
      from += length - shared;
      if (shared >= hopeless) continue;
      hopeless = MAX_WORD_CHARS + 1;
      for (let at = shared; at < length; at++) {
        const code = text.charCodeAt(from - length + at);
        codes[at] = code;
        letters[at + 1] = letters[at]! | 1 << code % LETTER_BITS;
        if (at < prefix.length || hasAtMost(letters[at + 1]! & ~wanted, mostOthers)) continue;
        hopeless = at + 1;
        break;
      }
      if (shared < agreeing) agreeing = shared;
      while (agreeing < prefix.length && agreeing < length && codes[agreeing] === prefix.charCodeAt(agreeing)) {
        agreeing++;
      }
      if (agreeing < prefix.length) {
        if (agreeing < length && codes[agreeing]! > prefix.charCodeAt(agreeing)) return;
        continue;
      }
      // Of the words that begin with the prefix, the prefix itself comes first.
      if (length > longest && longest === prefix.length) return;
      if (length >= hopeless || length < shortest || length > longest) continue;
      if (!hasAtMost(wanted & ~letters[length]!, mostLacking)) continue;
      let found = prefix;
      for (let at = prefix.length; at < length; at++) found += String.fromCharCode(codes[at]!);
      take(found, start, end);
    }
  }

  /** Calls `take` with each of the postings that `walk` gave the place of. They are stored as base-128 steps. */
  eachPosting(start: number, end: number, take: (sheet: number, level: number) => void): void {
    for (let at = start, sheet = 0, step = 0; at < end; at++) {
      const byte = this.#postings[at]!;
      step = step << 7 | byte & 0x7f;
      if (byte > 0x7f) continue;
      sheet += Math.floor(step / LEVELS);
      take(sheet, step % LEVELS);
      step = 0;
    }
  }

  #restartBefore(prefix: string): number {
    const after = bisect(this.#textStarts.length, (restart) => {
      const start = this.#textStarts[restart]!;
      return this.#text.slice(start, start + this.#columns[this.head.words + restart * RESTART]!) > prefix;
    });
    return Math.max(0, after - 1);
  }
}
