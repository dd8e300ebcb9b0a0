/**
 * Finds what may be the beginning of a recovery phrase, a card number or an IBAN at the end of a line that is being
 * typed. The scrubber knows these only when most of them is there, and by then a slow typist's start would be stored.
 */

import { namesOtherNumber } from "../../../privacy/windows/field_labels.ts";
import { languagesOf } from "../../../privacy/scrub/tokens/seed_words.ts";
import type { SecretRange } from "../../../privacy/scrub/scan.ts";

/** What may be such a beginning is held back until the typing has rested for this long. */
export const HOLD_MS = 20_000;

interface Beginning extends SecretRange {
  /** It is too far along to be anything else, and is held back for good. */
  likely: boolean;
}

/** How many listed words in a row may be a phrase: where they start a line or a value, elsewhere, and very likely. */
const PHRASE_WORDS = { atStart: 3, anywhere: 4, likely: 5 };
const WORD_GAP = /^[\s\d.,)]{1,12}$/;
const VALUE_START = /(?:^|[\n:="'$>%#])[ \d.)]*$/;
const LOOK_BEHIND = 24;

const CARD = String.raw`(?:4\d|5[1-8]|3[04-8]|6[0-5]|2[2-7])\d\d(?:[ -]?\d){0,15}`;
const IBAN = String.raw`[A-Z]{2}\d\d(?: ?[A-Z\d]){0,30}|[a-z]{2}\d\d(?: ?\d){2,30}`;
const NUMBER = new RegExp(String.raw`(?<![\w./#:-]|\d[ ,])(?:${CARD}|${IBAN})[ -]?(?=[ \t]*$)`, "gm");
const LAST_WORD = /\p{L}+(?: number)?[ :#=]{1,3}$/u;
const LIKELY_NUMBER = /^\w{4}[ -]\w{4}|^[A-Z]{2}\w{8}/;

function numbers(text: string): Beginning[] {
  return [...text.matchAll(NUMBER)]
    .filter(({ index }) =>
      !namesOtherNumber(LAST_WORD.exec(text.slice(Math.max(0, index - LOOK_BEHIND), index))?.[0] ?? "")
    )
    .map(({ 0: number, index }) => ({ start: index, end: index + number.length, likely: LIKELY_NUMBER.test(number) }));
}

function phrases(text: string): Beginning[] {
  const found: Beginning[] = [];
  let run: SecretRange & { words: number; languages?: number } = { start: 0, end: 0, words: 0 };
  for (const { 0: word, index } of text.matchAll(/\p{L}+/gu)) {
    if (!run.words || !WORD_GAP.test(text.slice(run.end, index))) run = { start: index, end: index, words: 0 };
    run.languages = languagesOf(word, run.languages);
    const listed = run.languages !== 0 && (word === word.toLowerCase() || !run.words);
    run.end = index + word.length;
    if (listed) run.words++;
    // The last word of the line may be half typed.
    if (/^[ \d.,)]*(?:\n|$)/.test(text.slice(run.end, run.end + LOOK_BEHIND))) {
      const atStart = VALUE_START.test(text.slice(Math.max(0, run.start - LOOK_BEHIND), run.start));
      if (run.words >= (atStart ? PHRASE_WORDS.atStart : PHRASE_WORDS.anywhere)) {
        // Words that each have a line and no number are more often a shopping list.
        const likely = run.words >= PHRASE_WORDS.likely && /[ \d]/.test(text.slice(run.start, run.end));
        found.push({ start: run.start, end: run.end, likely });
      }
    }
    if (listed) continue;
    // A word that ends a run in one language may begin one in another.
    const languages = word === word.toLowerCase() ? languagesOf(word) : 0;
    run = { start: index, end: run.end, words: languages ? 1 : 0, languages };
  }
  return found;
}

interface Typing {
  /** No key has come for `HOLD_MS`, so only the likely beginnings go. */
  rested: boolean;
  /** What the field is called. */
  label?: string;
  /** Which lines are being typed, if not all may be. */
  isTyped?: (line: string) => boolean;
}

/** `text`, which has been scrubbed, without such beginnings. */
export function withoutUnfinished(text: string, { rested, label = "", isTyped = () => true }: Typing): string {
  const lineAt = (offset: number): string =>
    text.slice(text.lastIndexOf("\n", offset - 1) + 1, offset) +
    text.slice(offset, offset + LOOK_BEHIND).split("\n")[0];
  const held = [...namesOtherNumber(label) ? [] : numbers(text), ...phrases(text)]
    .filter(({ end, likely }) => (likely || !rested) && isTyped(lineAt(end)))
    .sort((a, b) => a.start - b.start);
  let kept = "";
  let done = 0;
  for (const { start, end } of held) {
    kept += text.slice(done, Math.max(done, start));
    done = Math.max(done, end);
  }
  return kept + text.slice(done);
}
