/** Scrubs text that arrives in pieces, in bounded memory. */

import { findSecrets, replaced, scannable } from "./find.ts";
import { languagesOf } from "./tokens/seed_words.ts";

/** No rule looks further than this from the secret that it finds. */
const CONTEXT = 34_000;
const BATCH = 24 * CONTEXT;

/** The most lines that wait for the rest of a secret. */
const MAX_OPEN_LINES = 48;
const LINE_TAIL = 200;
/** How a line ends when the next may complete a card, an IBAN, a wrapped token or the values of a Secret. */
const OPEN_END =
  /(?:^|card.*\s)\d{4}$|\b\d{4}[ -]\d{4,6}(?:[ -]\d{4})?$|^[-–]$|\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4})+$|(?=[\w+/=-]*[a-z])(?=[\w+/=-]*[A-Z][\w+/=-]*[A-Z\d])(?<![\w+/=-])[\w+/=-]{12,}$|^\s*data:$/;

/** Fewer listed words in a row than this are everyday text, unless they are numbered. */
const OPEN_WORDS = 3;
const NUMBERED_WORD = /^\s*\d{1,2}[.):]?\s+[\p{L}\p{M}]+$/u;

/** Whether the last of `lines` may be part of a secret that only later lines would show to be one. */
function isOpen(lines: string[]): boolean {
  const tail = lines.at(-1)!.trimEnd().slice(-LINE_TAIL);
  if (OPEN_END.test(tail)) return true;
  if (!/[\p{L}\p{M}]$/u.test(tail)) return false;
  const count = NUMBERED_WORD.test(tail) ? 1 : OPEN_WORDS;
  const last = lines.slice(-count).join("\n").slice(-LINE_TAIL).match(/[\p{L}\p{M}]+/gu)?.slice(-count) ?? [];
  return last.length === count && last.reduce((among, word) => languagesOf(word, among), -1) !== 0;
}

/** The end of the complete lines of `text` that later lines cannot turn into a secret. */
function settledEnd(text: string): number {
  const lines = text.split("\n").slice(-MAX_OPEN_LINES);
  let end = text.length - lines.pop()!.length;
  while (lines.length && isOpen(lines)) end -= lines.pop()!.length + 1;
  return end;
}

export interface ScrubStream {
  /** Takes the next piece, which must not split a character, and returns what later text can no longer change. */
  push(piece: string): string;
  /** Returns the lines that are complete, but for those at the end that may begin a secret. */
  flushLines(): string;
  /** Returns the rest. */
  end(): string;
}

/** A stream whose results, joined, are what `scrub` makes of the whole. */
export function createScrubStream(): ScrubStream {
  let held = "";
  /** How much of `held` has been returned and is kept only as context. */
  let returned = 0;

  function release(end: number): string {
    if (end <= returned) return "";
    if (held.codePointAt(end - 1)! > 0xffff) end++;
    const secrets = findSecrets(held);
    const result = replaced(held, secrets, returned, end);
    // A secret that outgrows the context keeps its beginning, by which the rest of it is known.
    const open = secrets.find((secret) => secret.start < end - CONTEXT && secret.end > end);
    const head = open ? held.slice(Math.max(0, open.start - CONTEXT / 4), open.start + CONTEXT / 4) : "";
    const context = head + held.slice(Math.max(0, end - (open ? CONTEXT / 2 : CONTEXT)), end);
    held = context + held.slice(end);
    returned = context.length;
    return result;
  }

  return {
    push(piece) {
      held += scannable(piece);
      return held.length < BATCH ? "" : release(held.length - CONTEXT);
    },
    flushLines: () => release(settledEnd(held)),
    end: () => release(held.length),
  };
}
