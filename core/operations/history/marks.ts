/** Where a search matches, for highlighting. It is found here, by the search's own rules and under its time limit. */

import * as z from "zod";
import { UserError } from "../../base/errors.ts";
import type { FindAnswer, Hit, QueryAnswer } from "../../history/answers.ts";
import { findInput } from "./find_input.ts";
import { query } from "./query.ts";
import { show } from "./show.ts";
import { operation } from "../operation.ts";
import { foldForSearch, isAscii } from "../../base/fold.ts";
import { MAX_PATTERN_CHARS } from "../../history/scope.ts";
import { loadRegex, needleOf } from "../../store/mod.ts";

const MAX_RANGES = 200;
const PATIENCE_MS = 250;

export type MatchRange = [start: number, end: number];
/** Each text that has a match, with its matches in order. */
export type Highlights = [text: string, ranges: MatchRange[]][];

/** Where `text` holds `needle`. Folding changes lengths, so each folded unit remembers the character it came from. */
export function literalRanges(text: string, needle: string): MatchRange[] {
  const origins: MatchRange[] = [];
  const folded = isAscii(text) ? foldForSearch(text) : text.replace(/\P{M}\p{M}*|\p{M}+/gu, (character, start) => {
    const units = foldForSearch(character);
    for (let left = units.length; left > 0; left--) origins.push([start, start + character.length]);
    return units;
  });
  const ranges: MatchRange[] = [];
  for (let at = folded.indexOf(needle); at >= 0 && ranges.length < MAX_RANGES;) {
    const end = at + needle.length;
    const range: MatchRange = [Math.max(origins[at]?.[0] ?? at, ranges.at(-1)?.[1] ?? 0), origins[end - 1]?.[1] ?? end];
    if (range[0] < range[1]) ranges.push(range);
    at = folded.indexOf(needle, end);
  }
  return ranges;
}

/** Finds the words that a ranked search matched by, but not inside longer words. */
function anyWord(words: string[]): RegExp {
  const longestFirst = words.toSorted((a, b) => b.length - a.length).map(RegExp.escape).join("|");
  const inWord = String.raw`(?<=\p{Ll})(?=\p{Ll})`;
  return new RegExp(`(?!${inWord})(?:${longestFirst})(?!${inWord})`, "gu");
}

function rangesOf(expression: RegExp, text: string): MatchRange[] {
  return text.matchAll(expression).filter(([match]) => match).take(MAX_RANGES)
    .map(({ 0: match, index }): MatchRange => [index, index + match.length]).toArray();
}

type Sought = { text?: string; regex?: string; words?: string[] };

async function marksIn(events: Hit[], { text, regex, words }: Sought): Promise<Highlights> {
  const marks: Highlights = [];
  const texts = new Set(
    events.flatMap(({ text, window, element }) => [text, window.title, window.url, element?.label]),
  );
  function collect(find: (text: string) => MatchRange[]): void {
    for (const each of texts) {
      const ranges = each ? find(each) : [];
      if (ranges.length) marks.push([each!, ranges]);
    }
  }
  if (text) {
    const needle = needleOf(text);
    collect((each) => literalRanges(each, needle));
  } else if (words?.length) {
    const expression = anyWord(words);
    collect((each) => rangesOf(expression, each));
  } else if (regex) {
    const { expressionOf, withTimeout } = await loadRegex();
    const expression = expressionOf(regex);
    try {
      withTimeout(PATIENCE_MS, () => collect((each) => rangesOf(expression, each)));
    } catch (error) {
      // The results stand; only some highlights are missing.
      if (!(error instanceof UserError)) throw error;
    }
  }
  return marks;
}

export type SearchAnswer = QueryAnswer & Partial<Pick<FindAnswer, "order" | "corrected" | "missing">> & {
  marks: Highlights;
};

/** `find` if `about` is given, and otherwise `query`, with what to highlight. */
export const search = operation(
  query.input.extend(findInput.pick({ about: true, order: true }).partial().shape),
  async (context, { about, order, text, regex, failed, ...filters }): Promise<SearchAnswer> => {
    if (about === undefined) {
      const answer = await query(context, { text, regex, failed, ...filters });
      return { ...answer, marks: await marksIn(answer.events, { text, regex }) };
    }
    const { find } = await import("./find.ts");
    const answer = await find(context, { about, order, ...filters });
    const words = [...new Set(answer.events.flatMap(({ matched }) => matched))];
    return { ...answer, marks: await marksIn(answer.events, { words }) };
  },
);

/** A page of a visit's events, with what to highlight if a search led to it. */
export const visitEvents = operation(
  z.strictObject({
    ...show.input.shape,
    ...query.input.pick({ text: true, regex: true }).shape,
    words: z.array(z.string().max(MAX_PATTERN_CHARS)).max(MAX_RANGES).optional(),
  }),
  async (context, { text, regex, words, ...asked }): Promise<{ events: Hit[]; next?: string; marks: Highlights }> => {
    const answer = await show(context, asked);
    const events = "event" in answer ? [answer.event] : answer.events;
    return { events, next: answer.next, marks: await marksIn(events, { text, regex, words }) };
  },
);
