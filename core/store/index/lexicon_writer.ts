/** Making the bytes of a lexicon (lexicon.ts) from the events of a block. */

import { Buffer } from "node:buffer";
import { chunkTextsIn, wordsOfChunk } from "../../base/words.ts";
import { addressOf } from "../../privacy/rules/address.ts";
import type { Entry } from "../blocks/entry.ts";
import { LEVEL, LEVELS, type LexiconHead, RESTART, type Sheet } from "./lexicon.ts";
import { type SheetDraft, sheetsOf } from "./sheets.ts";

const OFTEN = 4;

/** A word, and its postings so far. */
interface Listing {
  bytes: number[];
  lastSheet: number;
  /** What the sheet that is being read has of it. */
  count: number;
  inTitle: boolean;
}

/** Beside its title, the names by which an event can be found. */
export function otherNames(entry: Entry): string[] {
  const { cwd, file, workspace, branch } = entry.extras;
  const url = entry.name("url")?.replace(/^https?:\/\/(?:www\.)?/, "").replace(/(?:%[\da-f]{2})+/gi, unescaped);
  return [url, entry.name("label"), entry.name("appName"), cwd, file, workspace, branch].flatMap((name) => name || []);
}

const unescaped = (escapes: string): string => Buffer.from(escapes.replaceAll("%", ""), "hex").toString();

function addPosting(listing: Listing, sheet: number): void {
  const { count, inTitle } = listing;
  const level = inTitle ? LEVEL.inTitle : count >= OFTEN ? LEVEL.often : count > 1 ? LEVEL.twice : LEVEL.once;
  const step = (sheet - listing.lastSheet) * LEVELS + level;
  for (const shift of [14, 7]) if (step >> shift) listing.bytes.push(step >> shift & 0x7f | 0x80);
  listing.bytes.push(step & 0x7f);
  listing.lastSheet = sheet;
  listing.count = 0;
  listing.inTitle = false;
}

/** Makes a function that gives the listings of the words of a line, and adds those that `listings` lacks. */
function lister(listings: Map<string, Listing>): (line: string) => Listing[] {
  const ofChunk = new Map<string, Listing[]>();
  const ofLine = new Map<string, Listing[]>();
  const listingOf = ({ text }: { text: string }): Listing => {
    if (!listings.has(text)) listings.set(text, { bytes: [], lastSheet: 0, count: 0, inTitle: false });
    return listings.get(text)!;
  };
  return (line) => {
    let found = ofLine.get(line);
    if (found) return found;
    found = [];
    for (const chunk of chunkTextsIn(line)) {
      let words = ofChunk.get(chunk);
      if (!words) {
        const { parts, others } = wordsOfChunk(chunk);
        words = parts.concat(others).map(listingOf);
        ofChunk.set(chunk, words);
      }
      for (const word of words) found.push(word);
    }
    ofLine.set(line, found);
    return found;
  };
}

function listWords(sheets: SheetDraft[], lineAt: (number: number) => string): Map<string, Listing> {
  const listings = new Map<string, Listing>();
  const wordsIn = lister(listings);
  sheets.forEach(({ entries, lines }, sheet) => {
    const title = entries[0]!.name("title") ?? "";
    const met: Listing[] = [];
    for (const line of [title, ...new Set(entries.flatMap(otherNames)), ...lines.values().map(lineAt)]) {
      for (const listing of wordsIn(line)) if (listing.count++ === 0) met.push(listing);
    }
    for (const listing of wordsIn(title)) listing.inTitle = true;
    for (const listing of met) addPosting(listing, sheet);
  });
  return listings;
}

function described({ entries, screenChars }: SheetDraft): Sheet {
  const first = entries[0]!;
  const until = entries.reduce((latest, { ts }) => Math.max(latest, ts), -Infinity);
  const { host } = addressOf(first.name("url") ?? "");
  return { kind: first.kind, app: first.name("appId")!, host, until, screenChars };
}

/** How much of `word` need not be stored after `before`. It never parts the halves of a surrogate pair. */
function sharedChars(before: string, word: string): number {
  let shared = 0;
  while (shared < word.length && before.charCodeAt(shared) === word.charCodeAt(shared)) shared++;
  return shared && word.codePointAt(shared - 1)! > 0xffff ? shared - 1 : shared;
}

/** The lexicon of `entries`, which are all the events of a block, or with `wanted` of only some of them. */
export function encodeLexicon(entries: Entry[], wanted: (entry: Entry) => boolean = () => true): Uint8Array {
  const lines: string[] = [];
  const lineAt = (number: number): string => lines[number] ??= entries[0]!.block.line(number);
  const sheets = sheetsOf(entries.filter(wanted), lineAt);
  const listings = listWords(sheets, lineAt);
  const words = [...listings.keys()].sort();
  const columns = new Uint8Array(4 * words.length);
  const postings: number[] = [];
  const endings = words.map((word, at) => {
    const shared = at % RESTART ? sharedChars(words[at - 1]!, word) : 0;
    const { bytes } = listings.get(word)!;
    columns[at] = shared;
    columns[words.length + at] = word.length - shared;
    columns[2 * words.length + at] = bytes.length & 0xff;
    columns[3 * words.length + at] = bytes.length >> 8;
    for (const byte of bytes) postings.push(byte);
    return word.slice(shared);
  });
  const text = Buffer.from(endings.join(""));
  const sheetOf = new Map(sheets.flatMap(({ entries }, sheet) => entries.map((entry) => [entry, sheet] as const)));
  const head: LexiconHead = {
    sheets: sheets.map(described),
    sheetOfEvent: entries.map((entry) => sheetOf.get(entry) ?? -1),
    words: words.length,
    textBytes: text.length,
  };
  return Buffer.concat([Buffer.from(`${JSON.stringify(head)}\0`), text, columns, new Uint8Array(postings)]);
}
