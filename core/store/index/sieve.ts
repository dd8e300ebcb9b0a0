/**
 * Tells which words of a lexicon are near a given one, or hold it, as they are read unit by unit. It is the automaton of
 * Wu and Manber: for each number of edits there is a row of bits, where bit n says that what has been read can be made
 * into the first n units of the pattern. The rows are kept for each length read, since sorted words share beginnings.
 */

import { MAX_WORD_CHARS } from "../../base/words.ts";

/** A row has to fit in a small integer. */
export const LONGEST_PATTERN = 29;
/** Units that agree in these bits are taken for the same, so a sieve may let through a few words too many. */
const UNIT_BITS = 0x3ff;

export class Sieve {
  /** For each unit, the places in the pattern that have it, counted from 1. */
  readonly #places = new Int32Array(UNIT_BITS + 1);
  /** The same for the unit that was read at each length. */
  readonly #placesRead = new Int32Array(MAX_WORD_CHARS + 1);
  readonly #rows: Int32Array;
  readonly #width: number;
  /** The bit of the whole pattern. */
  readonly #whole: number;
  /** Bits that stay set from one unit to the next. */
  readonly #lasting: number;

  /** Passes the words that up to `edits` units added, dropped, changed or swapped make into `word`. */
  static near(word: string, edits: number): Sieve {
    return new Sieve(word, edits, false);
  }

  /** Passes the words that have `part` anywhere in them. */
  static holding(part: string): Sieve {
    return new Sieve(part, 0, true);
  }

  private constructor(pattern: string, edits: number, anywhere: boolean) {
    for (let at = 0; at < pattern.length; at++) this.#places[pattern.charCodeAt(at) & UNIT_BITS]! |= 2 << at;
    this.#width = edits + 1;
    this.#whole = 1 << pattern.length;
    this.#lasting = anywhere ? 1 | this.#whole : 0;
    this.#rows = new Int32Array((MAX_WORD_CHARS + 1) * this.#width);
    for (let edit = 0; edit <= edits; edit++) this.#rows[edit] = (2 << edit) - 1;
  }

  /** Reads `unit` after the first `length` units of the last word. Returns whether a word that begins so can pass. */
  read(length: number, unit: number): boolean {
    const rows = this.#rows;
    const width = this.#width;
    const before = length * width;
    const places = this.#places[unit & UNIT_BITS]!;
    const swappable = places << 1 & this.#placesRead[length]!;
    this.#placesRead[length + 1] = places;
    let row = rows[before]! << 1 & places | rows[before]! & this.#lasting;
    rows[before + width] = row;
    for (let edit = 1; edit < width; edit++) {
      const fewer = rows[before + edit - 1]!;
      const swapped = swappable && rows[before - width + edit - 1]! << 2 & swappable;
      row = (rows[before + edit]! << 1 & places | fewer | fewer << 1 | row << 1 | swapped) & 2 * this.#whole - 1;
      rows[before + width + edit] = row;
    }
    return row !== 0;
  }

  /** Whether the word of `length` units that has just been read passes. */
  passes(length: number): boolean {
    return (this.#rows[(length + 1) * this.#width - 1]! & this.#whole) !== 0;
  }
}
