/** The second pass of a ranked search: reading the events of one sheet, and scoring each for what it really shows. */

import { asPhrase } from "../../base/words.ts";
import { type Entry, otherNames } from "../../store/mod.ts";
import { draftFinder } from "../search/drafts.ts";
import { formsOf } from "./forms.ts";
import { type Match, Matcher } from "./matcher.ts";
import type { Question } from "./question.ts";
import { IN_NAME, IN_TITLE, scoreOf, strengthOf } from "./score.ts";
import type { Term } from "./terms.ts";

/** Two words with this many characters between them are half as close as neighbours are. */
const HALF_CLOSE_CHARS = 25;
const LINE_BREAK_CHARS = 12;
/** Scores that agree to this many places are a tie. */
const PRECISION = 1e4;

export interface MatchedLine {
  /** Its place in the event's text. */
  at: number;
  text: string;
  matches: Match[];
}

/** An event that matches. */
export interface Judged {
  entry: Entry;
  score: number;
  /** The terms that it has anywhere, and those that its title has. */
  terms: Set<number>;
  titleTerms: Set<number>;
  lines: MatchedLine[];
  /** The few of those lines that between them have every term that any has, the most telling first. */
  keyLines: MatchedLine[];
  judge: Judge;
}

export class Judge {
  readonly matcher: Matcher;
  readonly #shares: number[];
  readonly #exclusions: ((phrase: string) => boolean)[];
  readonly #matches = new Map<string | number, Match[]>();
  readonly #phrases = new Map<string, string>();

  constructor(readonly question: Question, readonly terms: Term[]) {
    const total = terms.reduce((sum, { rarity }) => sum + rarity, 0);
    this.matcher = new Matcher(terms);
    this.#shares = terms.map(({ rarity }) => rarity / total);
    this.#exclusions = question.excluded.map(exclusionOf);
  }

  /** Those of a sheet's `entries` that match, newest first. `weight` is what one word of their text counts for. */
  judgeSheet(entries: Entry[], weight: number): Judged[] {
    // The events of a sheet share most of their lines, and other sheets share few.
    this.#matches.clear();
    this.#phrases.clear();
    const laterDraft = draftFinder();
    const finalTerms = new Map<Entry, Set<number>>();
    const found: Judged[] = [];
    for (const entry of entries.toReversed()) {
      const judged = this.#judge(entry, weight);
      const later = entry.kind === "text.committed" ? laterDraft(entry) : undefined;
      const laterTerms = later && finalTerms.get(later) || new Set<number>();
      finalTerms.set(entry, laterTerms.union(judged?.terms ?? laterTerms));
      if (judged && !judged.terms.isSubsetOf(laterTerms)) found.push(judged);
    }
    return found;
  }

  /** A line's number in its block is a quicker key than its text. */
  #matchesIn(line: string, key: string | number = line): Match[] {
    if (!this.#matches.has(key)) this.#matches.set(key, this.matcher.matchesIn(line));
    return this.#matches.get(key)!;
  }

  /** Lines in the form of one phrase, which may run on from one to the next. */
  #phraseOf(lines: string[]): string {
    for (const line of lines) if (!this.#phrases.has(line)) this.#phrases.set(line, asPhrase(line).trimEnd());
    return `${lines.map((line) => this.#phrases.get(line)).join("")} `;
  }

