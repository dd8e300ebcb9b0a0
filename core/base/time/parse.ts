/** One typed time, as the stretch that it names. */

import { UserError } from "../errors.ts";
import { type Day, dayOf, type Days, readDays } from "./calendar.ts";
import { MAX_TIME_CHARS, MINUTE_MS, readDuration, SECOND_MS, tidy } from "./duration.ts";

/** An instant ends where it starts; "yesterday" ends at midnight. */
export interface ParsedTime {
  start: number;
  end: number;
  /** For a name that recurs, such as "friday" or "14:30": the next time of that name. */
  next?: ParsedTime;
  /** It has a time of day. */
  clock?: boolean;
  /** For a time of day given with no day: that time on `day`. */
  on?: (day: Day) => number;
  /** It means the same whenever it is read. */
  absolute?: boolean;
  /** It means the same wherever it is read. */
  zoned?: boolean;
}

const CLOCK =
  /(?:^|,? (?:at )?|(?<=\d)[t_])(\d\d?)(?::(\d\d)(?::(\d\d)(?:[.,](\d+))?)?|\.(\d\d)(?= ?[ap]m)|(?= ?[ap]\.?m))(?: ?([ap])\.?m\.?)?(?: ?(z|utc|gmt)?(?: ?([+-])(\d\d?):?(\d\d)?)?)(?=[ ,]|$)/;
const PARTS_OF_DAY: Record<string, [from: number, to: number]> = {
  morning: [0, 12],
  afternoon: [12, 18],
  evening: [18, 24],
  night: [18, 30],
};
const HALF_DAY_HOURS = 12;
const EPOCH_SECONDS_DIGITS = 10;

const instant = (ms: number): ParsedTime => ({ start: ms, end: ms });

/** What `text` names at `now`. Throws a UserError that quotes it and says what is wrong. */
export function readTime(text: string, now: number): ParsedTime {
  try {
    const reading = text.length <= MAX_TIME_CHARS && read(tidy(text), now);
    if (reading) return reading;
    throw new UserError("is not a time. Try 90m, 2h, 1d, today, yesterday, monday, 14:30 or 2027-01-02T14:30.");
  } catch (error) {
    throw error instanceof UserError ? new UserError(`"${text.slice(0, MAX_TIME_CHARS)}" ${error.message}`) : error;
  }
}

function read(text: string, now: number): ParsedTime | undefined {
  if (text === "now") return instant(now);
  const epoch = readEpoch(text);
  if (epoch !== undefined) return { ...instant(epoch), absolute: true, zoned: true };
  const plain = text.replace(/^(the|at|on) /, "");
  const ago = readDuration(
    plain.replace(/^(?:last|past) (?=hour|minute|day)|^past (?=week|month|year)/, "1 ")
      .replace(/^(?:last |past |(?:now ?)?- ?)| ago$/g, ""),
  );
  if (ago !== undefined) return instant(now - ago);
  if (/^\d{1,3}$/.test(plain)) throw new UserError(`has no unit. Write ${plain}m, ${plain}h or ${plain}d.`);
  const spelt = plain.replace(/\b(noon|midday)\b/, "12:00").replace(/\bmidnight\b/, "0:00")
    .replace(/(?<=\dt)(\d\d)(\d\d)?(\d\d)?(?![:\d])/, (_, h, m = "00", s = "00") => `${h}:${m}:${s}`);
  const clock = CLOCK.exec(spelt);
  if (clock) return readClock(clock, now);
  const [, day = plain, part] = /^(.+) (morning|afternoon|evening|night)$/.exec(plain) ?? [];
  const days = readDays(part && day === "this" ? "today" : part && day === "last" ? "yesterday" : day, now);
  if (!days || !part) return days && wholeDays(days);
  const [from, to] = PARTS_OF_DAY[part]!;
  return { start: new Date(...days.first, from).getTime(), end: new Date(...days.first, to).getTime() };
}

/** Seconds, milliseconds, microseconds or nanoseconds, told apart by the number of digits. */
function readEpoch(text: string): number | undefined {
  const [, whole, fraction = ""] = /^(?:@|(?=0$|\d{9}))(\d{1,10}|\d{12,13}|\d{15,16}|\d{18,19})(?:\.(\d+))?$/
    .exec(text) ?? [];
  if (whole === undefined) return undefined;
  const finer = Math.max(0, Math.ceil((whole.length - EPOCH_SECONDS_DIGITS) / 3)) * 3;
  const cut = whole.length - finer;
  return Number(whole.slice(0, cut)) * SECOND_MS + milliseconds(whole.slice(cut) + fraction);
}

const milliseconds = (fraction: string): number => Number(fraction.padEnd(3, "0").slice(0, 3));

function wholeDays({ first, after, next, absolute }: Days): ParsedTime {
  const start = new Date(...first).getTime();
  return { start, end: new Date(...after).getTime(), absolute, next: next && wholeDays(next) };
}

function readClock(match: RegExpExecArray, now: number): ParsedTime | undefined {
  const [found, h, m, s = "0", fraction = "", dotted = "0", half, utc, sign, zoneH = "0", zoneM = "0"] = match;
  const minute = Number(m ?? dotted);
  const second = Number(s);
  const hour = half ? Number(h) % HALF_DAY_HOURS + (half === "p" ? HALF_DAY_HOURS : 0) : Number(h);
  const endOfDay = hour === 24 && minute + second === 0;
  const badZone = Number(zoneH) > 23 || Number(zoneM) > 59;
  if ((hour > 23 && !endOfDay) || minute > 59 || second > 59 || badZone || (half && Number(h) > 12)) {
    throw new UserError("names a time of day that is not on the clock.");
  }
  const offset = (sign === "-" ? -1 : 1) * (Number(zoneH) * 60 + Number(zoneM)) * MINUTE_MS;
  const on = (day: Day): number =>
    utc || sign
      ? Date.UTC(...day, hour, minute, second, milliseconds(fraction)) - offset
      : new Date(...day, hour, minute, second, milliseconds(fraction)).getTime();
  const rest = match.input.replace(found, " ").replace(/^[ ,]+(on )?|[ ,]+$/g, "");
  if (!rest) {
    const shift = [1, 0, -1].find((days) => on(dayOf(now, days)) <= now) ?? -2;
    return { ...instant(on(dayOf(now, shift))), next: instant(on(dayOf(now, shift + 1))), clock: true, on };
  }
  const daysAgo = /^(\d{1,5}) days? ago$/.exec(rest)?.[1];
  if (daysAgo) return { ...instant(on(dayOf(now, -Number(daysAgo)))), clock: true };
  const days = readDays(rest, now);
  if (!days || days.after[2] - days.first[2] !== 1) return undefined;
  const next = days.next && instant(on(days.next.first));
  return { ...instant(on(days.first)), next, clock: true, absolute: days.absolute, zoned: Boolean(utc || sign) };
}
