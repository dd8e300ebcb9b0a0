/** The word lists of BIP-39, in its ten languages. */

import { wordlist as czech } from "@scure/bip39/wordlists/czech.js";
import { wordlist as english } from "@scure/bip39/wordlists/english.js";
import { wordlist as french } from "@scure/bip39/wordlists/french.js";
import { wordlist as italian } from "@scure/bip39/wordlists/italian.js";
import { wordlist as japanese } from "@scure/bip39/wordlists/japanese.js";
import { wordlist as korean } from "@scure/bip39/wordlists/korean.js";
import { wordlist as portuguese } from "@scure/bip39/wordlists/portuguese.js";
import { wordlist as simplified } from "@scure/bip39/wordlists/simplified-chinese.js";
import { wordlist as spanish } from "@scure/bip39/wordlists/spanish.js";
import { wordlist as traditional } from "@scure/bip39/wordlists/traditional-chinese.js";
import { isAscii } from "../../../base/fold.ts";

/** A set of languages has a bit for each of these, in order. */
const LISTS = [english, spanish, french, italian, portuguese, czech, japanese, korean, simplified, traditional];
export const ENGLISH = 1;
/** Counted with accents and Korean letters apart, as the lists spell them. */
export const LONGEST_WORD = 12;

const HASH_MASK = 0xffff;
const NONE = 0;
const LATIN = 1;
const KANA = 2;
const HANGUL = 3;
const HAN = 4;

/** The languages that have a word of each hash, so that other words are ruled out without being copied. */
let hashes: Uint16Array | undefined;
/** Each list, folded when it is first needed. */
const sets: Set<string>[] = [];

/** A number for the script of the letter at `offset`, or 0 if no list has such a letter. */
export function scriptAt(text: string, offset: number): number {
  return offset >= 0 && offset < text.length ? scriptOf(text.charCodeAt(offset)) : NONE;
}

function scriptOf(code: number): number {
  if (code >= 0xc0) return scriptOutsideAscii(code);
  return ((code | 32) - 97) >>> 0 < 26 ? LATIN : NONE;
}

function scriptOutsideAscii(code: number): number {
  if (code < 0x180 || code >= 0x300 && code < 0x370) return LATIN;
  if (code > 0x3040 && code < 0x30a0) return KANA;
  if (code >= 0x4e00 && code < 0xa000) return HAN;
  return code >= 0x1100 && code < 0x1200 || code >= 0xac00 && code < 0xd7a4 ? HANGUL : NONE;
}

/** Only such a letter can have a case or an accent. Most words have none, and folding is slow. */
const FOLDABLE = /[^a-z\u4e00-\u9fff]/;

/** Wallets take a word in either case, and with or without its accents. */
function folded(word: string): string {
  if (!FOLDABLE.test(word)) return word;
  return isAscii(word) ? word.toLowerCase() : word.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
}

const withLetter = (hash: number, code: number): number => hash * 37 + (code | 32) & HASH_MASK;

/** The hash of a word, as it stands if it is ASCII and otherwise folded. */
function hashOf(text: string, start: number, end: number, isFolded = false): number {
  let hash = 0;
  for (let i = start; i < end; i++) {
    const code = text.charCodeAt(i);
    if (code > 0x7f && !isFolded) {
      const word = folded(text.slice(start, end));
      return hashOf(word, 0, word.length, true);
    }
    hash = withLetter(hash, code);
  }
  return hash;
}

function markHashes(): Uint16Array {
  const table = new Uint16Array(HASH_MASK + 1);
  LISTS.forEach((list, index) => {
    for (const word of list) table[hashOf(word, 0, word.length)]! |= 1 << index;
  });
  return table;
}

/** The languages that may list the word from `start` to `end`. */
function likelyLanguages(text: string, start: number, end: number): number {
  return end - start > LONGEST_WORD ? 0 : (hashes ??= markHashes())[hashOf(text, start, end)]!;
}

/** Those of the languages `among` that list `word`. */
export function languagesOf(word: string, among = -1): number {
  let languages = likelyLanguages(word, 0, word.length) & among;
  for (let index = 0; languages >> index; index++) {
    if (!(languages & 1 << index)) continue;
    const listed = sets[index] ??= new Set(LISTS[index]!.map(folded));
    if (!listed.has(folded(word))) languages ^= 1 << index;
  }
  return languages;
}

/** The last letter of the second whole word within `reach` of `offset`, if both may be on one list, and otherwise -1. */
export function probe(text: string, offset: number, reach: number): number {
  const table = hashes ??= markHashes();
  const limit = Math.min(text.length, offset + reach);
  let i = offset;
  const first = scriptOf(text.charCodeAt(i));
  while (first && i < limit && scriptOf(text.charCodeAt(i)) === first) i++;
  for (let count = 0, languages = -1; count < 2; count++) {
    let script = NONE;
    while (i < limit && !(script = scriptOf(text.charCodeAt(i)))) i++;
    const start = i;
    let hash = 0;
    let bits = 0;
    for (let code; i < limit && scriptOf(code = text.charCodeAt(i)) === script; i++) {
      hash = withLetter(hash, code);
      bits |= code;
    }
    languages &= bits > 0x7f ? likelyLanguages(text, start, i) : table[hash]!;
    if (!languages || !script) return -1;
  }
  return i - 1;
}
