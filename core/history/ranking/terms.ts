/** From an asked word to a term: all the recorded words that may stand for it, each with how well it does. */

import { isSpaceless } from "../../base/words.ts";
import { LEVELS, LONGEST_PATTERN, Sieve } from "../../store/mod.ts";
import type { Corpus, Postings } from "./corpus.ts";
import { formsOf } from "./forms.ts";
import type { AskedWord } from "./question.ts";
import { neighboursOf, ONE_SLIP, slipsAllowed } from "./spelling.ts";

/** How well each kind of word stands for the one that was asked for. */
const FIT = { same: 1, compound: 0.95, sure: 0.9, likely: 0.6, longer: 0.5, lookAlike: 0.4, scattered: 0.7 };
/** A word that was never recorded is taken for its likeliest correction, and less so for the others. */
const CORRECTION = { best: 0.85, lossPerSlip: 0.45, longer: 0.8, inside: 1.6, otherEnding: 1.5, most: 12 };
/** The words that fit nearly as well as the best one decide together how rare a term is. */
const NEARLY = 0.85;
const SHORTEST_PREFIX = 3;
/** A word in no more sheets than this may itself be a slip. */
const RARE_SHEETS = 3;

export interface Variant {
  fit: number;
  postings: number[];
}

export interface Term {
  asked: AskedWord;
  variants: Map<string, Variant>;
  rarity: number;
  /** What it was taken for, if neither it nor a form or a longer word of it was recorded. */
  corrected?: string;
}

type Variants = Term["variants"];

function offer(variants: Variants, word: string, fit: number, postings: number[]): void {
  if (postings.length && fit > (variants.get(word)?.fit ?? 0)) variants.set(word, { fit, postings });
}

const isHangul = (word: string): boolean => /\p{sc=Hangul}/u.test(word);

/** The word itself, its forms, and the words that begin with it. */
function relatives(corpus: Corpus, word: string): Variants {
  const forms = formsOf(word);
  const takesLonger = word.length >= SHORTEST_PREFIX && !/^\d+$/.test(word) || isSpaceless(word) || isHangul(word);
  const fitOf = (other: string): number => {
    if (other === word) return FIT.same;
    // Korean joins its particles to the word.
    const longer = !takesLonger || !other.startsWith(word) ? 0 : isHangul(word) ? FIT.sure : FIT.longer;
    const kinship = forms.kinship(other);
    return kinship ? FIT[kinship] : longer;
  };
  const fits = new Map<string, number>();
  const accept = (other: string): boolean => {
    fits.set(other, fitOf(other));
    return fits.get(other)! > 0;
  };
  const found = corpus.words({ prefix: forms.root, accept, longest: takesLonger ? undefined : word.length });
  return new Map(found.entries().map(([other, postings]) => [other, { fit: fits.get(other)!, postings }]));
}

/** The sheets that have all the Han characters of `word`, as postings. */
function withCharactersOf(corpus: Corpus, word: string): number[] {
  const characters = [...new Set(word.match(/\p{sc=Han}/gu))];
  const sheets = characters.map((character) => new Set(corpus.postingsOf(character).map(sheetOf)));
  return sheets.length ? [...sheets.reduce((a, b) => a.intersection(b))].map((sheet) => sheet * LEVELS) : [];
}

/**
 * Text without spaces can be cut into words in several ways, so any sheet with the characters of a word may have it. It
 * is also half matched by its stem without the kana that inflect it, and by any two of its Han characters in a row.
 */
function addScattered(corpus: Corpus, word: string, variants: Variants): void {
  // No recorded word is empty, so this variant finds sheets and matches nothing in them.
  if (word.length > 1) offer(variants, "", FIT.scattered, withCharactersOf(corpus, word));
  const stem = /^\p{sc=Han}+(?=\p{sc=Hiragana})/u.exec(word) ?? [];
  const pairs = word.matchAll(/(?=(\p{sc=Han}{2}))/gu).map(([, pair]) => pair!);
  for (const piece of new Set([...stem, ...pairs])) {
    if (piece !== word) offer(variants, piece, FIT.longer, withCharactersOf(corpus, piece));
  }
}

/** The recorded words that hold `word`, as a German compound does, or that differ from it only in their ending. */
function distantRelatives(corpus: Corpus, word: string): { inside: Postings; otherEnding: Postings } {
  const stemChars = isHangul(word) ? Math.max(2, word.length - 2) : Math.max(4, word.length - 3);
  const sieve = Sieve.holding(word.slice(0, LONGEST_PATTERN));
  const holdsIt = (other: string): boolean => other !== word && other.includes(word);
  const mayBeInside = word.length >= 5 || isSpaceless(word) || isHangul(word);
  return {
    inside: mayBeInside ? corpus.words({ prefix: "", sieve, accept: holdsIt }) : new Map(),
    otherEnding: word.length > stemChars && !/[\w\d]/.test(word)
      ? corpus.words({ prefix: word.slice(0, stemChars), longest: word.length + 2 })
      : new Map(),
  };
}

