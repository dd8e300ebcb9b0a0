/**
 * The sheets that a ranked search may look at, and the words in them. Nothing outside the scope gets past this file, so
 * a grant or a filter binds the statistics and the corrections as it does the hits.
 */

import type { EventKind } from "../../model.ts";
import { isWithin } from "../../privacy/rules/address.ts";
import { type IndexedBlock, lettersOf, LEVELS, type Sheet, type Sieve } from "../../store/mod.ts";
import type { ReadScope } from "../scope.ts";

/** Each word that was found, with its postings: a sheet's number in the corpus times LEVELS, plus a level. */
export type Postings = Map<string, number[]>;

/** Which words to look for. */
export interface WordSearch {
  prefix: string;
  sieve?: Partial<Sieve>;
  /** It is asked once about each word. */
  accept?(word: string): boolean;
  /** Look only in the newest blocks, until they come to this many words. */
  budget?: number;
}

const ANY_WORD: Sieve = { shortest: 0, longest: 255, letters: 0, mostLacking: 0, mostOthers: 32 };

export class Corpus {
  /** The sheets of all the blocks, one block after another, with a hole for each that is out of scope. */
  readonly sheets: (Sheet | undefined)[] = [];
  /** How many are in scope, and the mean size of their screens. */
  readonly size: number = 0;
  readonly usualChars: number;
  readonly #blocks: { block: IndexedBlock; first: number }[] = [];

  constructor({ reader, span, damaged, apps, site }: ReadScope, kind?: EventKind) {
    let chars = 0;
    let withText = 0;
    for (const block of reader.indexedBlocks(span, damaged)) {
      const first = this.sheets.length;
      const sizeBefore = this.size;
      for (const sheet of block.lexicon.head.sheets) {
        const wanted = (!kind || sheet.kind === kind) && (!apps || apps.has(sheet.app)) &&
          (!site || isWithin(sheet.host, site));
        this.sheets.push(wanted ? sheet : undefined);
        if (!wanted) continue;
        this.size++;
        chars += sheet.screenChars;
        if (sheet.screenChars) withText++;
      }
      if (this.size > sizeBefore) this.#blocks.push({ block, first });
    }
    this.usualChars = withText ? chars / withText : 1;
  }

  /** The block that has a sheet, and the sheet's number there. */
  locate(sheet: number): { block: IndexedBlock; at: number } {
    const { block, first } = this.#blocks.findLast(({ first }) => first <= sheet)!;
    return { block, at: sheet - first };
  }

  words({ prefix, sieve, accept = () => true, budget = Infinity }: WordSearch): Postings {
    const verdicts = new Map<string, number[] | null>();
    const fullSieve = { ...ANY_WORD, ...sieve };
    for (const { block: { lexicon }, first } of this.#blocks) {
      lexicon.walk(prefix, fullSieve, (word, start, end) => {
        let postings = verdicts.get(word);
        if (postings === undefined) {
          postings = accept(word) ? [] : null;
          verdicts.set(word, postings);
        }
        if (!postings) return;
        lexicon.eachPosting(start, end, (sheet, level) => {
          if (this.sheets[first + sheet]) postings.push((first + sheet) * LEVELS + level);
        });
      });
      budget -= lexicon.head.words;
      if (budget <= 0) break;
    }
    const found: Postings = new Map();
    for (const [word, postings] of verdicts) if (postings?.length) found.set(word, postings);
    return found;
  }

  /** The postings of one word. */
  postingsOf(word: string): number[] {
    return this.words({ prefix: word, sieve: { longest: word.length, letters: lettersOf(word) } }).get(word) ?? [];
  }

  /** How rare a word is that `sheets` sheets have: the inverse document frequency of BM25. */
  rarity(sheets: number): number {
    return Math.log(1 + (this.size - sheets + 0.5) / (sheets + 0.5));
  }
}
