/** Reading what was asked: words to look for, "phrases" that must be there, and -words that must not. */

import { stopwords } from "@orama/stopwords/english";
import { UserError } from "../../base/errors.ts";
import { asPhrase, chunksIn, foldWords, isSpaceless, wordsOfChunk } from "../../base/words.ts";

/** The most distinct words in one question. */
export const MAX_WORDS = 100;

const STOP_WORDS = new Set(["a", "whats", "dont", ...stopwords]);
/** A quoted phrase, or else a run without spaces, each with any single dash before it. `--force` is a word. */
const ITEM = /((?<!\S)-(?!-))?(?:["“”„«]([^"“”„«»]*)["“”»]|([^\s"“”„«»]+))/gu;

export interface AskedWord {
  /** As it was typed, and folded. */
  typed: string;
  text: string;
  /** The longer words that it makes with its neighbours: "dbport", for either word of "db port". */
  compounds: Set<string>;
  /** It stands in quotes, so no other word will do. */
  quoted: boolean;
}

export interface Question {
  words: AskedWord[];
  /** All that is not excluded, in the form that `asPhrase` gives, like the next two. */
  sentence: string;
  phrases: { typed: string; text: string }[];
  excluded: string[];
}

interface Part extends AskedWord {
  /** It says too little to look for, unless there is nothing else. */
  slight: boolean;
}

function partsIn(text: string, quoted: boolean): Part[] {
  return chunksIn(text).flatMap(({ 0: chunk }) => {
    const { parts, others } = wordsOfChunk(chunk);
    const isStopWord = STOP_WORDS.has(foldWords(chunk));
    return parts.map(({ text, start, end }): Part => {
      const around = others.filter((other) => other.start <= start && other.end >= end);
      const compounds = new Set(around.map(({ text }) => text));
      // C++ is not C.
      if (parts.length === 1 && around[0]) text = around[0].text;
      const isParticle = /^\p{sc=Hiragana}{1,2}$/u.test(text);
      const isScrap = parts.length > 1 && /^[a-z]$/.test(text);
      const slight = isStopWord || isParticle || isScrap || STOP_WORDS.has(text);
      return { typed: parts.length > 1 ? chunk.slice(start, end) : chunk, text, compounds, quoted, slight };
    });
  }).toArray();
}

function distinctWords(parts: Part[]): AskedWord[] {
  parts.forEach((part, at) => {
    const next = parts[at + 1];
    if (!next || isSpaceless(part.text + next.text)) return;
    part.compounds.add(part.text + next.text);
    next.compounds.add(part.text + next.text);
  });
  const telling = parts.filter(({ slight }) => !slight);
  return Map.groupBy(telling.length ? telling : parts, ({ text }) => text).values().map((same) => ({
    ...same[0]!,
    compounds: new Set(same.flatMap(({ compounds }) => [...compounds])),
    quoted: same.some(({ quoted }) => quoted),
  })).toArray();
}

/** Throws a UserError if `text` has no word to look for, or too many. */
export function readQuestion(text: string): Question {
  const parts: Part[] = [];
  const wanted: string[] = [];
  const phrases: Question["phrases"] = [];
  const excluded: string[] = [];
  for (const [, dash, phrase, run] of text.toWellFormed().matchAll(ITEM)) {
    const typed = phrase ?? run!;
    if (!asPhrase(typed).trim()) continue;
    // A dash before a digit is a minus sign, as in "exit code -1".
    if (dash && !/^\d/.test(run ?? "")) {
      excluded.push(asPhrase(typed));
      continue;
    }
    if (phrase) phrases.push({ typed: phrase.trim(), text: asPhrase(phrase) });
    wanted.push(typed);
    parts.push(...partsIn(typed, phrase !== undefined));
  }
  const words = distinctWords(parts);
  if (words.length > MAX_WORDS) throw new UserError(`That is ${words.length} words to find; the most is ${MAX_WORDS}.`);
  if (words.length) return { words, sentence: asPhrase(wanted.join(" ")), phrases, excluded };
  throw new UserError(
    excluded.length
      ? "Give a word to find, beside those to exclude."
      : "Give a word to find. Punctuation and emoji are found only as exact text.",
  );
}
