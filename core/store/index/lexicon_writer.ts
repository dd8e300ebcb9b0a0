/** Making the bytes of a lexicon (lexicon.ts) from the events of a block. */

import { Buffer } from "node:buffer";
import type { Trie } from "../../base/trie.ts";
import { MAX_WORD_CHARS } from "../../base/words.ts";
import { addressOf } from "../../privacy/rules/address.ts";
import type { Entry } from "../blocks/entry.ts";
import { LEVEL, LEVELS, type LexiconHead, MORE, type Origin, RESTART } from "./lexicon.ts";
import { type SheetDraft, sheetsOf } from "./sheets.ts";
import { type LineWords, wordsOfLines } from "./tokens.ts";

const OFTEN = 4;
/** A word of the title is counted as this many, which no text reaches. */
const TITLE_COUNT = 2 ** 28;
/** The most bytes that a unit or a posting takes. */
const NUMBER_BYTES = 3;

/** Beside its title, the names by which an event can be found. */
export function otherNames(entry: Entry): string[] {
  const { cwd, file, workspace, branch } = entry.extras;
  const url = entry.name("url")?.replace(/^https?:\/\/(?:www\.)?/, "").replace(/(?:%[\da-f]{2})+/gi, unescaped);
  return [url, entry.name("label"), entry.name("appName"), cwd, file, workspace, branch].filter((name) =>
    name
  ) as string[];
}

const unescaped = (escapes: string): string => Buffer.from(escapes.replaceAll("%", ""), "hex").toString();

/** For each word, a chain of the sheets that have it. Links are numbered from 1. */
interface Chains {
  first: Int32Array;
  next: Int32Array;
  sheet: Int32Array;
  count: Int32Array;
  links: number;
}

/** Each of `sheets` is a list of lines, by their places in `starts`. The first is its title. */
function chainsOf(sheets: number[][], { trie, words, starts }: LineWords): Chains {
  let most = 1;
  for (const lines of sheets) for (const line of lines) most += starts[line + 1]! - starts[line]!;
  const first = new Int32Array(trie.size);
  const next = new Int32Array(most);
  const sheet = new Int32Array(most);
  const count = new Int32Array(most);
  let links = 0;
  // A link is put in front of its chain, so the last sheet is taken first.
  for (let at = sheets.length - 1; at >= 0; at--) {
    const lines = sheets[at]!;
    const linksBefore = links;
    for (const line of lines) {
      for (let place = starts[line]!; place < starts[line + 1]!; place++) {
        const word = words[place]!;
        if (first[word]! <= linksBefore) {
          links++;
          next[links] = first[word]!;
          sheet[links] = at;
          first[word] = links;
        }
        count[first[word]!]!++;
      }
    }
    for (const word of words.slice(starts[lines[0]!], starts[lines[0]! + 1])) count[first[word]!] = TITLE_COUNT;
  }
  return { first, next, sheet, count, links };
}

const levelOf = (count: number): number =>
  count === TITLE_COUNT ? LEVEL.inTitle : count >= OFTEN ? LEVEL.often : count > 1 ? LEVEL.twice : LEVEL.once;

/** Writes `number` in base 128 at `at`. Returns where it ends. */
function put(bytes: Uint8Array, at: number, number: number): number {
  if (number >> 14) bytes[at++] = number >> 14 | MORE;
  if (number >> 7) bytes[at++] = number >> 7 | MORE;
  bytes[at] = number % MORE;
  return at + 1;
}

