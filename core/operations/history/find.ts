import { UserError } from "../../base/errors.ts";
import type { FindAnswer, RankedHit } from "../../history/answers.ts";
import { fillPage, readNumbers, writeCursor } from "../../history/paging/mod.ts";
import { bestOfEachTerm } from "../../history/ranking/judge.ts";
import { passageOf } from "../../history/ranking/passage.ts";
import { readQuestion } from "../../history/ranking/question.ts";
import { rank } from "../../history/ranking/rank.ts";
import type { Ranked } from "../../history/ranking/repeats.ts";
import type { Term } from "../../history/ranking/terms.ts";
import { frame } from "../../history/reports/frame.ts";
import { readScope, searchedSpan } from "../../history/scope.ts";
import { charsPerHit, hitOf } from "../../history/search/hit.ts";
import type { Span } from "../../model.ts";
import { screenshotMark } from "../../screenshots/lookup.ts";
import { otherNames, type Reader } from "../../store/mod.ts";
import { operation } from "../operation.ts";
import { findInput } from "./find_input.ts";

/** No more hits than this can be reached, over all pages. Each page ranks those before it again. */
const MOST_HITS = 1000;
const PASSAGE_CHARS = 600;

/** The words that a hit matched by, as they stand in it. */
function matchedWords({ entry, keyLines, judge }: Ranked): string[] {
  const texts = [...keyLines.map(({ text }) => text), entry.name("title") ?? "", ...otherNames(entry)];
  const words = texts.flatMap((text) =>
    bestOfEachTerm(judge.matcher.matchesIn(text)).map(({ start, end }) => text.slice(start, end).toWellFormed())
  );
  return [...new Set(words)];
}

function notesOn(terms: Term[]): Pick<FindAnswer, "corrected" | "missing"> {
  const distinct = [...new Map(terms.map((term) => [term.asked.text, term])).values()];
  const corrected = distinct.flatMap(({ asked, corrected }) => corrected ? [{ from: asked.typed, to: corrected }] : []);
  const missing = distinct.filter(({ variants }) => !variants.size).map(({ asked }) => asked.typed);
  return { ...corrected.length > 0 && { corrected }, ...missing.length > 0 && { missing } };
}

function readPlace(cursor: string): { span: Span; skipped: number } {
  const [since, until, skipped] = readNumbers(cursor, 3) as [number, number, number];
  if (skipped < 0 || skipped >= MOST_HITS) throw new UserError("cursor: it is not one that an earlier answer gave.");
  return { span: { since, until }, skipped };
}

/** Searches history for what is only half remembered. The best matches come first, unless the newest are asked for. */
export const find = operation(findInput, (context, asked): Promise<FindAnswer> => {
  const { app, site, kind, order, maxChars } = asked;
  const questions = [asked.about].flat().map(readQuestion);
  const place = asked.cursor === undefined ? undefined : readPlace(asked.cursor);
  const skipped = place?.skipped ?? 0;
  const limit = Math.min(asked.limit, MOST_HITS - skipped);
  const span = (now: number, reader: Reader): Span => place?.span ?? searchedSpan(asked, now, reader);
  return readScope(context, { span, app, site }, (scope) => {
    const { hits, terms } = rank(scope, { questions, kind, order, count: Math.min(skipped + limit + 1, MOST_HITS) });
    const found = hits.slice(skipped);
    const about = { ...frame(scope, { empty: !found.length, maxChars, searched: true }), order, ...notesOn(terms) };
    const candidates = found.map((hit, at) => ({
      cursor: () => writeCursor([scope.span.since, scope.span.until, skipped + at + 1]),
      cursorBefore: () => writeCursor([scope.span.since, scope.span.until, skipped + at]),
      item(chars: number): RankedHit {
        const shown = { ...hit, text: (chars: number) => passageOf(hit, chars) };
        const event = hitOf(scope, shown, { chars, shortNames: maxChars !== undefined, mark: screenshotMark });
        return { ...event, score: hit.score, matched: matchedWords(hit) };
      },
    }));
    const chars = charsPerHit(PASSAGE_CHARS, found.length, maxChars);
    const { items, page } = fillPage(candidates, { frame: about, limit, maxChars, chars });
    const { untrusted, range, ...rest } = about;
    return { untrusted, range, ...page, events: items, ...rest };
  });
});
