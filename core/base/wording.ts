/** Short plain words for times, lengths and counts. */

import { localIso } from "./time/mod.ts";

/** "1 visit", "1,204 visits". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${`${count}`.replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? noun : plural}`;
}

/** "45s", "12m 5s", "31h 4m". */
export function shortDuration(seconds: number): string {
  const whole = Math.round(seconds);
  const hours = Math.floor(whole / 3600);
  const minutes = Math.floor(whole / 60) % 60;
  if (hours) return minutes ? `${hours}h ${minutes}m` : `${hours}h`;
  return [minutes && `${minutes}m`, whole % 60 && `${whole % 60}s`].filter(Boolean).join(" ") || "0s";
}

function localParts(iso: string): { day: string; clock: string; offset: string } {
  const [, day = "", clock = "", offset = ""] = /^(.+)T(.{8})(.+)$/.exec(localIso(Date.parse(iso)))!;
  return { day, clock, offset };
}

/** An ISO time as "2027-01-02 09:14:03" in local time, which `--since` reads back. */
export function localTime(iso: string): string {
  const { day, clock } = localParts(iso);
  return `${day} ${clock}`;
}

/** "2027-01-02 09:00:00 to 10:00:00". Offsets are shown if asked for, or if the clocks changed in between. */
export function localStretch(start: string, end: string, withOffset = false): string {
  const from = localParts(start);
  const to = localParts(end);
  const changed = from.offset !== to.offset;
  const until = `${from.day === to.day ? "" : `${to.day} `}${to.clock}${changed || withOffset ? ` ${to.offset}` : ""}`;
  return `${from.day} ${from.clock}${changed ? ` ${from.offset}` : ""} to ${until}`;
}

/** `items` as "a, b and c". */
export function listed(items: string[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}
