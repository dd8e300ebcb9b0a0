/**
 * What counts as a word to a ranked search. Text is first cut into chunks, such as `banker's`, `DB_PORT` or `getUserName`.
 * A chunk has parts, and may also be found by other words: itself in one piece, and each of its Han characters.
 * Sealed blocks keep the words that this gave, so a change to them needs a new EDITION in store/index/lexicons.ts.
 */

import { foldForSearch, isAscii } from "./fold.ts";
import { once } from "./once.ts";

/** A longer word is known by this much of its beginning. */
export const MAX_WORD_CHARS = 40;

/** A folded word, and where it stands in its chunk. */
export interface Word {
  text: string;
  start: number;
  end: number;
}

const LETTERS = String.raw`\p{L}\p{N}\p{M}`;
/** What may stand inside a word without ending it, as a character class. */
export const JOINER = String.raw`['’_\-\u00ad]`;
const SPACELESS = String.raw`\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const SPACELESS_LETTER = `[[${SPACELESS}]&&[${LETTERS}]]`;

// Working out these classes takes milliseconds, and most commands that load the store never look for words.
const chunkPattern = once(() => new RegExp(String.raw`[${LETTERS}]+(?:${JOINER}+[${LETTERS}]+)*(?:\+\+|#)?`, "gu"));
const piecePattern = once(() => new RegExp(`(${SPACELESS_LETTER}+)|[[${LETTERS}]--[${SPACELESS}]]+`, "gv"));
const spacelessLetters = once(() => new RegExp(SPACELESS_LETTER, "gv"));
const JOINERS = new RegExp(JOINER, "gu");
const noLetters = once(() => new RegExp(`[^${LETTERS}]+`, "gu"));
const PLAIN = /^(?:[A-Za-z][a-z]*|\d+)$/;
/** Where camelCase begins a part, and where letters meet digits. */
const HUMP = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L}{2})(?=\d)|(?<=\d)(?=\p{L}{2})/u;
/** Letters and digits that take turns are a hash or an id, whose parts mean nothing. */
const MIXED = /\d\p{L}+\d/u;
/** The marks that people leave out when they type. Those of Indic scripts, Thai and kana make other words. */
const ACCENTS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670]/g;
/** Han and kana that folding leaves as they are. */
const FOLDED_CJK = /^[\u4e00-\u9fff\u3041-\u3096\u30a1-\u30fa\u30fc]+$/;
const BARE: Record<string, string> = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", æ: "ae", œ: "oe", þ: "th" };

const segmenter = once(() => new Intl.Segmenter("en", { granularity: "word" }));

/** `text` without differences of case, width or accents. */
export function foldWords(text: string): string {
  if (isAscii(text)) return text.toLowerCase();
  if (FOLDED_CJK.test(text)) return text;
  const unaccented = foldForSearch(text).normalize("NFD").replace(ACCENTS, "").normalize("NFC");
  return unaccented.replace(/[øłđðħæœþ]/g, (letter) => BARE[letter]!);
}

/** Whether `text` has letters of a script that puts no spaces between words. */
export const isSpaceless = (text: string): boolean => !isAscii(text) && text.search(spacelessLetters()) >= 0;

/** `text` with spaces in place of such letters. */
export const withoutSpaceless = (text: string): string =>
  text.replace(spacelessLetters(), (letter) => " ".repeat(letter.length));

/** The form in which phrases are compared: folded words, with one space around each. */
export function asPhrase(text: string): string {
  const spaced = foldWords(text).replace(/['’]/g, "").replace(spacelessLetters(), " $& ");
  return ` ${spaced} `.replace(noLetters(), " ");
}

/** The chunks of `text`, each with its `index`. */
export const chunksIn = (text: string): RegExpStringIterator<RegExpExecArray> => text.matchAll(chunkPattern());

const ASCII_IN_CHUNKS = Uint8Array.from(
  { length: 0x80 },
  (_, unit) => Number(/[\w'+#-]/.test(String.fromCharCode(unit))),
);

/** Whether a chunk may have this UTF-16 unit. A text can be cut at any other without changing its words. */
export const mayBeInChunk = (unit: number): boolean => unit >= 0x80 || ASCII_IN_CHUNKS[unit] === 1;

const plainWord = (text: string): string => text.slice(0, MAX_WORD_CHARS).toLowerCase();

function wordAt(text: string, start: number): Word {
  const folded = foldWords(text.replace(JOINERS, ""));
  return { text: folded.slice(0, MAX_WORD_CHARS).toWellFormed(), start, end: start + text.length };
}

function partsOf(piece: string, spaceless: boolean): string[] {
  if (!spaceless) return MIXED.test(piece) ? [piece] : piece.split(HUMP);
  return Array.from(segmenter().segment(piece), ({ segment }) => segment);
}

/** The parts of a chunk, in order, and the other words that it can be found by. */
export function wordsOfChunk(chunk: string): { parts: Word[]; others: Word[] } {
  if (PLAIN.test(chunk)) return { parts: [{ text: plainWord(chunk), start: 0, end: chunk.length }], others: [] };
  const parts: Word[] = [];
  const others: Word[] = [];
  for (const { 0: piece, 1: spaceless, index } of chunk.matchAll(piecePattern())) {
    const texts = partsOf(piece, spaceless !== undefined);
    let start = index;
    for (const text of texts) {
      parts.push(wordAt(text, start));
      const characters = spaceless && text.length > 1 ? text.matchAll(/\p{sc=Han}/gu) : [];
      for (const character of characters) others.push(wordAt(character[0], start + character.index));
      start += text.length;
    }
    if (!spaceless && texts.length > 1 && piece !== chunk) others.push(wordAt(piece, index));
  }
  const isCompound = parts.length > 1 || /[+#]$/.test(chunk);
  if (isCompound && chunk.length <= MAX_WORD_CHARS && !isSpaceless(chunk)) others.push(wordAt(chunk, 0));
  return { parts: parts.filter(({ text }) => text), others: others.filter(({ text }) => text) };
}

/** All the words that `text` can be found by. */
export function wordTextsIn(text: string): string[] {
  if (PLAIN.test(text)) return [plainWord(text)];
  const texts: string[] = [];
  for (const chunk of text.match(chunkPattern()) ?? []) {
    const { parts, others } = wordsOfChunk(chunk);
    for (const word of parts.concat(others)) texts.push(word.text);
  }
  return texts;
}
