/** Which words are forms of one another. Nothing says what language a screen is in, so several stemmers are asked. */

import { stemmer as danish } from "@orama/stemmers/danish";
import { stemmer as dutch } from "@orama/stemmers/dutch";
import { stemmer as english } from "@orama/stemmers/english";
import { stemmer as finnish } from "@orama/stemmers/finnish";
import { stemmer as french } from "@orama/stemmers/french";
import { stemmer as german } from "@orama/stemmers/german";
import { stemmer as italian } from "@orama/stemmers/italian";
import { stemmer as portuguese } from "@orama/stemmers/portuguese";
import { stemmer as russian } from "@orama/stemmers/russian";
import { stemmer as spanish } from "@orama/stemmers/spanish";
import { stemmer as swedish } from "@orama/stemmers/swedish";
import { stemmer as ukrainian } from "@orama/stemmers/ukrainian";

type Stemmer = (word: string) => string;

/** The first stemmer of each script is trusted more than the others. */
const STEMMERS: [script: RegExp, stemmers: Stemmer[]][] = [
  [/^[a-z]+$/, [english, german, french, spanish, italian, portuguese, dutch, swedish, danish, finnish]],
  [/^\p{sc=Cyrillic}+$/u, [russian, ukrainian]],
];
/** A stem that is shorter than this would join words that have nothing in common. */
const SHORTEST_STEM = 3;
const LONGEST_ENDING = 8;

export interface Forms {
  /** What all forms of the word begin with. */
  root: string;
  kinship(other: string): "sure" | "likely" | undefined;
}

/** A stemmer may change the last letters that it keeps, as in "happy" and "happiness". */
function rootOf(word: string, stem: string): string {
  let shared = 0;
  while (shared < stem.length && word[shared] === stem[shared]) shared++;
  const root = word.slice(0, shared).replace(/[eily]$/, "");
  return root.length >= SHORTEST_STEM ? root : word.slice(0, Math.max(shared, SHORTEST_STEM - 1));
}

/** Tells the other forms of the folded `word`. */
export function formsOf(word: string): Forms {
  const stemmers = word.length < SHORTEST_STEM ? [] : STEMMERS.find(([script]) => script.test(word))?.[1] ?? [];
  const stems = stemmers.map((stemmer, at) => ({ stemmer, stem: stemmer(word), trusted: at === 0 }))
    .filter(({ stem, trusted }) => trusted || stem.length > SHORTEST_STEM)
    .map((found) => ({ ...found, root: rootOf(word, found.stem) }));
  return {
    root: stems.reduce((shortest, { root }) => root.length < shortest.length ? root : shortest, word),
    kinship(other) {
      const agreeing = stems.find(({ stemmer, stem, root }) =>
        other.startsWith(root) && other.length <= stem.length + LONGEST_ENDING && stemmer(other) === stem
      );
      return agreeing && (agreeing.trusted ? "sure" : "likely");
    },
  };
}
