/** Tells random strings from names that people made up. */

import { wordlist } from "@scure/bip39/wordlists/english.js";

const LETTERS = 26;
const LOWER = 0;
const UPPER = 1;
const DIGIT = 2;
const OTHER = 3;
/** In names, the chance of each class of character (columns) after each (rows). */
const CLASS_CHANCES = [
  [0.8, 0.11, 0.02, 0.07],
  [0.6, 0.32, 0.03, 0.05],
  [0.1, 0.15, 0.5, 0.25],
  [0.55, 0.3, 0.1, 0.05],
];
/** The share of letters in names that follow no English pattern, as in abbreviations. */
const IRREGULAR = 0.15;
/** Only this much of a string is measured. */
const SAMPLE = 256;
/** Surprise a character, in nats. Names lie near 3.1 and random letters and digits near 5; short strings stray more. */
const RANDOM = 3.55;
const SHORT_STRING_MARGIN = 6;
const SURELY_RANDOM = 4.25;

const CLASSES = Uint8Array.from({ length: 128 }, (_, code) => {
  const index = [/[a-z]/, /[A-Z]/, /\d/].findIndex((pattern) => pattern.test(String.fromCharCode(code)));
  return index < 0 ? OTHER : index;
});
const CLASS_COSTS = Float32Array.from(CLASS_CHANCES.flat(), (chance) => -Math.log(chance));
const SYMBOL_COST = Math.log(10);
/** A spelled-out alphabet, or one letter repeated as a mask, is little surprise. */
const SEQUENCE_COST = 2;
/** 1 to 26 for a letter of either case. */
const letterOf = (code: number): number => code & 31;

let pairCosts: Float32Array | undefined;

/** The cost of each letter after each other, or after none, learnt from a list of English words. */
function learnPairs(): Float32Array {
  const rows = Array.from({ length: LETTERS + 1 }, () => new Array<number>(LETTERS + 1).fill(0));
  for (const word of wordlist) {
    for (let i = 0; i < word.length; i++) rows[i && letterOf(word.charCodeAt(i - 1))]![letterOf(word.charCodeAt(i))]!++;
  }
  return Float32Array.from(rows.flatMap((row) => {
    const total = row.reduce((sum, count) => sum + count);
    return row.map((count) => -Math.log((1 - IRREGULAR) * count / total + IRREGULAR / LETTERS));
  }));
}

/** The mean surprise of a character of `value`, read as a name. */
function surprise(value: string): number {
  pairCosts ??= learnPairs();
  let cost = 0;
  for (let i = 0, last = 0, lastClass = OTHER; i < value.length; i++) {
    const code = value.charCodeAt(i);
    const kind = CLASSES[code] ?? OTHER;
    const inWord = lastClass === UPPER || (lastClass === LOWER && kind === LOWER);
    cost += CLASS_COSTS[lastClass * CLASS_CHANCES.length + kind]!;
    if (kind >= DIGIT) cost += SYMBOL_COST;
    else if (code === last || code === last + 1) cost += SEQUENCE_COST;
    else cost += pairCosts[(inWord ? letterOf(last) : 0) * (LETTERS + 1) + letterOf(code)]!;
    last = code;
    lastClass = kind;
  }
  return cost / value.length;
}

/** Whether `value` is better explained by chance than as words joined into a name. Unsure below 12 characters. */
export function isRandom(value: string): boolean {
  const sample = value.slice(0, SAMPLE);
  return surprise(hasBothCases(sample) ? sample : sample.toLowerCase()) > RANDOM + SHORT_STRING_MARGIN / sample.length;
}

const MAX_DIGIT_SHARE = 0.45;

/** Whether `value` is random letters of both cases, and no digest, drawing path or name full of abbreviations. */
export function isSurelyRandom(value: string): boolean {
  const sample = value.slice(0, SAMPLE);
  return hasBothCases(sample) && surprise(sample) > SURELY_RANDOM && !/[\da-f]{24}/.test(sample) &&
    sample.replace(/[^\d.]/g, "").length < sample.length * MAX_DIGIT_SHARE;
}

const HEX = /^(?:0x)?(?=[a-f-]*\d)(?=[\d-]*[a-f])[\da-f][\da-f-]+$/i;

/** Whether `value` is hexadecimal, perhaps with dashes as in a UUID. */
export function isHex(value: string): boolean {
  return HEX.test(value);
}

/** Whether `value` has both small and capital letters. */
export function hasBothCases(value: string): boolean {
  return /[a-z]/.test(value) && /[A-Z]/.test(value);
}

const DENSE_PART = /[A-Za-z\d]{16,}/g;
const MIN_DENSE_DIGITS = 3;

/** Whether `value`, or a long part of it, was made by a machine: random, hexadecimal, or strewn with digits. */
export function isGenerated(value: string): boolean {
  const sample = value.slice(0, SAMPLE);
  if (isHex(sample) || isRandom(sample)) return true;
  return (sample.match(DENSE_PART) ?? [])
    .some((part) => isHex(part) || isRandom(part) || (part.match(/\d[a-z]/gi)?.length ?? 0) >= MIN_DENSE_DIGITS);
}
