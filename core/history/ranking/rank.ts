/**
 * A ranked search, in two passes. The lexicons give each sheet a hope, which is about the best score that it could get.
 * Sheets are then read in order of hope, and a match is given out once no unread sheet hopes for more, or once enough has
 * been read ahead of it. The order does not depend on how many hits are wanted, so a page can start anywhere.
 */

import { bisect } from "../../base/bisect.ts";
import { lazilySorted } from "../../base/heap.ts";
import type { EventKind } from "../../model.ts";
import { byTime, needOf } from "../../store/mod.ts";
import type { ReadScope } from "../scope.ts";
import { type Prospect, prospectsFor } from "./candidates.ts";
import { Corpus } from "./corpus.ts";
import { Judge, type Judged } from "./judge.ts";
import type { Question } from "./question.ts";
import { Hits, type Ranked } from "./repeats.ts";
import { weightOfWord } from "./score.ts";
import { type Term, termOf } from "./terms.ts";

/**
 * How much text is read ahead of the hits. Only reading tells whether a sheet that has all the words has them side by
 * side, so those are read further, and furthest for two words, which are the likeliest to meet by chance.
 */
const AHEAD_CHARS = { some: 40_000, all: 120_000, both: 600_000 };
/** Finding a sheet's events costs about as much as reading this much. */
const SHEET_CHARS = 500;
/** Past this many sheets with the words of a phrase, only blocks that may have it letter for letter are read. */
const PHRASE_SHEETS = 500;

export interface Ranking {
  /** Ways of asking for one thing. An event scores by the one that it matches best. */
  questions: Question[];
  kind?: EventKind;
  order: "best" | "newest";
  /** How many hits to find. */
  count: number;
}

interface Unread extends Prospect {
  judge: Judge;
  /** How far ahead of the hits it is still read. */
  mostAhead: number;
}

function mayHavePhrases(
  { reader, span }: ReadScope,
  corpus: Corpus,
  { phrases }: Question,
): (sheet: number) => boolean {
  const pagesOf = reader.filteredPages(reader.blocks(span), { all: phrases.map(({ typed }) => needOf(typed)) });
  return (sheet) => pagesOf(corpus.locate(sheet).block.row) !== 0;
}

function unreadFor(scope: ReadScope, corpus: Corpus, judge: Judge, order: Ranking["order"]): Unread[] {
  let prospects = prospectsFor(corpus, judge.terms);
  if (judge.question.phrases.length && prospects.length > PHRASE_SHEETS) {
    const mayHave = mayHavePhrases(scope, corpus, judge.question);
    prospects = prospects.sort((a, b) => b.hope - a.hope).filter(({ sheet }, at) =>
      at < PHRASE_SHEETS || mayHave(sheet)
    );
  }
  const most = prospects.reduce((most, { terms }) => Math.max(most, terms), 0);
  // In order of time, a stray match of one word would hide the good ones.
  if (order === "newest") prospects = prospects.filter(({ terms }) => terms === most);
  const findable = judge.terms.filter(({ variants }) => variants.size).length;
  return prospects.map(({ sheet, hope, terms }) => ({
    sheet,
    hope,
    terms,
    judge,
    mostAhead: order === "newest"
      ? Infinity
      : AHEAD_CHARS[terms < 2 || terms < findable ? "some" : terms > 2 ? "all" : "both"],
  }));
}

/** A match that waits its turn. The best of a sheet carries the cost of reading it. */
interface Waiting {
  match: Judged;
  chars: number;
}

function* inOrder(corpus: Corpus, unread: Unread[], order: Ranking["order"]): Generator<Judged> {
  const until = ({ sheet }: Unread): number => corpus.until[sheet]!;
  const promise = (one: Unread): number => order === "best" ? one.hope : until(one);
  const worth = (match: Judged): number => order === "best" ? match.score : match.entry.ts;
  const compare = (a: Judged, b: Judged): number => worth(a) - worth(b) || byTime(a.entry, b.entry);
  /** The best is last. */
  const waiting: Waiting[] = [];
  let ahead = 0;
  for (
    const next of lazilySorted(unread, (a, b) => promise(b) - promise(a) || until(b) - until(a) || a.sheet - b.sheet)
  ) {
    while (waiting.length && (ahead > next.mostAhead || worth(waiting.at(-1)!.match) > promise(next))) {
      const { match, chars } = waiting.pop()!;
      ahead -= chars;
      yield match;
    }
    const screenChars = corpus.screenChars[next.sheet]!;
    const { block, at } = corpus.locate(next.sheet);
    const matches = next.judge.judgeSheet(block.eventsOf(at), weightOfWord(screenChars, corpus.usualChars)).sort(
      compare,
    );
    const best = matches.at(-1);
    // As a screen scrolls, it shows only some of what its best moment showed.
    const isFragment = ({ entry, terms }: Judged): boolean =>
      entry.kind === "content.snapshot" && terms.size < best!.terms.size && terms.isSubsetOf(best!.terms);
    for (const match of matches.filter((match) => !isFragment(match))) {
      const chars = match === best ? screenChars + SHEET_CHARS : 0;
      waiting.splice(bisect(waiting.length, (at) => compare(waiting[at]!.match, match) > 0), 0, { match, chars });
      ahead += chars;
    }
  }
  for (const { match } of waiting.reverse()) yield match;
}

/** The first hits for the questions, and what each of their words was taken for. */
export function rank(scope: ReadScope, { questions, kind, order, count }: Ranking): { hits: Ranked[]; terms: Term[] } {
  const corpus = new Corpus(scope, kind);
  const judges = questions.map((question) =>
    new Judge(question, question.words.map((word) => termOf(corpus, word, question.words.length === 1)))
  );
  const hits = new Hits();
  let ceiling = Infinity;
  for (const match of inOrder(corpus, judges.flatMap((judge) => unreadFor(scope, corpus, judge, order)), order)) {
    // A match that was read late may beat one that is already out, and must not seem to.
    if (order === "best") ceiling = Math.min(ceiling, match.score);
    hits.offer({ ...match, score: Math.min(ceiling, match.score) });
    if (hits.list.length >= count) break;
  }
  return { hits: hits.list, terms: judges.flatMap(({ terms }) => terms) };
}
