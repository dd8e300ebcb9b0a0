/**
 * How erased text is recognised without being kept. It is reduced to marks: short strings that are stored only as keyed
 * hashes. New text is reduced in the same way, and loses the words whose marks are known.
 *
 * A line is compared by its letters and digits alone, without times such as "2 min ago". Its marks are the whole line,
 * and the piece of fixed length that begins or ends at each of its words. The pieces still match when the line has been
 * added to, cut short, edited or wrapped. A phrase that the user named is a mark too, and is found as a search finds it.
 */

import { foldForSearch } from "../base/fold.ts";

const PIECE_CHARS = 12;
/** Pieces that cover less than this, and less than half of a line, are a common turn of phrase. */
const TELLING_CHARS = 24;
/** A shorter line than that is also looked for whole inside other lines, if it has this many letters. */
const SHORTEST_TYPED = 4;
const SHORTEST_SEEN = 10;

const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]`;
const PASSING = String.raw`(?:(?:\d{1,3}|an?) ?\p{L}{1,7}\.? ago|just now|\d{1,2}:\d\d(?::\d\d)?)(?![\p{L}\p{N}])`;
const TOKENS = new RegExp(
  String.raw`(${PASSING})|${UNSPACED}\p{M}*|(?:(?!${UNSPACED})[\p{L}\p{M}\p{N}\p{DI}])+|.`,
  "gsu",
);

/** A word, a time, or any other single character. */
interface Token {
  text: string;
  folded: string;
  /** What it adds to the letters of its line. */
  letters: string;
}

/** A stretch of the letters of a line, or of its folded text. */
type Stretch = [from: number, to: number];

/** The marks of one app or site. */
export interface KnownMarks {
  has(mark: string): boolean;
  /** The lengths of the phrases that may be among them. */
  phraseLengths: number[];
}

/** Erased text is kept out of one app, and in a browser out of one site. A window has no name that outlasts a restart. */
export const siteOf = (appId: string, url?: string): string => `${appId} ${URL.parse(url ?? "")?.host ?? ""}`;

/** `mark` as it is known in `site`. The empty mark says that the site has any. */
export const inSite = (site: string, mark = ""): string => `${site}\n${mark}`;

/** The site under which a phrase is known to have been erased at all. */
export const ANY_SITE = "";

/** The mark of a folded text that the user had erased wherever it matched. */
export const phraseMark = (phrase: string): string => `phrase ${phrase}`;

/** The mark of a page's address. */
export const urlMark = (url: string): string => `url ${url}`;

function tokensOf(line: string): Token[] {
  return Array.from(line.matchAll(TOKENS), ([text, passing]) => {
    const folded = foldForSearch(text);
    return { text, folded, letters: !passing && /[\p{L}\p{N}]/u.test(folded) ? folded : "" };
  });
}

/** The letters of a line, and the places in them at which a word begins or ends. */
function spell(tokens: Token[]): { letters: string; edges: number[] } {
  let letters = "";
  const edges = [0];
  for (const token of tokens.filter((token) => token.letters)) {
    letters += token.letters;
    edges.push(letters.length);
  }
  return { letters, edges };
}

function piecesAt(edges: number[]): Stretch[] {
  return edges.flatMap((edge): Stretch[] => [[edge, edge + PIECE_CHARS], [edge - PIECE_CHARS, edge]])
    .filter(([from, to]) => from >= 0 && to <= edges.at(-1)!);
}

/** The marks of one erased line. What the user `typed` is telling even when it is short. */
export function marksOf(line: string, typed: boolean): string[] {
  const { letters, edges } = spell(tokensOf(line));
  if (!letters) return [];
  const marks = [`line ${letters}`, ...piecesAt(edges).map((piece) => `piece ${letters.slice(...piece)}`)];
  const telling = letters.length >= (typed ? SHORTEST_TYPED : SHORTEST_SEEN);
  if (telling && letters.length < TELLING_CHARS) marks.push(`words ${letters}`);
  return marks;
}

/** For each token, whether its `part` lies in one of `stretches`. */
function covered(tokens: Token[], part: "folded" | "letters", stretches: Stretch[]): boolean[] {
  const chars = new Uint8Array(tokens.reduce((sum, token) => sum + token[part].length, 0));
  for (const stretch of stretches) chars.fill(1, ...stretch);
  let end = 0;
  return tokens.map((token) => {
    const start = end;
    end += token[part].length;
    return chars.subarray(start, end).includes(1);
  });
}

function phraseStretches(folded: string, known: KnownMarks): Stretch[] {
  const found: Stretch[] = [];
  for (const length of known.phraseLengths) {
    for (let at = 0; at + length <= folded.length; at++) {
      if (known.has(phraseMark(folded.slice(at, at + length)))) found.push([at, at + length]);
    }
  }
  return found;
}

/** The known phrases that `text` holds. */
export function phrasesIn(text: string, known: KnownMarks): string[] {
  const folded = foldForSearch(text);
  return phraseStretches(folded, known).map((stretch) => folded.slice(...stretch));
}

/** For each token, whether it is part of an erased line. */
function inErasedLines(tokens: Token[], known: KnownMarks): boolean[] {
  const { letters, edges } = spell(tokens);
  if (known.has(`line ${letters}`)) return tokens.map(() => true);
  const pieces = piecesAt(edges).filter((piece) => known.has(`piece ${letters.slice(...piece)}`));
  const inPiece = covered(tokens, "letters", pieces);
  const amount = tokens.reduce((sum, token, at) => sum + (inPiece[at] ? token.letters.length : 0), 0);
  const found = amount >= Math.min(TELLING_CHARS, letters.length / 2) ? pieces : [];
  for (const [first, from] of edges.entries()) {
    for (const to of edges.slice(first + 1, first + TELLING_CHARS)) {
      if (to - from >= TELLING_CHARS) break;
      if (to - from >= SHORTEST_TYPED && known.has(`words ${letters.slice(from, to)}`)) found.push([from, to]);
    }
  }
  return covered(tokens, "letters", found);
}

/** `line` without the words that were erased, or undefined if it had no others. */
export function lineWithout(line: string, known: KnownMarks): string | undefined {
  const tokens = tokensOf(line);
  const inPhrase = covered(tokens, "folded", phraseStretches(tokens.map(({ folded }) => folded).join(""), known));
  const erased = inErasedLines(tokens, known).map((inLine, at) => inLine || inPhrase[at]);
  if (!erased.includes(true)) return line;
  // What stands between two erased words goes with them.
  const parts = [""];
  for (const [at, { text }] of tokens.entries()) {
    if (erased[at]) parts.push("");
    else parts[parts.length - 1] += text;
  }
  return parts.filter((part) => spell(tokensOf(part)).letters).map((part) => part.trim()).join(" ") || undefined;
}
