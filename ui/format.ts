/** Times, sizes and counts as the page words them, in the user's locale and time zone. */

import punycode from "punycode";
import type { Visit } from "../core/model.ts";
import { withoutAppName } from "../core/base/titles.ts";

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;

type Time = number | string;

function formatter(options: Intl.DateTimeFormatOptions): (time: Time) => string {
  let format: Intl.DateTimeFormat | undefined;
  return (time) => (format ??= new Intl.DateTimeFormat(undefined, options)).format(new Date(time));
}

export const clock = formatter({ timeStyle: "short" });
export const shortDate = formatter({ day: "numeric", month: "short" });
export const weekday = formatter({ weekday: "short", day: "numeric" });
export const longDate = formatter({ weekday: "long", day: "numeric", month: "long" });
const datedYear = formatter({ weekday: "short", day: "numeric", month: "long", year: "numeric" });

/** The local midnight that begins the day of `time`, or the day `shift` days after it. */
export function midnight(time: Time, shift = 0): number {
  const date = new Date(time);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + shift).getTime();
}

/** "Today", "Yesterday" or the date. */
export function dayName(time: Time): string {
  const now = Date.now();
  if (midnight(time) === midnight(now)) return "Today";
  if (midnight(time) === midnight(now, -1)) return "Yesterday";
  return new Date(time).getFullYear() === new Date(now).getFullYear() ? longDate(time) : datedYear(time);
}

/** The day and the time of day. */
export const moment = (time: Time): string => `${dayName(time)}, ${clock(time)}`;

/** The time of day, with the day too if that is not the day of `reference`. */
export const clockBeside = (reference: Time, time: Time): string =>
  midnight(time) === midnight(reference) ? clock(time) : moment(time);

/** A stretch of time, with no more said than is needed. */
export function stretch(since: Time, until: Time): string {
  const last = Math.max(new Date(until).getTime() - 1, new Date(since).getTime());
  const oneDay = midnight(since) === midnight(last);
  if (new Date(since).getTime() === midnight(since) && last + 1 === midnight(until)) {
    return oneDay ? dayName(since) : `${shortDate(since)} – ${shortDate(last)}`;
  }
  if (clock(since) === clock(until) && oneDay) return moment(since);
  return `${moment(since)} – ${oneDay ? clock(until) : moment(until)}`;
}

/** Such as "40 s", "12 min" or "3 h 5 min". */
export function duration(seconds: number): string {
  if (Math.round(seconds) < 60) return `${Math.round(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return `${minutes} min`;
  return `${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${minutes % 60} min` : ""}`;
}

/** Such as "1 visit" or "1,200 visits". */
export const plural = (count: number, noun: string): string =>
  `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

/** `text` with a capital first letter, unless it begins with a name that has none. */
export const sentence = (text: string): string =>
  text.replace(/^(?!daybook|lib(?!raries)|\w+\.\w)./, (first) => first.toUpperCase());

/** Such as "12.4 MB". */
export function size(bytes: number): string {
  const [unit, name] = bytes >= 1e9 ? [1e9, "GB"] : bytes >= 1e6 ? [1e6, "MB"] : [1e3, "kB"];
  return `${(bytes / unit).toLocaleString(undefined, { maximumSignificantDigits: 3 })} ${name}`;
}

/** `text` with each label of a host that is in Punycode written in its own letters. */
export function readableHosts(text: string): string {
  return text.replace(/\bxn--[a-z\d-]+/gi, (label) => {
    try {
      return punycode.toUnicode(label.toLowerCase());
    } catch {
      // It only looks like Punycode.
      return label;
    }
  });
}

/** The site of a web address, without "www.". An address that is not http or https has none. */
export function siteOf(url = ""): string | undefined {
  if (!/^https?:/i.test(url) || !URL.canParse(url)) return undefined;
  return readableHosts(new URL(url).hostname.replace(/^www\./, ""));
}

/** The title of a window, without the name of its app at the end. A window with no title goes by its app. */
export function titleOf({ app, window: { title = "" } }: Pick<Visit, "app" | "window">): string {
  return withoutAppName(title, app) || app.name;
}

/** A span in the form that operations take. */
export function isoSpan({ since, until }: { since: number; until: number }): { since: string; until: string } {
  return { since: new Date(since).toISOString(), until: new Date(until).toISOString() };
}
