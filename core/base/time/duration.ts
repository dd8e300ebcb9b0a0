/** Lengths of time as people type them. */

import { UserError } from "../errors.ts";

export const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** Longer text is no time, and is refused unread. */
export const MAX_TIME_CHARS = 100;
const LONGEST_MS = 1000 * 365 * DAY_MS;

const UNITS: [RegExp, number][] = [
  [/^(s|secs?|seconds?)$/, SECOND_MS],
  [/^(m|mins?|minutes?)$/, MINUTE_MS],
  [/^(h|hrs?|hours?)$/, HOUR_MS],
  [/^(d|days?)$/, DAY_MS],
  [/^(w|wks?|weeks?)$/, 7 * DAY_MS],
  [/^(mos?|months?)$/, 30 * DAY_MS],
  [/^(y|yrs?|years?)$/, 365 * DAY_MS],
];
const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

/** `text` in lower case with single spaces and plain digits, as the readers of times expect it. */
export function tidy(text: string): string {
  return text.normalize("NFKC").toLowerCase().replace(/[\u2010-\u2014\u2212]/g, "-")
    .replace(/[\s\u200e\u200f]+/g, " ").trim();
}

/** The milliseconds in tidied text such as "1h30m", "an hour" or "pt90m", or undefined if it is no length of time. */
export function readDuration(text: string): number | undefined {
  const plain = text.replace(/^p(\d+[wd])?t?(?=\d|$)/, "$1").replace(/^half an? /, "0.5 ").replace(/^an? /, "1 ")
    .replace(/[a-z]{3,}/g, (word) => NUMBER_WORDS.includes(word) ? `${NUMBER_WORDS.indexOf(word)}` : word)
    .replace(/^(\d+h) ?([0-5]\d)$/, "$1$2m");
  // In ISO 8601, an M before the T is months.
  if (/^p\d+m$/.test(text)) return readDuration(`${plain}o`);
  let total = 0;
  let read = 0;
  for (const [part, amount, unit] of plain.matchAll(/(\d+(?:\.\d+|,\d\d?)?|\.\d+) ?([a-z]+)(?:,? and |, | )?/gy)) {
    total += Number(amount!.replace(",", ".")) * (UNITS.find(([names]) => names.test(unit!))?.[1] ?? NaN);
    read += part.length;
  }
  return read && read === plain.length && total <= LONGEST_MS ? Math.round(total) : undefined;
}

/** The milliseconds in a length such as "90m", "1h30m" or "2 hours". A day is 24 hours and a month 30 days. */
export function parseDuration(text: string): number {
  const length = text.length <= MAX_TIME_CHARS ? readDuration(tidy(text)) : undefined;
  if (length) return length;
  throw new UserError(
    `"${text.slice(0, MAX_TIME_CHARS)}" is not a length of time. Write a number above zero and a unit: 90m, 2h, 1d.`,
  );
}
