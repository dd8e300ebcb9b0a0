/**
 * The stricter pass for text that OCR has read. OCR puts spaces into tokens, drops underscores, and confuses 0 with O
 * and 1 with l, so `ghp_R7l0` may come as `ghp R71O`, and no prefix or check digit can be relied on.
 *
 * So the usual rules are also run on repaired copies of the text, and whatever looks made by a machine is removed even
 * with no label. Each find then spreads over the words beside it and onto the next row, until a plain word stops it.
 * Hashes and ids go too, which costs little: what OCR makes of them is wrong anyway.
 */

import { findSecrets, merged, replaced, scannable } from "./find.ts";
import { hasBothCases, isRandom } from "./randomness.ts";
import type { Secret, SecretRange } from "./scan.ts";
import { isListedWord } from "./tokens/seed_phrases.ts";
import { isCode, isStandIn, isVocabulary } from "./values.ts";

/** Each keeps the length of the text, so that what is found in a copy has the same place in the original. */
const REPAIRS: ((text: string) => string)[] = [
  (text) => text.replace(/(?<=[A-Za-z]) (?=[A-Za-z_]{2,20}["']?[=:])|(?<=[A-Z]{2}) (?=[A-Z]{2})/g, "_"),
  (text) => text.replace(/(?<=\w),(?=\w)/g, ".").replace(/(?<=[A-Za-z"'])[;?!](?=[ /])/g, ":").replaceAll("`", "'"),
];

const PLACEHOLDER = /\[REDACTED_[A-Z_]+\]/g;
const RUN = /[\p{L}\d]+/gu;
const PART = /\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\d+/gu;
/** A name is made of longer words and numbers than this, on average. */
const RANDOM_PART_CHARS = 2.6;
const SHORTEST_RANDOM = 10;
const LONGEST_NAME = 40;
/** Digits, with the letters that OCR takes them for, in the groups of a card, an account or an identity number. */
const LONG_NUMBER = /(?<![\w.:-])\d(?:[ _\u00a0-]?[\dOolISB@?]){12,33}(?![\d:])|\b\d{3}-\d\d-\d{4}\b/g;
const IBAN = /\b[A-Z]{2}[\dOlIS]{2}(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3}\b)?/g;
const UUID = /\b\w{7,10}[- ]{1,3}(?:\w{3,6}[- ]{0,2}- ?){3}\w{10,}/g;
/** The password of a URL, whose @ may have been misread. */
const URL_PASSWORD = /(?<=\/\/ ?[\w.-]{0,64} ?: ?)(?!\d{1,5}\b)(?:[^@\n]{3,200}(?=@)|\S{6,})/g;
/** The name of a secret, as it and its colon may be misspelt, and the value that follows it on its row. */
const LABELLED = new RegExp(
  String
    .raw`(?:p ?[ao] ?[s5] ?[s5](?: ?[wuvhn]{1,2} ?[o0a]? ?r? ?[dt]| ?phrase| ?code)?|pwd?|[s5] ?e ?[ce] ?r ?e ?t|t ?[o0] ?k ?e ?n|` +
    String
      .raw`k ?e ?[yv]|kennwort|contrase.{1,2}a|passe)s?(?:[ "'\`*]{0,3}[=:;][ "'\`*]{0,4}|[tz123?!+] +| is | +["'\`]+)(?<value>[^\s"'\`]{4,})`,
  "dgi",
);
/** A user and password after an option, whose colon may have been misread, and a password as people make them up. */
const LOGIN =
  /(?<= (?:-u|--user)[ =]["'`])[^\s"'`]{8,}|\p{Lu}\p{Ll}{3,20}(?:\??\d{2,8}[!#$%&*?]|[!#$%&*@]\d{2,8}\p{Ll})/gu;
/** So many words of a recovery phrase's list, among so many in a row, are a phrase of which some were misread. */
const PHRASE = { listed: 10, among: 12 };
/** A row at least this long may have been wrapped. */
const WRAPPED_CHARS = 20;

function isMachineMade(run: string): boolean {
  if (run.length < SHORTEST_RANDOM || !/[a-z]/i.test(run)) return false;
  const parts = run.match(PART) ?? [];
  const digitGroups = parts.filter((part) => /\d/.test(part)).length;
  if (digitGroups >= 3) return true;
  if (run.length > LONGEST_NAME && digitGroups > 0) return true;
  const choppy = run.length / parts.length < RANDOM_PART_CHARS;
  return (hasBothCases(run) || digitGroups > 0) && (choppy || isRandom(run));
}

/** Whether `word` reads as something that a person wrote, and so is not the rest of a secret. */
function isPlain(word: string): boolean {
  const runs = word.match(RUN) ?? [];
  if (!runs.length) return /^(?:&&|\|\|?|[>#\\]|--)$/.test(word);
  const isWord = (run: string): boolean => /^\p{Lu}?\p{Ll}+$|^[A-Z]+$/u.test(run) && !isRandom(run);
  const isKnown = (run: string): boolean => isVocabulary(run) || isListedWord(run.toLowerCase());
  const letters = runs.filter((run) => isKnown(run) || (run.length >= 4 && /[aeiouy]/.test(run) && isWord(run)));
  return letters.join("").length * 2 > runs.join("").length && !runs.some(isMachineMade);
}

function isLabelledSecret(value: string): boolean {
  const bare = value.replace(/[,;.)]+$/, "");
  return !isVocabulary(bare) && !isStandIn(bare) && !isCode(bare) && (/[\d\W]/.test(bare) || bare.length >= 8);
}

function phrasesIn(text: string): SecretRange[] {
  const words = [...text.matchAll(/[A-Za-z]{2,}/g)];
  const listed = words.map(([word]) => isListedWord(word));
  return words.flatMap(({ index: start }, at) => {
    const last = words[at + PHRASE.among - 1];
    if (!last || listed.slice(at, at + PHRASE.among).filter(Boolean).length < PHRASE.listed) return [];
    const end = last.index + last[0].length;
    return /^[\w\s.,)]+$/.test(text.slice(start, end)) ? [{ start, end }] : [];
  });
}

function suspects(text: string): Secret[] {
  const matching = (kind: Secret["kind"], pattern: RegExp, test = (_: string) => true): Secret[] =>
    [...text.matchAll(pattern)].flatMap((match) => {
      const [start, end] = match.indices?.groups?.value ?? [match.index, match.index + match[0].length];
      return test(text.slice(start, end)) ? [{ kind, start, end }] : [];
    });
  const mostlyDigits = (number: string): boolean => number.replace(/\D/g, "").length * 3 > number.length * 2;
  return [
    ...findSecrets(text),
    ...REPAIRS.flatMap((repair) => findSecrets(repair(text))),
    ...matching("TOKEN", RUN, isMachineMade),
    // A token may have been cut into short runs by its own punctuation, or by spaces.
    ...matching("TOKEN", /\S{12,}/g, (word) => hasBothCases(word) && isChoppy(word)),
    ...matching("TOKEN", UUID, (id) => /\d.*\d.*\d/.test(id)),
    ...matching("CARD", LONG_NUMBER, mostlyDigits),
    ...matching("IBAN", IBAN, (account) => /(?:\d\D*){8}/.test(account)),
    ...matching("PASSWORD", URL_PASSWORD, (value) => !isStandIn(value)),
    ...matching("PASSWORD", LOGIN),
    ...matching("PASSWORD", LABELLED, isLabelledSecret),
    ...phrasesIn(text).map((range): Secret => ({ kind: "SEED_PHRASE", ...range })),
  ];
}

function isChoppy(word: string): boolean {
  const parts = word.match(PART) ?? [];
  const letters = parts.join("");
  const capitals = letters.replace(/\P{Lu}/gu, "").length;
  return letters.length >= SHORTEST_RANDOM && capitals >= 3 && letters.length / parts.length < RANDOM_PART_CHARS;
}

interface Word extends SecretRange {
  text: string;
}

/** Whether a secret could run from one word into the next: over a space or two, or over the end of a long row. */
function adjoin(text: string, first: Word, second: Word): boolean {
  const between = text.slice(first.end, second.start);
  if (/^ {1,2}$/.test(between)) return true;
  const rowEnd = text.slice(Math.max(0, first.end - WRAPPED_CHARS), first.end);
  return /^ *\n *$/.test(between) && (!rowEnd.includes("\n") || rowEnd.endsWith("]"));
}

/** How far a secret may run on in `rest`, which follows it in its word. A quote, or a host or name, ends it. */
function runsOn(rest: string): number {
  const stop = /["'`]+[,;)]*$|@(?=[a-z\d-]+[.,][a-z]{2}|localhost)|[&;](?=[A-Za-z_]{2,}=)/.exec(rest);
  return stop?.index ?? rest.length;
}

/** How far a secret may run back in `lead`, which comes before it in its word. The name that it is given to ends it. */
function runsBack(lead: string): number {
  const name = /^.*(?:[A-Za-z]{3}["']?[=:]["']?|\/\/[\w.,-]+[/:])|^["'`(]+/.exec(lead)?.[0] ?? "";
  return lead.length - name.length;
}

/** Each of `secrets`, grown over all beside it that may be more of it. */
function spread(text: string, secrets: Secret[]): Secret[] {
  const words = [...text.matchAll(/\S+/g)].map(({ 0: text, index }) => ({
    text,
    start: index,
    end: index + text.length,
  }));
  let first = 0;
  return secrets.map(({ kind, start, end }, at) => {
    while (first + 1 < words.length && words[first]!.end <= start) first++;
    const floor = secrets[at - 1]?.end ?? 0;
    for (let index = first; start > floor; index--) {
      const word = words[index]!;
      start -= runsBack(text.slice(word.start, Math.max(word.start, start)));
      const before = words[index - 1];
      if (start > word.start || !before || !adjoin(text, before, word)) break;
      const tail = before.text.slice(before.text.length - runsBack(before.text));
      if (!tail || isPlain(tail) || /^[$=:]$/.test(tail)) break;
      start = before.end;
    }
    const ceiling = secrets[at + 1]?.start ?? text.length;
    let index = first;
    while (index + 1 < words.length && words[index]!.end < end) index++;
    for (; end < ceiling; index++) {
      const word = words[index]!;
      end += runsOn(text.slice(Math.min(end, word.end), word.end));
      const after = words[index + 1];
      if (end < word.end || !after || !adjoin(text, word, after)) break;
      const head = after.text.slice(0, runsOn(after.text));
      if (!head || isPlain(head) || /^[A-Z][A-Z_]{2,}=|^\S*\$$/.test(head)) break;
      end = after.start;
    }
    return { kind, start, end };
  });
}

/** `text`, which may have been scrubbed before, without anything that could be a misread secret. */
export function withoutGarbledSecrets(read: string): string {
  const text = scannable(read);
  const known = [...text.matchAll(PLACEHOLDER)].map(({ 0: { length }, 0: name, index }): Secret => ({
    kind: name.slice("[REDACTED_".length, -1) as Secret["kind"],
    start: index,
    end: index + length,
  }));
  return replaced(text, merged(spread(text, merged([...known, ...suspects(text)]))));
}
