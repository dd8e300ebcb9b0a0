/** What a ranked hit shows of its text: the words that matched, each in its place. */

import { cut } from "../paging/mod.ts";
import { bothEnds, excerpt, mostOfLine } from "../search/excerpt.ts";
import { bestOfEachTerm, type Judged, type MatchedLine } from "./judge.ts";

/** How much is shown of an event that matched only by its names. */
const OPENING_CHARS = 200;
/** Beside the key lines, this many are shown that match as well as the first of them. */
const MORE_LINES = 3;
const LEAST_LINE_CHARS = 24;

/** About `chars` characters of a line, in stretches around one match of each term. */
function aroundMatches({ text, matches }: MatchedLine, chars: number): string {
  if (text.length <= chars) return text;
  const shown = bestOfEachTerm(matches).toSorted((a, b) => a.start - b.start);
  const spare = chars - shown.reduce((sum, { start, end }) => sum + end - start + 1, 1);
  const margin = Math.max(0, Math.floor(spare / shown.length / 2));
  const stretches: { start: number; end: number }[] = [];
  for (const { start, end } of shown) {
    const last = stretches.at(-1);
    if (last && start - margin <= last.end) last.end = Math.max(last.end, end + margin);
    else stretches.push({ start: Math.max(0, start - margin), end: end + margin });
  }
  const pieces = stretches.map(({ start, end }) => text.slice(start, end).replace(/\p{Surrogate}/gu, ""));
  return `${stretches[0]!.start ? "…" : ""}${pieces.join("…")}${stretches.at(-1)!.end < text.length ? "…" : ""}`;
}

/** Shares `chars` among `lines`. What a short one does not need goes to the longer ones. */
function fitted(lines: MatchedLine[], chars: number): Map<MatchedLine, string> {
  const texts = new Map<MatchedLine, string>();
  let room = chars;
  for (const line of lines.toSorted((a, b) => a.text.length - b.text.length)) {
    const share = Math.min(Math.floor(room / (lines.length - texts.size)), mostOfLine(chars, lines.length));
    const text = aroundMatches(line, share - 2);
    texts.set(line, text);
    room -= text.length + 2;
  }
  return texts;
}

/** The text of a hit in about `chars` characters. */
export function passageOf({ entry, lines, keyLines }: Judged, chars: number): string | undefined {
  const onScreen = entry.kind === "content.snapshot";
  if (!onScreen || !lines.length) {
    const text = entry.text;
    if (text === undefined) return undefined;
    if (!lines.length) return onScreen ? cut(text, Math.min(chars, OPENING_CHARS)) : bothEnds(text, chars);
    if (text.length <= chars) return text;
  }
  const termsIn = (line: MatchedLine): number => bestOfEachTerm(line.matches).length;
  const asGood = lines.filter((line) => !keyLines.includes(line) && termsIn(line) >= termsIn(keyLines[0]!));
  const shown = [...keyLines, ...asGood.slice(-MORE_LINES)].slice(0, Math.max(1, Math.floor(chars / LEAST_LINE_CHARS)));
  const texts = fitted(shown, chars);
  const numbers = entry.numbers();
  const shortened = new Map(shown.map((line) => [numbers.lastIndexOf(line.number), texts.get(line)]));
  const lineAt = (at: number): string | undefined =>
    shortened.get(at) ?? (at in numbers ? entry.block.line(numbers[at]!) : undefined);
  return excerpt(lineAt, [...shortened.keys()], chars, () => 0);
}
