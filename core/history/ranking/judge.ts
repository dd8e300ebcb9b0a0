/** The second pass of a ranked search: reading the events of one sheet, and scoring each for what it really shows. */

import { asPhrase } from "../../base/words.ts";
import { type Entry, otherNames } from "../../store/mod.ts";
import { draftFinder } from "../search/drafts.ts";
import { formsOf } from "./forms.ts";
import { type Match, Matcher } from "./matcher.ts";
import type { Question } from "./question.ts";
import { IN_NAME, IN_TITLE, scoreOf, strengthOf } from "./score.ts";
import { mayStandAsAsked, type Term } from "./terms.ts";

/** Two words with this many characters between them are half as close as neighbours are. */
const HALF_CLOSE_CHARS = 25;
const LINE_BREAK_CHARS = 12;
/** Scores that agree to this many places are a tie. */
const PRECISION = 1e4;

export interface MatchedLine {
  /** Its number in the block, which is negative for a name. */
  number: number;
  text: string;
  matches: Match[];
}

/** The lines of a text that match, and how many characters of other lines stand before each, back to the last. */
interface Sighting {
  lines: MatchedLine[];
  gaps: number[];
}

const areSame = <Item>(a: Item[], b: Item[]): boolean => a.length === b.length && a.every((item, at) => item === b[at]);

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
  readonly #phrases = new Map<string, string>();
  readonly #isLiteral: boolean;

  constructor(readonly question: Question, readonly terms: Term[]) {
    const total = terms.reduce((sum, { rarity }) => sum + rarity, 0);
    this.matcher = new Matcher(terms);
    this.#shares = terms.map(({ rarity }) => rarity / total);
    this.#isLiteral = mayStandAsAsked(terms);
    this.#exclusions = question.excluded.map(exclusionOf);
  }

  /** Those of a sheet's `entries` that match, newest first. `weight` is what one word of their text counts for. */
  judgeSheet(entries: Entry[], weight: number): Judged[] {
    this.#phrases.clear();
    const judge = this.#judgeOfSheet(entries[0]!, weight);
    const laterDraft = draftFinder();
    const finalTerms = new Map<Entry, Set<number>>();
    const found: Judged[] = [];
    for (const entry of entries.toReversed()) {
      const judged = this.#obeysOperators(entry) ? judge(entry) : undefined;
      if (entry.kind === "text.committed") {
        const later = laterDraft(entry);
        const laterTerms = later && finalTerms.get(later) || new Set<number>();
        finalTerms.set(entry, laterTerms.union(judged?.terms ?? laterTerms));
        if (judged?.terms.isSubsetOf(laterTerms)) continue;
      }
      if (judged) found.push(judged);
    }
    return found;
  }

  /**
   * Makes the function that judges the events of the sheet that has `first`. They share a title and most of their lines,
   * so each line is searched once, and an event that shows the same matches as the last is not scored again.
   */
  #judgeOfSheet(first: Entry, weight: number): (entry: Entry) => Judged | undefined {
    const known = new Map<number, MatchedLine>();
    const lineAt = (number: number): MatchedLine => this.#matched(first.block.line(number), number);
    const title = this.#sightingOfNames([first.name("title") ?? ""]);
    let last: { names: string[]; inNames: Sighting; inText: Sighting; judged?: Judged } | undefined;
    return (entry) => {
      const names = otherNames(entry);
      const inNames = last && areSame(names, last.names) ? last.inNames : this.#sightingOfNames(names);
      const inText = sightingOf(
        entry.numbers(),
        (number) => known.get(number) ?? known.getOrInsert(number, lineAt(number)),
      );
      if (
        inNames === last?.inNames && areSame(inText.lines, last.inText.lines) && areSame(inText.gaps, last.inText.gaps)
      ) {
        return last.judged && { ...last.judged, entry };
      }
      last = { names, inNames, inText, judged: this.#score(entry, title, inNames, inText, weight) };
      return last.judged;
    };
  }

  #matched(text: string, number = -1): MatchedLine {
    return { number, text, matches: this.matcher.matchesIn(text) };
  }

  #sightingOfNames(names: string[]): Sighting {
    return sightingOf([...names.keys()], (at) => this.#matched(names[at]!));
  }

  /** Lines in the form of one phrase, which may run on from one to the next. */
  #phraseOf(lines: string[]): string {
    for (const line of lines) if (!this.#phrases.has(line)) this.#phrases.set(line, asPhrase(line).trimEnd());
    return `${lines.map((line) => this.#phrases.get(line)).join("")} `;
  }

  #obeysOperators(entry: Entry): boolean {
    if (!this.question.phrases.length && !this.#exclusions.length) return true;
    const names = [entry.name("title") ?? "", ...otherNames(entry)];
    const all = [...names.map((name) => [name]), entry.lines()].map((lines) => this.#phraseOf(lines)).join("\n");
    return this.question.phrases.every(({ text }) => all.includes(text)) && !this.#exclusions.some((has) => has(all));
  }

  #score(entry: Entry, inTitle: Sighting, inNames: Sighting, inText: Sighting, weight: number): Judged | undefined {
    const tallies = this.terms.map((): Tally => ({ fit: 0, count: 0, closeness: 0 }));
    addUp(inTitle, IN_TITLE, tallies);
    addUp(inNames, IN_NAME, tallies);
    addUp(inText, weight, tallies);
    const terms = new Set<number>();
    const evidence = { strength: 0, coverage: 0, closeness: 0, sentence: 0, kind: entry.kind };
    tallies.forEach(({ fit, count, closeness }, term) => {
      if (!fit) return;
      const share = this.#shares[term]!;
      terms.add(term);
      evidence.strength += share * fit * strengthOf(count / fit);
      evidence.coverage += share * fit;
      evidence.closeness += share * (tallies.length > 1 ? closeness : fit);
    });
    if (!terms.size) return undefined;
    const hasSentence = ({ lines }: Sighting): boolean =>
      this.#phraseOf(lines.map(({ text }) => text)).includes(this.question.sentence);
    evidence.sentence = Number(this.#isLiteral && terms.size === tallies.length && [inTitle, inText].some(hasSentence));
    const score = Math.ceil(scoreOf(evidence, tallies.length) * PRECISION) / PRECISION;
    const titleTerms = new Set(inTitle.lines[0]?.matches.map(({ term }) => term));
    const { lines } = inText;
    return { entry, score, terms, titleTerms, lines, keyLines: this.#keyLines(lines), judge: this };
  }

  /** Of lines that tell as much, the last is taken: on a screen it is usually the newest. */
  #keyLines(lines: MatchedLine[]): MatchedLine[] {
    const chosen: MatchedLine[] = [];
    const shown = new Set<number>();
    for (;;) {
      let best: MatchedLine | undefined;
      let most = Number.MIN_VALUE;
      for (const line of lines) {
        let gain = 0;
        for (const { term, fit } of bestOfEachTerm(line.matches)) {
          if (!shown.has(term)) gain += fit * this.#shares[term]!;
        }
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

function sightingOf(numbers: number[], lineAt: (number: number) => MatchedLine): Sighting {
  const sighting: Sighting = { lines: [], gaps: [] };
  let gap = 0;
  for (const number of numbers) {
    const line = lineAt(number);
    if (!line.matches.length) {
      gap += line.text.length + LINE_BREAK_CHARS;
      continue;
    }
    sighting.gaps.push(sighting.lines.length && gap);
    sighting.lines.push(line);
    gap = 0;
  }
  return sighting;
}

/** What an event has of one term: its best fit, how many times it counts, and how near it comes to another term. */
interface Tally {
  fit: number;
  count: number;
  closeness: number;
}

/** Adds the matches of a sighting to the tallies of their terms. Each counts for `worth`. */
function addUp({ lines, gaps }: Sighting, worth: number, tallies: Tally[]): void {
  let offset = 0;
  let last: Match | undefined;
  let lastEnd = 0;
  lines.forEach(({ text, matches }, at) => {
    offset += gaps[at]!;
    for (const match of matches) {
      const tally = tallies[match.term]!;
      tally.fit = Math.max(tally.fit, match.fit);
      tally.count += match.fit * worth;
      if (last && last.term !== match.term) {
        const close = 1 / (1 + Math.max(0, offset + match.start - lastEnd - 1) / HALF_CLOSE_CHARS);
        const other = tallies[last.term]!;
        tally.closeness = Math.max(tally.closeness, close * match.fit);
        other.closeness = Math.max(other.closeness, close * last.fit);
      }
      last = match;
      lastEnd = offset + match.end;
    }
    offset += text.length + LINE_BREAK_CHARS;
  });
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
