/** Works out from a regular expression which text a match must contain. When unsure, it asks for nothing. */

import type { AST } from "@eslint-community/regexpp";
import { allOf, type Need } from "./filter.ts";
import { eachFrame, SPACES, UNKNOWN } from "./frames.ts";
import { skeleton } from "../../base/fold.ts";
import { shapeOf } from "./grams.ts";
import { needOf } from "./pattern.ts";

/** The most strings that are kept as the possible spellings of a stretch of the expression. */
const MAX_SPELLINGS = 12;
/** A class of more characters than this stands for anything. */
const MAX_CLASS = 10;
/** Inside a word, only a class like [Tt] is spelled out. */
const MAX_LETTER_CLASS = 2;
/** More frames than this rule out hardly any more pages. */
const MOST_FRAMES = 12;
const MAX_REPEATS = 8;
const DIGITS = [..."0123456789"];

/** Something whose text is not known, and what it needs. */
type Unknown = { need: Need };
/** A match is a row of steps. A step that is a list matches exactly one of its strings. */
type Step = string[] | Unknown;

/** One way to write down what an expression matches, which goes with one kind of gram. */
interface Spell {
  /** The step for something that matches one character. */
  one(node: AST.Character | AST.CharacterClass | AST.CharacterSet): Step;
  /** What stands for any number of `spellings` in a row, at least one, if anything does. */
  many?(spellings: string[]): string | undefined;
  need(spelling: string): Need;
}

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

function needOfSteps(steps: Step[], spell: Spell): Need {
  const all: Need[] = [];
  let spellings = [""];
  const flush = (): void => {
    all.push({ any: spellings.map(spell.need) });
    spellings = [""];
  };
  for (const step of steps) {
    if (!Array.isArray(step) || spellings.length * step.length > MAX_SPELLINGS) flush();
    if (Array.isArray(step)) spellings = product(spellings, step);
    else all.push(step.need);
  }
  flush();
  return allOf(all);
}

function stepsOfChoice(alternatives: AST.Alternative[], spell: Spell): Step[] {
  const rows = alternatives.map(({ elements }) => elements.flatMap((node) => stepsOf(node, spell)));
  if (rows.length === 1) return rows[0]!;
  const spellings = rows.map(spellingsOf);
  const known = spellings.every((row) => row !== undefined) && spellings.flat().length <= MAX_SPELLINGS;
  return [known ? spellings.flat() : { need: { any: rows.map((row) => needOfSteps(row, spell)) } }];
}

function stepsOfRepeat({ element, min, max }: AST.Quantifier, spell: Spell): Step[] {
  const once = stepsOf(element, spell);
  const spellings = spellingsOf(once);
  const run = spellings && max > 1 ? spell.many?.(spellings) : undefined;
  if (run) return [min ? [run] : ["", run]];
  if (min === 0) return [spellings && max === 1 ? ["", ...spellings] : ANYTHING];
  if (once.length > MAX_REPEATS) return min === 1 && max === 1 ? once : [...once, ANYTHING];
  const copies = Array.from({ length: Math.min(min, MAX_REPEATS) }, () => once).flat();
  // A longer repeat both starts and ends with these copies.
  return max <= Math.min(min, MAX_REPEATS) ? copies : [...copies, ANYTHING, ...copies];
}

function stepsOf(node: AST.Element, spell: Spell): Step[] {
  if (node.type === "Assertion") return [];
  if (node.type === "Group" || node.type === "CapturingGroup") return stepsOfChoice(node.alternatives, spell);
  if (node.type === "Quantifier") return stepsOfRepeat(node, spell);
  return [node.type === "Backreference" || node.type === "ExpressionCharacterClass" ? ANYTHING : spell.one(node)];
}

const EXACTLY: Spell = {
  one(node): Step {
    const characters = charactersOf(node);
    return characters && characters.length < DIGITS.length ? characters : ANYTHING;
  },
  need: needOf,
};

/** With every digit a zero. */
const BY_SHAPE: Spell = {
  one(node): Step {
    const shapes = charactersOf(node)?.map((character) => shapeOf(skeleton(character)));
    return shapes ? [...new Set(shapes)] : ANYTHING;
  },
  need: needOf,
};

/** As words and the spaces between them, with UNKNOWN for what is surely inside a word. */
const BY_WORDS: Spell = {
  one(node): Step {
    const characters = charactersOf(node);
    if (characters && characters.length <= MAX_LETTER_CLASS) return characters;
    if (node.raw === "\\s") return [" "];
    return new RegExp(node.raw, "iu").test(SPACES) ? ANYTHING : [UNKNOWN];
  },
  many(spellings): string | undefined {
    if (spellings.every((spelling) => /^\S+$/.test(spelling))) return UNKNOWN;
    return spellings.every((spelling) => /^\s+$/.test(spelling)) ? " " : undefined;
  },
  need(spelling): Need {
    const all: Need[] = [];
    // The words at the ends may go on.
    eachFrame(UNKNOWN + spelling + UNKNOWN, (gram) => all.push(gram));
    return { all: all.slice(0, MOST_FRAMES) };
  },
};

/** What a page must hold for `pattern` to match one of its lines. */
export function regexNeed(pattern: AST.Pattern): Need {
  const spells = [BY_WORDS, EXACTLY, .../\d|\\d/.test(pattern.raw) ? [BY_SHAPE] : []];
  return allOf(spells.map((spell) => needOfSteps(stepsOfChoice(pattern.alternatives, spell), spell)));
}
