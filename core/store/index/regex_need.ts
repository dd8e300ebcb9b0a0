/** Works out from a regular expression which text a match must contain. When unsure, it asks for nothing. */

import type { AST } from "@eslint-community/regexpp";
import type { Need } from "./filter.ts";
import { skeleton } from "../../base/fold.ts";
import { shapeOf } from "./grams.ts";
import { needOf } from "./pattern.ts";

/** The most strings that are kept as the possible spellings of a stretch of the expression. */
const MAX_SPELLINGS = 12;
/** A class of more characters than this stands for anything. */
const MAX_CLASS = 10;
const MAX_REPEATS = 8;
const DIGITS = [..."0123456789"];

/** Something whose text is not known, and what it needs. */
type Unknown = { need: Need };
/** A match is a row of steps. A step that is a list matches exactly one of its strings. */
type Step = string[] | Unknown;

/** The step for one of some characters. */
type Spell = (characters: string[]) => Step;

const ANYTHING: Unknown = { need: { all: [] } };

function charactersOf(node: AST.Node): string[] | undefined {
  if (node.type === "Character") return [String.fromCodePoint(node.value)];
  if (node.type === "CharacterSet") return node.kind === "digit" && !node.negate ? DIGITS : undefined;
  if (node.type === "CharacterClassRange") {
    const length = node.max.value - node.min.value + 1;
    return length > MAX_CLASS
      ? undefined
      : Array.from({ length }, (_, at) => String.fromCodePoint(node.min.value + at));
  }
  if (node.type !== "CharacterClass" || node.negate) return undefined;
  const parts = node.elements.map(charactersOf);
  return parts.every((part) => part !== undefined) && parts.flat().length <= MAX_CLASS ? parts.flat() : undefined;
}

const product = (a: string[], b: string[]): string[] => a.flatMap((left) => b.map((right) => left + right));

function spellingsOf(steps: Step[]): string[] | undefined {
  let spellings = [""];
  for (const step of steps) {
    if (!Array.isArray(step) || spellings.length * step.length > MAX_SPELLINGS) return undefined;
    spellings = product(spellings, step);
  }
  return spellings;
}

function needOfSteps(steps: Step[]): Need {
  const all: Need[] = [];
  let spellings = [""];
  const flush = (): void => {
    all.push({ any: spellings.map(needOf) });
    spellings = [""];
  };
  for (const step of steps) {
    if (!Array.isArray(step) || spellings.length * step.length > MAX_SPELLINGS) flush();
    if (Array.isArray(step)) spellings = product(spellings, step);
    else all.push(step.need);
  }
  flush();
  return { all };
}

function stepsOfChoice(alternatives: AST.Alternative[], spell: Spell): Step[] {
  const rows = alternatives.map(({ elements }) => elements.flatMap((node) => stepsOf(node, spell)));
  if (rows.length === 1) return rows[0]!;
  const spellings = rows.map(spellingsOf);
  const known = spellings.every((row) => row !== undefined) && spellings.flat().length <= MAX_SPELLINGS;
  return [known ? spellings.flat() : { need: { any: rows.map(needOfSteps) } }];
}

function stepsOfRepeat({ element, min, max }: AST.Quantifier, spell: Spell): Step[] {
  const once = stepsOf(element, spell);
  if (min === 0) {
    const spellings = max === 1 ? spellingsOf(once) : undefined;
    return [spellings ? ["", ...spellings] : ANYTHING];
  }
  if (once.length > MAX_REPEATS) return min === 1 && max === 1 ? once : [...once, ANYTHING];
  const copies = Array.from({ length: Math.min(min, MAX_REPEATS) }, () => once).flat();
  // A longer repeat both starts and ends with these copies.
  return max <= Math.min(min, MAX_REPEATS) ? copies : [...copies, ANYTHING, ...copies];
}

function stepsOf(node: AST.Element, spell: Spell): Step[] {
  if (node.type === "Assertion") return [];
  if (node.type === "Group" || node.type === "CapturingGroup") return stepsOfChoice(node.alternatives, spell);
  if (node.type === "Quantifier") return stepsOfRepeat(node, spell);
  const characters = charactersOf(node);
  return [characters ? spell(characters) : ANYTHING];
}

/** What a page must hold for `pattern` to match one of its lines. */
export function regexNeed(pattern: AST.Pattern): Need {
  const byShape: Spell = (characters) => [...new Set(characters.map((character) => shapeOf(skeleton(character))))];
  const exactly: Spell = (characters) => characters.length < DIGITS.length ? characters : ANYTHING;
  const spells = /\d|\\d/.test(pattern.raw) ? [exactly, byShape] : [exactly];
  return { all: spells.map((spell) => needOfSteps(stepsOfChoice(pattern.alternatives, spell))) };
}
