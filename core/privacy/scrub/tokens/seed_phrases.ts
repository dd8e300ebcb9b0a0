/** Wallet recovery phrases: runs of words from one of the BIP-39 lists, plain or numbered. */

import { isBeingTyped, report, type SecretRange, type SecretScan } from "../scan.ts";
import { ENGLISH, languagesOf, LONGEST_WORD, probe, scriptAt } from "./seed_words.ts";

const FULL_PHRASE = 12;
const UNFINISHED_PHRASE = 7;
const LABELLED_PHRASE = 3;
/** The most characters between two words, such as a line break and a number. */
const LONGEST_GAP = 24;
/** Shorter than a full phrase by more than two words, so that probes this far apart cannot miss one. */
const STRIDE = 32;
const LABEL = /(?:seed|mnemonic|(?:recovery|backup|secret|wallet) (?:phrase|words))[^\n]{0,20}\s{0,4}[\W\d]{0,8}$/i;
const LABEL_REACH = 64;
const GAP = /^(?:[\s\d.,;)(|"'#[\]-]|(?<=\d):)+$/;

/** Phrases in these scripts are so short that they need probes twice as close. */
const EAST_ASIAN = /[\u3041-\ud7a3]/;

/** Whether `word` is on the English list, which also serves as a small dictionary. */
export function isListedWord(word: string): boolean {
  return languagesOf(word, ENGLISH) !== 0;
}

interface Word extends SecretRange {
  languages: number;
}

/** The word at `offset`, or the nearest one in the direction of `step`, if one of the languages `among` lists it. */
function listedWordNear(text: string, offset: number, step: 1 | -1, among?: number): Word | undefined {
  let start = offset;
  while (!scriptAt(text, start)) if (Math.abs((start += step) - offset) > LONGEST_GAP) return;
  const script = scriptAt(text, start);
  let end = start + 1;
  while (end - start <= LONGEST_WORD && scriptAt(text, start - 1) === script) start--;
  while (end - start <= LONGEST_WORD && scriptAt(text, end) === script) end++;
  const languages = languagesOf(text.slice(start, end), among);
  return languages ? { start, end, languages } : undefined;
}

/** Judges the run of listed words that holds `word`, and returns its end. */
function judgeRun(scan: SecretScan, word: SecretRange, language: number): number {
  const { text } = scan;
  let { start, end } = word;
  const run = [word];
  for (let last; (last = listedWordNear(text, start - 1, -1, language)) && GAP.test(text.slice(last.end, start));) {
    run.push(last);
    start = last.start;
  }
  for (let next; (next = listedWordNear(text, end, 1, language)) && GAP.test(text.slice(end, next.start));) {
    run.push(next);
    end = next.end;
  }
  if (run.length < LABELLED_PHRASE) return end;
  const spelt = run.sort((a, b) => a.start - b.start).map((each) => text.slice(each.start, each.end));
  // Tables repeat their words and glossaries sort them; a phrase does neither.
  if (new Set(spelt).size < spelt.length * 0.7) return end;
  if (spelt.length >= UNFINISHED_PHRASE && spelt.every((each, i) => !i || spelt[i - 1]! < each)) return end;
  const unfinished = /^[^\p{L}\w]{0,4}[\p{Ll}\p{Lo}]{0,8}/u.exec(text.slice(end, end + FULL_PHRASE))![0].length;
  const typed = isBeingTyped(scan, end + unfinished);
  const isLabelled = (): boolean => LABEL.test(text.slice(Math.max(0, start - LABEL_REACH), run[1]!.start));
  const isPhrase = run.length >= FULL_PHRASE ||
    run.length >= UNFINISHED_PHRASE && (typed || /^[a-z ]+$/.test(text.slice(start, end)) && !unfinished) ||
    (typed || run.length >= UNFINISHED_PHRASE) && isLabelled();
  if (!isPhrase) return end;
  // "Phrase" is on the list too, but here it is the label.
  const first = run.findLastIndex((each, i) =>
    i < LABELLED_PHRASE && /^(?:phrase|seed)\r?\n/i.test(text.slice(each.start, each.end + 2))
  );
  return report(scan, "SEED_PHRASE", (run[first + 1] ?? run[0]!).start, typed ? end + unfinished : end);
}

/** Judges the runs that hold `word` in each language that lists it, and returns the end of the longest. */
function judgeRuns(scan: SecretScan, word: Word): number {
  let end = word.end;
  for (let language = 1; language <= word.languages; language *= 2) {
    if (word.languages & language) end = Math.max(end, judgeRun(scan, word, language));
  }
  return end;
}

/** Finds recovery phrases. */
export function findSeedPhrases(scan: SecretScan): void {
  const { text } = scan;
  const stride = EAST_ASIAN.test(text) ? STRIDE / 2 : STRIDE;
  let judged = 0;
  for (let offset = stride / 2; offset < text.length - stride / 4; offset += stride) {
    const found = probe(text, offset, 2 * (LONGEST_GAP + LONGEST_WORD));
    const word = found < 0 ? undefined : listedWordNear(text, found, 1);
    if (word) offset = judged = judgeRuns(scan, word);
  }
  if (!scan.typing) return;
  const typed = text.trimEnd();
  const last = listedWordNear(text, Math.max(typed.lastIndexOf(" "), typed.lastIndexOf("\u3000")), -1);
  if (last && last.start >= judged) judgeRuns(scan, last);
}