/** All of a lexicon that comes after its head. */
function encodeWords(trie: Trie, chains: Chains): { words: number; text: Uint8Array; rest: Uint8Array[] } {
  const { first, next, sheet, count, links } = chains;
  const text = new Uint8Array(NUMBER_BYTES * (trie.size + MAX_WORD_CHARS * Math.ceil(trie.size / RESTART)));
  const postings = new Uint8Array(NUMBER_BYTES * links);
  const column = (): Uint8Array => new Uint8Array(trie.size);
  const columns = { shared: column(), added: column(), low: column(), high: column() };
  const units = new Uint16Array(MAX_WORD_CHARS);
  let words = 0;
  let textEnd = 0;
  let postingsEnd = 0;
  let shared = 0;
  trie.inOrder(MAX_WORD_CHARS, (node, unit, length) => {
    units[length - 1] = unit;
    shared = Math.min(shared, length - 1);
    if (!first[node]) return;
    if (words % RESTART === 0) shared = 0;
    const textStart = textEnd;
    for (let at = shared; at < length; at++) textEnd = put(text, textEnd, units[at]!);
    const postingsStart = postingsEnd;
    for (let link = first[node]!, last = 0; link; last = sheet[link]!, link = next[link]!) {
      postingsEnd = put(postings, postingsEnd, (sheet[link]! - last) * LEVELS + levelOf(count[link]!));
    }
    columns.shared[words] = shared;
    columns.added[words] = textEnd - textStart;
    columns.low[words] = postingsEnd - postingsStart;
    columns.high[words] = postingsEnd - postingsStart >> 8;
    words++;
    shared = length;
  });
  const rest = [...Object.values(columns).map((bytes) => bytes.subarray(0, words)), postings.subarray(0, postingsEnd)];
  return { words, text: text.subarray(0, textEnd), rest };
}

/** The lines and names that `sheets` have, and for each sheet the places of its own among them, title first. */
function linesIn(sheets: SheetDraft[]): { texts: string[]; linesOfSheets: number[][] } {
  const texts: string[] = [];
  const placeOfLine = new Map<number, number>();
  const add = (text: string): number => texts.push(text) - 1;
  const linesOfSheets = sheets.map(({ entries, lines }) => {
    const first = entries[0]!;
    const places = [first.name("title") ?? "", ...new Set(entries.flatMap(otherNames))].map(add);
    const addLine = (number: number): number => add(first.block.line(number));
    for (const number of lines) places.push(placeOfLine.getOrInsertComputed(number, addLine));
    return places;
  });
  return { texts, linesOfSheets };
}

function described(sheets: SheetDraft[]): Pick<LexiconHead, "origins" | "sheets"> {
  const origins: Origin[] = [];
  const originOf = ({ entries: [first] }: SheetDraft): number => {
    const { kind } = first!;
    const app = first!.name("appId")!;
    const { host } = addressOf(first!.name("url") ?? "");
    const known = origins.findIndex((origin) => origin.host === host && origin.app === app && origin.kind === kind);
    return known >= 0 ? known : origins.push({ kind, app, host }) - 1;
  };
  const origin = sheets.map(originOf);
  const until = sheets.map(({ entries }) => entries.reduce((latest, { ts }) => Math.max(latest, ts), -Infinity));
  return { origins, sheets: { origin, until, screenChars: sheets.map(({ screenChars }) => screenChars) } };
}

/** The lexicon of `entries`, which are all the events of a block, or with `wanted` of only some of them. */
export function encodeLexicon(entries: Entry[], wanted: (entry: Entry) => boolean = () => true): Uint8Array {
  const sheets = sheetsOf(entries.filter(wanted));
  const { texts, linesOfSheets } = linesIn(sheets);
  const lineWords = wordsOfLines(texts);
  const { words, text, rest } = encodeWords(lineWords.trie, chainsOf(linesOfSheets, lineWords));
  const sheetOf = new Map(sheets.flatMap(({ entries }, sheet) => entries.map((entry) => [entry, sheet] as const)));
  const head: LexiconHead = {
    ...described(sheets),
    sheetOfEvent: entries.map((entry) => sheetOf.get(entry) ?? -1),
    words,
    textBytes: text.length,
  };
  return Buffer.concat([Buffer.from(`${JSON.stringify(head)}\0`), text, ...rest]);
}