/** Adds what a word that was never recorded may have been meant for. Returns the likeliest. */
function addCorrections(corpus: Corpus, word: string, variants: Variants): string | undefined {
  const most = isSpaceless(word) ? 0 : slipsAllowed(word);
  const guesses = most ? neighboursOf(corpus, word, most, true) : [];
  if (!variants.size && !guesses.some(({ slips }) => slips <= ONE_SLIP)) {
    for (const [kind, found] of Object.entries(distantRelatives(corpus, word))) {
      const slips = CORRECTION[kind as "inside" | "otherEnding"];
      for (const [other, postings] of found) guesses.push({ word: other, slips, postings });
    }
  }
  // Of two words as near, the commoner is the likelier.
  const doubt = ({ slips, postings }: typeof guesses[number]): number => slips - Math.log10(postings.length) / 10;
  guesses.sort((a, b) => doubt(a) - doubt(b) || (a.word < b.word ? -1 : 1));
  const best = guesses[0];
  if (!best) return undefined;
  const bestFit = CORRECTION.best - CORRECTION.lossPerSlip / 2 * Math.max(0, best.slips - ONE_SLIP);
  for (const guess of guesses.slice(0, CORRECTION.most)) {
    const fit = bestFit * (1 - CORRECTION.lossPerSlip) ** (doubt(guess) - doubt(best));
    offer(variants, guess.word, fit, guess.postings);
  }
  for (const [other, { fit, postings }] of relatives(corpus, best.word)) {
    if (fit >= FIT.likely) offer(variants, other, bestFit * fit * FIT.sure, postings);
  }
  return best.word;
}

export const sheetOf = (posting: number): number => Math.floor(posting / LEVELS);

function rarityOf(corpus: Corpus, variants: Variants): number {
  const best = variants.values().reduce((best, { fit }) => Math.max(best, fit), 0);
  const has = new Uint8Array(corpus.inScope.length);
  let sheets = 0;
  for (const { fit, postings } of variants.values()) {
    if (fit < best * NEARLY) continue;
    for (const posting of postings) {
      if (!has[sheetOf(posting)]) sheets++;
      has[sheetOf(posting)] = 1;
    }
  }
  return corpus.rarity(Math.max(1, sheets));
}

/** Whether the question of `terms` could stand anywhere word for word. */
export const mayStandAsAsked = (terms: Term[]): boolean =>
  terms.every(({ corrected, variants }) => !corrected && variants.size > 0);

/** `alone` says that it is the only word of its question, so that nothing else would tell a look-alike from it. */
export function termOf(corpus: Corpus, asked: AskedWord, alone: boolean): Term {
  const { text, quoted, compounds } = asked;
  const variants: Variants = quoted ? new Map() : relatives(corpus, text);
  if (quoted) offer(variants, text, FIT.same, corpus.postingsOf(text));
  for (const compound of compounds) offer(variants, compound, FIT.compound, corpus.postingsOf(compound));
  if (isSpaceless(text)) addScattered(corpus, text, variants);
  const known = variants.values().filter(({ fit }) => fit >= FIT.scattered).toArray();
  const isRare = known.reduce((sum, { postings }) => sum + postings.length, 0) <= RARE_SHEETS;
  let corrected: string | undefined;
  if (!quoted && !known.length) {
    const hadRelatives = variants.size > 0;
    // With nothing better, it is the beginning of a word, or a form in some other language.
    for (const variant of variants.values()) variant.fit = CORRECTION.longer;
    const likeliest = addCorrections(corpus, text, variants);
    if (likeliest && (!hadRelatives || variants.get(likeliest)!.fit > CORRECTION.longer)) corrected = likeliest;
  } else if (!quoted && !alone && isRare && !isSpaceless(text)) {
    const near = slipsAllowed(text) ? neighboursOf(corpus, text, ONE_SLIP, false) : [];
    for (const { word, postings } of near) offer(variants, word, FIT.lookAlike, postings);
  }
  const rarity = variants.size ? rarityOf(corpus, variants) : corpus.rarity(corpus.size / 100);
  // A common word gains nothing by standing for a rare one.
  for (const variant of variants.values()) variant.fit *= Math.min(1, corpus.rarity(variant.postings.length) / rarity);
  return { asked, variants, rarity, corrected };
}