  #obeysOperators(texts: string[][]): boolean {
    if (!this.question.phrases.length && !this.#exclusions.length) return true;
    const all = texts.map((lines) => this.#phraseOf(lines)).join("\n");
    return this.question.phrases.every(({ text }) => all.includes(text)) && !this.#exclusions.some((has) => has(all));
  }

  #judge(entry: Entry, weight: number): Judged | undefined {
    const title = entry.name("title") ?? "";
    const names = otherNames(entry);
    const text = entry.lines();
    const fits = this.terms.map(() => 0);
    const counts = this.terms.map(() => 0);
    const closeness = this.terms.map(() => 0);
    const read = (lines: string[], worth: number, numbers?: number[]): MatchedLine[] => {
      const matched: MatchedLine[] = [];
      let offset = 0;
      let last: Match | undefined;
      let lastEnd = 0;
      lines.forEach((text, at) => {
        const matches = this.#matchesIn(text, numbers?.[at]);
        if (matches.length) matched.push({ at, text, matches });
        for (const match of matches) {
          fits[match.term] = Math.max(fits[match.term]!, match.fit);
          counts[match.term]! += match.fit * worth;
          if (last && last.term !== match.term) {
            const close = 1 / (1 + Math.max(0, offset + match.start - lastEnd - 1) / HALF_CLOSE_CHARS);
            for (const { term, fit } of [last, match]) closeness[term] = Math.max(closeness[term]!, close * fit);
          }
          last = match;
          lastEnd = offset + match.end;
        }
        offset += text.length + LINE_BREAK_CHARS;
      });
      return matched;
    };
    const inTitle = read([title], IN_TITLE);
    read(names, IN_NAME);
    const lines = read(text, weight, entry.numbers());
    const terms = new Set(fits.keys().filter((term) => fits[term]! > 0));
    if (!terms.size || !this.#obeysOperators([[title], ...names.map((name) => [name]), text])) return undefined;

    const sum = (valueOf: (term: number) => number): number =>
      terms.values().reduce((sum, term) => sum + this.#shares[term]! * valueOf(term), 0);
    const hasSentence = terms.size === this.terms.length &&
      [inTitle, lines].some((some) => this.#phraseOf(some.map(({ text }) => text)).includes(this.question.sentence));
    const score = scoreOf({
      strength: sum((term) => fits[term]! * strengthOf(counts[term]! / fits[term]!)),
      coverage: sum((term) => fits[term]!),
      closeness: sum((term) => this.terms.length > 1 ? closeness[term]! : fits[term]!),
      sentence: Number(hasSentence),
      kind: entry.kind,
    }, this.terms.length);
    const titleTerms = new Set(inTitle[0]?.matches.map(({ term }) => term));
    const rounded = Math.ceil(score * PRECISION) / PRECISION;
    return { entry, score: rounded, terms, titleTerms, lines, keyLines: this.#keyLines(lines), judge: this };
  }

  /** Of lines that tell as much, the last is taken: on a screen it is usually the newest. */
  #keyLines(lines: MatchedLine[]): MatchedLine[] {
    const chosen: MatchedLine[] = [];
    const shown = new Set<number>();
    for (;;) {
      let best: MatchedLine | undefined;
      let most = Number.MIN_VALUE;
      for (const line of lines) {
        const fresh = bestOfEachTerm(line.matches).filter(({ term }) => !shown.has(term));
        const gain = fresh.reduce((sum, { term, fit }) => sum + fit * this.#shares[term]!, 0);
        if (gain < most) continue;
        best = line;
        most = gain;
      }
      if (!best) return chosen;
      chosen.push(best);
      for (const { term } of best.matches) shown.add(term);
    }
  }
}

/** One match for each term among `matches`: the first of those that fit best. */
export function bestOfEachTerm(matches: Match[]): Match[] {
  if (matches.length === 1) return matches;
  const best = new Map<number, Match>();
  for (const match of matches) if (match.fit > (best.get(match.term)?.fit ?? 0)) best.set(match.term, match);
  return [...best.values()];
}

/** Makes a function that tells whether a text has an excluded phrase, or an excluded word in any sure form. */
function exclusionOf(excluded: string): (phrase: string) => boolean {
  const word = excluded.trim();
  if (word.includes(" ")) return (phrase) => phrase.includes(excluded);
  const forms = formsOf(word);
  const alike = new RegExp(`(?<= )${RegExp.escape(forms.root)}[^ ]*`, "g");
  return (phrase) => phrase.matchAll(alike).some(([other]) => other === word || forms.kinship(other) === "sure");
}
