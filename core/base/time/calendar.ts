/** Days, weeks, months and years as people name them. */

import { UserError } from "../errors.ts";

/** A calendar day. The month counts from zero, and parts out of range carry over, as they do in Date. */
export type Day = [year: number, month: number, day: number];

/** Whole days, from `first` up to but not including `after`. */
export interface Days {
  first: Day;
  after: Day;
  /** For a name that recurs, such as "friday": the next days of that name. */
  next?: Days;
  /** It means the same whenever it is read. */
  absolute?: boolean;
}

const WEEKDAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];
const MONTHS = "january february march april may june july august september october november december".split(" ");
const NEAR_DAYS = new Map([["today", 0], ["yesterday", -1], ["tomorrow", 1], ["day before yesterday", -2]]);
const WEEK = WEEKDAYS.length;
const LEAP_YEAR_SPACING = 8;

const indexIn = (names: string[], word = ""): number =>
  word.length < 3 ? -1 : names.findIndex((name) => name.startsWith(word));
const run = ([year, month, day]: Day, length = 1): Days => ({
  first: [year, month, day],
  after: [year, month, day + length],
});
const months = (year: number, month: number, length = 1): Days => ({
  first: [year, month, 1],
  after: [year, month + length, 1],
});
const exists = ([year, month, day]: Day): boolean =>
  month >= 0 && month < MONTHS.length && new Date(Date.UTC(year, month, day)).getUTCDate() === day;

/** The local day of `ms`, moved by `shift` days. */
export function dayOf(ms: number, shift = 0): Day {
  const date = new Date(ms);
  return [date.getFullYear(), date.getMonth(), date.getDate() + shift];
}

/** The days that tidied `text` names, or undefined. Throws if it is a date that is ambiguous or does not exist. */
export function readDays(text: string, now: number): Days | undefined {
  return namedDays(text, now) ?? writtenDays(text, now);
}

function namedDays(text: string, now: number): Days | undefined {
  const shift = NEAR_DAYS.get(text);
  if (shift !== undefined) return run(dayOf(now, shift));
  const [, which, word] = /^(?:(this|last) )?([a-z]+)$/.exec(text) ?? [];
  const back = which === "last" ? 1 : 0;
  const [year, month] = dayOf(now);
  const daysSince = (weekday: number): number => (new Date(now).getDay() - weekday + WEEK) % WEEK;
  if (which && word === "week") return run(dayOf(now, -daysSince(WEEKDAYS.indexOf("monday")) - back * WEEK), WEEK);
  if (which && word === "month") return months(year, month - back);
  if (which && word === "year") return months(year - back, 0, MONTHS.length);
  const weekday = indexIn(WEEKDAYS, word);
  if (weekday >= 0) {
    const ago = daysSince(weekday) || back * WEEK;
    return { ...run(dayOf(now, -ago)), next: back ? undefined : run(dayOf(now, WEEK - ago)) };
  }
  const named = indexIn(MONTHS, word);
  if (named < 0) return undefined;
  const latest = named + back > month ? year - 1 : year;
  return { ...months(latest, named), next: back ? undefined : months(latest + 1, named) };
}

function writtenDays(text: string, now: number): Days | undefined {
  const words = text.replace(/^((?:19|20)\d\d)(\d\d)(\d\d)$/, "$1-$2-$3").replace(/(\d)(st|nd|rd|th)\b/, "$1")
    .split(/[ ,./年月日-]+/).filter((word) => word && word !== "of");
  if (indexIn(WEEKDAYS, words[0]) >= 0) words.shift();
  const shape = words.map((word) =>
    /^[12]\d{3}$/.test(word) ? "Y" : /^\d\d?$/.test(word) ? "n" : indexIn(MONTHS, word) >= 0 ? "M" : "?"
  ).join("");
  const numbers = words.filter((_, at) => shape[at] === "n").map(Number) as [number, number];
  const year = shape.includes("Y") ? Number(words[shape.indexOf("Y")]) : undefined;
  const month = indexIn(MONTHS, words[shape.indexOf("M")]);
  if (shape === "Y") return { ...months(year!, 0, MONTHS.length), absolute: true };
  if (/^(Yn|nY|MY|YM)$/.test(shape)) {
    const first = month < 0 ? numbers[0] - 1 : month;
    return exists([year!, first, 1]) ? { ...months(year!, first), absolute: true } : undefined;
  }
  if (shape === "Ynn") return date(year, numbers[0] - 1, numbers[1], now);
  if (/^(YMn|nMY?|MnY?)$/.test(shape)) return date(year, month, numbers[0], now);
  if (shape === "nnY" || (shape === "nn" && text.includes("/"))) return eitherOrder(numbers, year, now);
  if (/^(nnn|nMn|Mnn)$/.test(shape)) {
    throw new UserError("is ambiguous: any of its numbers could be the year. Write the date as YYYY-MM-DD.");
  }
  return undefined;
}

function eitherOrder([a, b]: [number, number], year: number | undefined, now: number): Days {
  if (a !== b && Math.min(a, b) > 0 && Math.max(a, b) <= MONTHS.length) {
    const name = (day: number, month: number): string =>
      `${day} ${MONTHS[month - 1]!.replace(/./, (initial) => initial.toUpperCase())}`;
    throw new UserError(`is ambiguous: it could be ${name(a, b)} or ${name(b, a)}. Write the date as YYYY-MM-DD.`);
  }
  return date(year, Math.min(a, b) - 1, Math.max(a, b), now);
}

/** Without a year it is the latest such day that has begun. */
function date(year: number | undefined, month: number, day: number, now: number): Days {
  if (year !== undefined && exists([year, month, day])) return { ...run([year, month, day]), absolute: true };
  for (let back = 0; year === undefined && back <= LEAP_YEAR_SPACING; back++) {
    const first: Day = [dayOf(now)[0] - back, month, day];
    const next: Day = [first[0] + 1, month, day];
    if (exists(first) && new Date(...first).getTime() <= now) {
      return { ...run(first), next: exists(next) ? run(next) : undefined };
    }
  }
  throw new UserError("names a day that is not in the calendar.");
}
