/**
 * What a match is worth, from 0 to 1. It is BM25 over the terms, as a share of what a perfect match would get, so the
 * scores of different histories can be compared. Having more of the terms, having them close together or in the order
 * asked, and having been typed or selected all add to it.
 */

import type { EventKind } from "../../model.ts";

/** BM25's k1 and b: how soon repeats stop counting, and how much a long text is marked down. */
const SATURATION = 2;
const LENGTH_EFFECT = 0.8;
/** What a term is worth for being there at all. */
const PRESENCE = 0.03;
/** A word in the title counts as this many in the text, and one in a URL, label or other name as this many. */
export const IN_TITLE = 2;
export const IN_NAME = 0.5;
const CLOSENESS = 0.3;
const SENTENCE = 0.2;
/** With up to FEW_TERMS, the share of the terms that a match has multiplies its score by about itself. */
const COMPLETENESS = 12;
const FEW_TERMS = 3;
/** Texts shorter than this are alike in length, as a message and its drafts are. */
const SHORT_CHARS = 200;
const LENGTH_STEPS = Array.from({ length: 64 }, (_, step) => 2 ** (step / 2));

const KIND_WEIGHT: Partial<Record<EventKind, number>> = {
  "text.committed": 1,
  "selection.changed": 1,
  "command.ran": 1,
  "content.snapshot": 0.87,
};
/** A switch of window has only a title, and what the window then showed says more. */
const SWITCH_WEIGHT = 0.75;

/** What one word counts for in a text of `screenChars`. Lengths go in steps, so that time decides between like texts. */
export function weightOfWord(screenChars: number, usualChars: number): number {
  const chars = LENGTH_STEPS[Math.round(2 * Math.log2(Math.max(screenChars, SHORT_CHARS)))]!;
  return 1 / (1 - LENGTH_EFFECT + LENGTH_EFFECT * chars / Math.max(usualChars, SHORT_CHARS));
}

/** What a term is worth, from 0 to 1, that stands `count` times in a text of usual length. */
export const strengthOf = (count: number): number => PRESENCE + (1 - PRESENCE) * count / (count + SATURATION);

/** All but `kind` are from 0 to 1. In the first three, each term counts by its share of the rarity of all. */
export interface Evidence {
  strength: number;
  coverage: number;
  closeness: number;
  /** Whether the whole question stands there, word for word. */
  sentence: number;
  kind: EventKind;
}

export function scoreOf({ strength, coverage, closeness, sentence, kind }: Evidence, terms: number): number {
  // A few words are all meant to be there, while most words of a long question are not.
  const completeness = coverage ** (COMPLETENESS / Math.max(terms, FEW_TERMS) ** 2);
  const bonus = (1 + CLOSENESS * closeness + SENTENCE * sentence) / (1 + CLOSENESS + SENTENCE);
  return strength * completeness * bonus * (KIND_WEIGHT[kind] ?? SWITCH_WEIGHT);
}
