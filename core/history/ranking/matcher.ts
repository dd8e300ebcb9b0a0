/** Where the terms of a question stand in a line. */

import { isAscii } from "../../base/fold.ts";
import { chunksIn, foldWords, isSpaceless, JOINER, withoutSpaceless, wordsOfChunk } from "../../base/words.ts";
import type { Term } from "./terms.ts";

/** A line is cut into words only if it has this much of the beginning of a variant. */
const HINT_CHARS = 5;

export interface Match {
  /** The term's place in the question. */
  term: number;
  fit: number;
  start: number;
  end: number;
}

const NONE: Match[] = [];

export class Matcher {
  readonly #variants = new Map<string, Pick<Match, "term" | "fit">[]>();
  /** Words of scripts without spaces, which match wherever they stand. */
  readonly #spaceless: { text: string; term: number; fit: number }[] = [];
  readonly #hint: RegExp;
  readonly #ofChunk = new Map<string, Match[]>();

  constructor(terms: Term[]) {
    terms.forEach(({ asked, variants }, term) => {
      if (isSpaceless(asked.text)) {
        this.#spaceless.push({ text: asked.text, term, fit: 1 });
        for (const [text, { fit }] of variants) {
          if (text && !text.includes(asked.text)) this.#spaceless.push({ text, term, fit });
        }
        return;
      }
      for (const [word, { fit }] of variants) {
        this.#variants.set(word, [...this.#variants.get(word) ?? [], { term, fit }]);
      }
    });
    const beginnings = new Set(this.#variants.keys().map((word) => [...word].slice(0, HINT_CHARS).join("")));
    const hints = beginnings.values().map((text) => [...text].map(RegExp.escape).join(`${JOINER}*`));
    this.#hint = new RegExp([...hints].join("|") || "$^", "i");
  }

  /** In the order in which they stand. */
  matchesIn(line: string): Match[] {
    const plain = isAscii(line);
    const folded = plain ? line : foldWords(line);
    const matches = plain ? [] : this.#spacelessIn(line, folded);
    if (this.#hint.test(folded)) {
      for (const { 0: chunk, index } of chunksIn(plain ? line : withoutSpaceless(line))) {
        if (plain && !this.#hint.test(chunk)) continue;
        for (const match of this.#inChunk(chunk)) {
          matches.push({ ...match, start: index + match.start, end: index + match.end });
        }
      }
    }
    return matches.length ? matches.sort((a, b) => a.start - b.start) : NONE;
  }

  #spacelessIn(line: string, folded: string): Match[] {
    const matches: Match[] = [];
    for (const { text, term, fit } of this.#spaceless) {
      // Folding moves things, so its places are used only for a word that the line has in another width or composition.
      const searched = line.includes(text) ? line : folded;
      for (let start = searched.indexOf(text); start >= 0; start = searched.indexOf(text, start + text.length)) {
        matches.push({ term, fit, start, end: start + text.length });
      }
    }
    return matches;
  }

  #inChunk(chunk: string): Match[] {
    let matches = this.#ofChunk.get(chunk);
    if (matches) return matches;
    const { parts, others } = wordsOfChunk(chunk);
    const all = parts.concat(others)
      .flatMap(({ text, start, end }) => this.#variants.get(text)?.map((variant) => ({ ...variant, start, end })) ?? [])
      .sort((a, b) => b.fit - a.fit);
    // A part and the whole that it is in count once.
    matches = all.filter(({ term }, at) => all.findIndex((other) => other.term === term) === at);
    this.#ofChunk.set(chunk, matches);
    return matches;
  }
}
