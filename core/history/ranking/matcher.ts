/** Where the terms of a question stand in a line. */

import { isAscii } from "../../base/fold.ts";
import {
  chunksIn,
  foldWords,
  isSpaceless,
  JOINER,
  mayBeInChunk,
  withoutSpaceless,
  wordsOfChunk,
} from "../../base/words.ts";
import type { Term } from "./terms.ts";

/** Text is cut into words only where it has this much of the beginning of a variant. */
const HINT_CHARS = 5;

export interface Match {
  /** The term's place in the question. */
  term: number;
  fit: number;
  start: number;
  end: number;
}

const NONE: Match[] = [];

const byPlace = (a: Match, b: Match): number => a.start - b.start;
const moved = ({ term, fit, start, end }: Match, by: number): Match => ({
  term,
  fit,
  start: start + by,
  end: end + by,
});

export class Matcher {
  readonly #variants = new Map<string, Pick<Match, "term" | "fit">[]>();
  /** Words of scripts without spaces, which match wherever they stand. */
  readonly #spaceless: { text: string; term: number; fit: number }[] = [];
  readonly #hint: RegExp;
  /** Finds a hint, or else a character that has to be folded before that can be told. */
  readonly #worthALook: RegExp;
  readonly #ofRun = new Map<string, Match[]>();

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
    this.#hint = new RegExp([...hints].join("|") || "(?!)", "i");
    this.#worthALook = new RegExp(`${this.#hint.source}|[^\\0-\\x7f]`, "gi");
  }

  /** In the order in which they stand. */
  matchesIn(line: string): Match[] {
    let matches = NONE;
    this.#worthALook.lastIndex = 0;
    while (this.#worthALook.test(line)) {
      let end = this.#worthALook.lastIndex;
      let start = end - 1;
      while (start > 0 && mayBeInChunk(line.charCodeAt(start - 1))) start--;
      while (end < line.length && mayBeInChunk(line.charCodeAt(end))) end++;
      this.#worthALook.lastIndex = end;
      for (const match of this.#ofRun.getOrInsertComputed(line.slice(start, end), (run) => this.#inRun(run))) {
        if (matches === NONE) matches = [];
        matches.push(moved(match, start));
      }
    }
    return matches;
  }

  /** A run is a stretch of text that no word reaches out of. */
  #inRun(run: string): Match[] {
    const folded = foldWords(run);
    const matches = this.#spacelessIn(run, folded);
    if (!this.#hint.test(folded)) return matches.sort(byPlace);
    for (const { 0: chunk, index } of chunksIn(isAscii(run) ? run : withoutSpaceless(run))) {
      for (const match of this.#inChunk(chunk)) matches.push(moved(match, index));
    }
    return matches.sort(byPlace);
  }

  #spacelessIn(run: string, folded: string): Match[] {
    const matches: Match[] = [];
    for (const { text, term, fit } of this.#spaceless) {
      // Folding moves things, so its places are used only for a word that the run has in another width or composition.
      const searched = run.includes(text) ? run : folded;
      for (let start = searched.indexOf(text); start >= 0; start = searched.indexOf(text, start + text.length)) {
        matches.push({ term, fit, start, end: start + text.length });
      }
    }
    return matches;
  }

  #inChunk(chunk: string): Match[] {
    const { parts, others } = wordsOfChunk(chunk);
    const all: Match[] = [];
    for (const { text, start, end } of parts.concat(others)) {
      for (const { term, fit } of this.#variants.get(text) ?? []) all.push({ term, fit, start, end });
    }
    all.sort((a, b) => b.fit - a.fit);
    // A part and the whole that it is in count once.
    return all.filter(({ term }, at) => all.findIndex((other) => other.term === term) === at);
  }
}
