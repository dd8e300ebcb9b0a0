/**
 * A block's lexicon: its words in order, each with the sheets that hold it. It keeps words as they were written, only
 * folded, so forms, prefixes and typos are all worked out when a search is made. A search reads its bytes as they are
 * stored. docs/storage.md has the layout.
 */

import { MAX_WORD_CHARS } from "../../base/words.ts";
import type { EventKind } from "../../model.ts";
import type { Sieve } from "./sieve.ts";

/** A word is stored as what it adds to the one before, except that every so many stand whole, to be searched among. */
export const RESTART = 32;
/** A posting is a sheet's number times LEVELS, plus how much the sheet has of the word. */
export const LEVELS = 4;
export const LEVEL = { once: 0, twice: 1, often: 2, inTitle: 3 } as const;
/** Numbers are stored in base 128, and each byte but the last of one has this bit set. */
export const MORE = 0x80;
/** Whole words are searched among by this many of their first units, which fit in one number. */
const KEY_UNITS = 3;

/** All that a filter or a grant looks at in a sheet. */
export interface Origin {
  kind: EventKind;
  app: string;
  host: string;
}

export interface LexiconHead {
  origins: Origin[];
  /** For each sheet: the place of its origin, the time of its last event, and the size of its longest text. */
  sheets: { origin: number[]; until: number[]; screenChars: number[] };
  /** For each event of the block, in order, the number of its sheet, or -1. */
  sheetOfEvent: number[];
  words: number;
  textBytes: number;
}

/** Which words a walk is to find: those that begin with `prefix`, are no longer than `longest`, and pass any sieve. */
export interface WordRange {
  prefix: string;
  longest: number;
  sieve: Sieve | undefined;
}

/** The units of the word that a walk is at. */
const units = new Uint16Array(MAX_WORD_CHARS);

export class Lexicon {
  readonly head: LexiconHead;
  /** About how much memory it takes. */
  readonly bytes: number;
  readonly #text: Uint8Array;
  /** For each word: the units that it shares with the one before, and the bytes that it adds. */
  readonly #shared: Uint8Array;
  readonly #added: Uint8Array;
  /** The low bytes of the sizes of the words' postings, and then the high ones. */
  readonly #sizes: Uint8Array;
  readonly #postings: Uint8Array;
  /** For each word that stands whole: its key, and where its text and its postings begin. */
  readonly #keys: Float64Array;
  readonly #textStarts: Int32Array;
  readonly #postingStarts: Int32Array;

  constructor(stored: Uint8Array) {
    // A Buffer's own methods are far slower.
    const bytes = new Uint8Array(stored.buffer, stored.byteOffset, stored.length);
    let taken = bytes.indexOf(0) + 1;
    const take = (length: number): Uint8Array => bytes.subarray(taken, taken += length);
    this.head = JSON.parse(new TextDecoder().decode(bytes.subarray(0, taken - 1)));
    const { words, textBytes } = this.head;
    this.#text = take(textBytes);
    this.#shared = take(words);
    this.#added = take(words);
    this.#sizes = take(2 * words);
    this.#postings = bytes.subarray(taken);
    const restarts = Math.ceil(words / RESTART);
    this.#keys = new Float64Array(restarts);
    this.#textStarts = new Int32Array(restarts);
    this.#postingStarts = new Int32Array(restarts);
    this.#findRestarts();
    this.bytes = bytes.length + 2 * this.#keys.byteLength;
  }

  /** Calls `take` with each word in `range`: its number, and its units, which last only for that call. */
  walk({ prefix, longest, sieve }: WordRange, take: (word: number, units: Uint16Array, length: number) => void): void {
    const text = this.#text;
    const shared = this.#shared;
    const added = this.#added;
    const restart = this.#restartBefore(prefix);
    let end = this.#textStarts[restart]!;
    /** No word that shares this many units with the last can be in the range. */
    let hopeless = MAX_WORD_CHARS;
    words: for (let word = restart * RESTART; word < shared.length; word++) {
      let at = end;
      end += added[word]!;
      let length = shared[word]!;
      if (length >= hopeless) continue;
      while (at < end) {
        let unit = 0;
        while (text[at]! >= MORE) unit = (unit | text[at++]! - MORE) << 7;
        unit |= text[at++]!;
        hopeless = length + 1;
        if (length < prefix.length) {
          if (unit > prefix.charCodeAt(length)) return;
          if (unit < prefix.charCodeAt(length)) continue words;
        }
        if (length >= longest || sieve && !sieve.read(length, unit)) continue words;
        units[length++] = unit;
      }
      hopeless = MAX_WORD_CHARS;
      if (length >= prefix.length && (!sieve || sieve.passes(length))) take(word, units, length);
    }
  }

  /** Adds the postings of a word to `list`, for the sheets that are `wanted`. There, the sheets count from `first`. */
  addPostings(word: number, first: number, wanted: Uint8Array, list: number[]): void {
    const postings = this.#postings;
    const restart = Math.floor(word / RESTART);
    const start = this.#postingStarts[restart]! + this.#postingBytes(restart * RESTART, word);
    const end = start + this.#postingBytes(word, word + 1);
    for (let at = start, sheet = first; at < end;) {
      let step = 0;
      while (postings[at]! >= MORE) step = (step | postings[at++]! - MORE) << 7;
      step |= postings[at++]!;
      sheet += Math.floor(step / LEVELS);
      if (wanted[sheet]) list.push(sheet * LEVELS + step % LEVELS);
    }
  }

  #postingBytes(firstWord: number, endWord: number): number {
    const sizes = this.#sizes;
    const words = this.#shared.length;
    let bytes = 0;
    for (let word = firstWord; word < endWord; word++) bytes += sizes[word]! | sizes[words + word]! << 8;
    return bytes;
  }

  #findRestarts(): void {
    const added = this.#added;
    for (let restart = 0, text = 0, posting = 0; restart < this.#keys.length; restart++) {
      const first = restart * RESTART;
      const end = Math.min(first + RESTART, added.length);
      this.#keys[restart] = this.#keyAt(text, text + added[first]!);
      this.#textStarts[restart] = text;
      this.#postingStarts[restart] = posting;
      for (let word = first; word < end; word++) text += added[word]!;
      posting += this.#postingBytes(first, end);
    }
  }

  #keyAt(at: number, end: number): number {
    const text = this.#text;
    let key = 0;
    for (let length = 0; length < KEY_UNITS; length++) {
      let unit = 0;
      while (at < end && text[at]! >= MORE) unit = (unit | text[at++]! - MORE) << 7;
      key = key * 0x10000 + (at < end ? unit | text[at++]! : 0);
    }
    return key;
  }

  /** The last whole word that surely comes before `prefix`, or else the first. */
  #restartBefore(prefix: string): number {
    const keys = this.#keys;
    let key = 0;
    for (let at = 0; at < KEY_UNITS; at++) key = key * 0x10000 + (at < prefix.length ? prefix.charCodeAt(at) : 0);
    let restart = 0;
    for (let step = 1 << 31 - Math.clz32(keys.length | 1); step; step >>= 1) {
      if (restart + step < keys.length && keys[restart + step]! < key) restart += step;
    }
    return restart;
  }
}
