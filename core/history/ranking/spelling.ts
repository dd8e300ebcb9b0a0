/** Finding the words that a misspelt one may have been meant for, among those that were recorded. */

import { LONGEST_PATTERN, Sieve } from "../../store/mod.ts";
import type { Corpus, Postings } from "./corpus.ts";

/** What each slip costs. Those that people make when they spell by ear cost less than a stray key. */
const COST = { slip: 1, swap: 0.8, vowel: 0.7, soundAlike: 0.7, doubling: 0.5, firstLetter: 0.2 };
const VOWELS = "aeiouyаеиоуыэюя";
const SOUND_ALIKE = ["cks", "sz", "ts", "gj", "fv", "dt", "mn", "bp", "qk"];
/** Words with another first letter are always looked for among about this many, and among all only as a last resort. */
const NEWEST_WORDS = 100_000;
/** A word one slip away that is in this many sheets makes those that are two away not worth looking for. */
const SETTLING_SHEETS = 10;
const SHORTEST_WORD = 3;

function costOfGap(word: string, at: number): number {
  if (word[at] === word[at - 1]) return COST.doubling;
  return VOWELS.includes(word[at]!) ? COST.vowel : COST.slip;
}

function costOfChange(a: string, b: string): number {
  if (a === b) return 0;
  if (VOWELS.includes(a) && VOWELS.includes(b)) return COST.vowel;
  return SOUND_ALIKE.some((group) => group.includes(a) && group.includes(b)) ? COST.soundAlike : COST.slip;
}

/** The least that the slips cost which turn `a` into `b`: a weighted Damerau-Levenshtein distance. */
export function slipsBetween(a: string, b: string): number {
  const gapsInB = Array.from({ length: b.length }, (_, at) => costOfGap(b, at));
  let older: number[] = [];
  let last = [0];
  for (const gap of gapsInB) last.push(last.at(-1)! + gap);
  for (let i = 0; i < a.length; i++) {
    const gap = costOfGap(a, i);
    const row = [last[0]! + gap];
    for (let j = 0; j < b.length; j++) {
      let cost = Math.min(last[j + 1]! + gap, row[j]! + gapsInB[j]!);
      if (last[j]! < cost) cost = Math.min(cost, last[j]! + costOfChange(a[i]!, b[j]!));
      if (i && j && a[i] === b[j - 1] && a[i - 1] === b[j]) cost = Math.min(cost, older[j - 1]! + COST.swap);
      row.push(cost);
    }
    older = last;
    last = row;
  }
  return last.at(-1)! + (a[0] === b[0] ? 0 : COST.firstLetter);
}

/** One slip of any kind, anywhere in a word, costs at most this. */
export const ONE_SLIP: number = COST.slip + COST.firstLetter;

/** What the slips in a word may cost in all. A short word or a number with a slip in it is just another one. */
export function slipsAllowed(word: string): number {
  if (word.length < SHORTEST_WORD || word.length > LONGEST_PATTERN || /^\d+$/.test(word)) return 0;
  if (word.length < 5 || /\d/.test(word)) return ONE_SLIP;
  return word.length < 6 ? 1.5 : word.length < 9 ? 2.2 : 2.7;
}

export interface Neighbour {
  word: string;
  slips: number;
  postings: number[];
}

/** The words within `most` of `word`. With `thorough`, no first letter is left untried until a close one is found. */
export function neighboursOf(corpus: Corpus, word: string, most: number, thorough: boolean): Neighbour[] {
  const within = (edits: number, prefix: string, budget?: number): Postings => {
    const allowed = edits > 1 ? most : ONE_SLIP;
    const accept = (other: string): boolean =>
      other !== word && other.length >= SHORTEST_WORD && slipsBetween(word, other) <= allowed;
    return corpus.words({ prefix, sieve: Sieve.near(word, edits), accept, budget });
  };
  const found = within(1, word[0]!);
  const add = (more: Postings): void =>
    more.forEach((postings, other) => found.has(other) || found.set(other, postings));
  // Two slips are many times dearer to look for, and a rare word one slip away may be a stranger.
  const isSettled = found.values().some((postings) => postings.length >= SETTLING_SHEETS);
  if (most > ONE_SLIP && !isSettled) add(within(2, word[0]!));
  if (thorough) {
    const hasClose = found.keys().some((other) => slipsBetween(word, other) <= ONE_SLIP);
    add(within(1, "", hasClose ? NEWEST_WORDS : Infinity));
    // Spelling by ear can take three cheap slips.
    if (!found.size && most >= 3 * COST.vowel) add(within(3, word[0]!));
  }
  return Array.from(found, ([other, postings]) => ({ word: other, slips: slipsBetween(word, other), postings }));
}
