/**
 * The sheets that a ranked search may look at, and the words in them. Nothing outside the scope gets past this file, so
 * a grant or a filter binds the statistics and the corrections as it does the hits.
 */

import { ROOT, Trie } from "../../base/trie.ts";
import { MAX_WORD_CHARS } from "../../base/words.ts";
import { EVENT_KINDS, type EventKind } from "../../model.ts";
import { isWithin } from "../../privacy/rules/address.ts";
import type { IndexedBlock, Sieve } from "../../store/mod.ts";
import type { ReadScope } from "../scope.ts";

/** Each word that was found, with its postings: a sheet's number in the corpus times LEVELS, plus a level. */
export type Postings = Map<string, number[]>;

/** Which words to look for. */
export interface WordSearch {
  prefix: string;
  longest?: number;
  sieve?: Sieve;
  /** It is asked once about each word. */
  accept?(word: string): boolean;
  /** Look only in the newest blocks, until they come to this many words. */
  budget?: number;
}

/** The sheets of all the blocks are numbered one block after another, and those that are out of scope count too. */
export class Corpus {
  /** For each sheet: 1 if it is in scope, the size of its longest text, and the time of its last event. */
  readonly inScope: Uint8Array;
  readonly screenChars: Int32Array;
  readonly until: Float64Array;
  /** How many are in scope, and the mean size of their screens. */
  readonly size: number = 0;
  readonly usualChars: number;
  readonly #kinds: Uint8Array;
  readonly #blocks: { block: IndexedBlock; first: number }[] = [];
  /** For some prefixes, all the words that begin with them. Those that were not accepted have null. */
  readonly #listings = new Map<string, Map<string, number[] | null>>();

  constructor({ reader, span, damaged, apps, site }: ReadScope, kind?: EventKind) {
    const blocks = reader.indexedBlocks(span, damaged);
    const count = blocks.reduce((sum, { lexicon }) => sum + lexicon.head.sheets.origin.length, 0);
    this.inScope = new Uint8Array(count);
    this.screenChars = new Int32Array(count);
    this.until = new Float64Array(count);
    this.#kinds = new Uint8Array(count);
    let first = 0;
    let chars = 0;
    let withText = 0;
    for (const block of blocks) {
      const { origins, sheets: { origin, until, screenChars } } = block.lexicon.head;
      const kinds = origins.map((one) =>
        (!kind || one.kind === kind) && (!apps || apps.has(one.app)) && (!site || isWithin(one.host, site))
          ? EVENT_KINDS.indexOf(one.kind)
          : -1
      );
      const sizeBefore = this.size;
      for (let at = 0; at < origin.length; at++) {
        if (kinds[origin[at]!]! < 0) continue;
        this.inScope[first + at] = 1;
        this.screenChars[first + at] = screenChars[at]!;
        this.until[first + at] = until[at]!;
        this.#kinds[first + at] = kinds[origin[at]!]!;
        this.size++;
        chars += screenChars[at]!;
        if (screenChars[at]) withText++;
      }
      if (this.size > sizeBefore) this.#blocks.push({ block, first });
      first += origin.length;
    }
    this.usualChars = withText ? chars / withText : 1;
  }

  kindOf(sheet: number): EventKind {
    return EVENT_KINDS[this.#kinds[sheet]!]!;
  }

  /** The block that has a sheet, and the sheet's number there. */
  locate(sheet: number): { block: IndexedBlock; at: number } {
    const { block, first } = this.#blocks.findLast(({ first }) => first <= sheet)!;
    return { block, at: sheet - first };
  }

  words({ prefix, longest = MAX_WORD_CHARS, sieve, accept = () => true, budget = Infinity }: WordSearch): Postings {
    const met = new Map<string, number[] | null>();
    // Most words are in many blocks. They are told apart by what follows the prefix, without making a string of each.
    const endings = new Trie();
    const postingsOfEnding: (number[] | null | undefined)[] = [];
    const meet = (units: Uint16Array): number[] | null => {
      const word: string = String.fromCharCode.apply(null, units as unknown as number[]);
      return met.getOrInsert(word, accept(word) ? [] : null);
    };
    const range = { prefix, longest, sieve };
    for (const { block: { lexicon }, first } of this.#blocks) {
      lexicon.walk(range, (word, units, length) => {
        let ending = ROOT;
        for (let at = prefix.length; at < length; at++) ending = endings.child(ending, units[at]!);
        if (postingsOfEnding[ending] === undefined) postingsOfEnding[ending] = meet(units.subarray(0, length));
        const postings = postingsOfEnding[ending];
        if (postings) lexicon.addPostings(word, first, this.inScope, postings);
      });
      budget -= lexicon.head.words;
      if (budget <= 0) break;
    }
    if (!sieve && longest === MAX_WORD_CHARS && budget === Infinity) this.#listings.set(prefix, met);
    const found: Postings = new Map();
    for (const [word, postings] of met) if (postings?.length) found.set(word, postings);
    return found;
  }

  /** The postings of one word. */
  postingsOf(word: string): number[] {
    for (const [prefix, met] of this.#listings) {
      if (word.startsWith(prefix) && met.get(word) !== null) return met.get(word) ?? [];
    }
    return this.words({ prefix: word, longest: word.length }).get(word) ?? [];
  }

  /** How rare a word is that `sheets` sheets have: the inverse document frequency of BM25. */
  rarity(sheets: number): number {
    return Math.log(1 + (this.size - sheets + 0.5) / (sheets + 0.5));
  }
}
