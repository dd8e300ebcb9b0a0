/** The first pass of a ranked search, which reads no text: the sheets that may match, and about how well at best. */

import { isSpaceless } from "../../base/words.ts";
import { LEVEL, LEVELS } from "../../store/mod.ts";
import type { Corpus } from "./corpus.ts";
import { IN_TITLE, scoreOf, strengthOf, weightOfWord } from "./score.ts";
import { mayStandAsAsked, sheetOf, type Term } from "./terms.ts";

/** How many times a word is taken to stand in a sheet, by the level of its posting. */
const COUNTS: Record<number, number> = { [LEVEL.once]: 1, [LEVEL.twice]: 2.5, [LEVEL.often]: 5, [LEVEL.inTitle]: 2 };

export interface Prospect {
  sheet: number;
  hope: number;
  /** How many of the terms it has. */
  terms: number;
}

/** The sheets that have any of `terms`, and all that are quoted. */
export function prospectsFor(corpus: Corpus, terms: Term[]): Prospect[] {
  const { screenChars, usualChars } = corpus;
  const total = terms.reduce((sum, { rarity }) => sum + rarity, 0);
  const perSheet = (): Float64Array => new Float64Array(screenChars.length);
  const sums = { strength: perSheet(), coverage: perSheet(), terms: perSheet(), required: perSheet() };
  const fits = perSheet();
  const counts = perSheet();
  const weights = perSheet();
  const met: number[] = [];
  let required = 0;
  for (const { asked, variants, rarity } of terms) {
    const having: number[] = [];
    for (const { fit, postings } of variants.values()) {
      for (const posting of postings) {
        const sheet = sheetOf(posting);
        const level = posting % LEVELS;
        if (!fits[sheet]) having.push(sheet);
        weights[sheet] ||= weightOfWord(screenChars[sheet]!, usualChars);
        const inText = screenChars[sheet] ? COUNTS[level]! * weights[sheet] : 0;
        counts[sheet]! += fit * (level === LEVEL.inTitle ? inText + IN_TITLE : inText || 1);
        fits[sheet] = Math.max(fits[sheet]!, fit);
      }
    }
    const isRequired = asked.quoted && !isSpaceless(asked.text);
    if (isRequired) required++;
    for (const sheet of having) {
      const share = fits[sheet]! * rarity / total;
      if (!sums.terms[sheet]) met.push(sheet);
      sums.strength[sheet]! += share * strengthOf(counts[sheet]! / fits[sheet]!);
      sums.coverage[sheet]! += share;
      sums.terms[sheet]!++;
      if (isRequired) sums.required[sheet]!++;
      fits[sheet] = 0;
      counts[sheet] = 0;
    }
  }
  const isLiteral = mayStandAsAsked(terms);
  return met.filter((sheet) => sums.required[sheet] === required).map((sheet) => {
    const coverage = sums.coverage[sheet]!;
    const count = sums.terms[sheet]!;
    const evidence = {
      strength: sums.strength[sheet]!,
      coverage,
      closeness: count > 1 || terms.length === 1 ? coverage : 0,
      sentence: Number(isLiteral && count === terms.length),
      kind: corpus.kindOf(sheet),
    };
    return { sheet, hope: scoreOf(evidence, terms.length), terms: count };
  });
}
