/** Captured text as Markdown that shows it and does nothing else. None of it may begin a line. */

import { printable } from "../../base/fence.ts";
import { cut } from "../../history/paging/mod.ts";
import { counted, shortDuration } from "../../base/wording.ts";
import type { VisitedPlace } from "../places.ts";

const NAME_CHARS = 70;
const QUOTE_CHARS = 200;
const CODE_CHARS = 160;
const SECONDS_A_MINUTE = 60;

/** Only what could be read as markup or as a citation, so that the file stays easy to read as it is. */
const MARKUP = /[\\`*<~]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=\])[([]|\[(?=\d+\])/gu;

/** `text` on one line, and cut at a word if it is longer than `chars`. */
export function short(text: string, chars: number): string {
  const line = printable(text).replace(/\s+/g, " ").trim();
  return line.length <= chars ? line : cut(line, chars).replace(/(?<=\S{2}) \S{0,12}…$/, "…");
}

export const plain = (text: string, chars = NAME_CHARS): string => short(text, chars).replace(MARKUP, "\\$&");

export const quoted = (text: string): string => `“${plain(text, QUOTE_CHARS)}”`;

export function code(text: string, chars = CODE_CHARS): string {
  const line = short(text, chars);
  const ticks = "`".repeat(1 + Math.max(0, ...(line.match(/`+/g) ?? []).map(({ length }) => length)));
  return ticks.length > 1 ? `${ticks} ${line} ${ticks}` : `${ticks}${line}${ticks}`;
}

/** What a place is called, as plain text: a file by its name, and a shell by its folder. */
export function nameOf({ title, site, app }: Pick<VisitedPlace, "title" | "site" | "app">): string {
  const folder = /^[\w.-]+@[\w.-]+: ?([~/].*)$/.exec(title)?.[1];
  const file = /^(?:[~/]|[A-Z]:\\).*[/\\]([^/\\]+\.\w{1,8})$/.exec(title)?.[1];
  return short(folder ?? file ?? title, NAME_CHARS) || site || short(app.name, NAME_CHARS) || app.id;
}

export const bold = (text: string): string => `**${plain(text) || "?"}**`;

export const named = (place: VisitedPlace): string => bold(nameOf(place));

/** Seconds matter only below a minute. */
export function lasting(seconds: number): string {
  return shortDuration(
    seconds < SECONDS_A_MINUTE ? seconds : SECONDS_A_MINUTE * Math.round(seconds / SECONDS_A_MINUTE),
  );
}

export const cite = (id: number | undefined): string => id === undefined ? "" : ` [${id}]`;

/** A list of at most `most` of the items, with the number of those that were left out. */
export function bullets(items: string[], most = Infinity, total = items.length): string {
  const shown = items.length === most + 1 && total === items.length ? items : items.slice(0, most);
  const more = total > shown.length ? [`and ${counted(total - shown.length, "more", "more")}`] : [];
  return [...shown, ...more].map((item) => `- ${item}`).join("\n");
}

/** The `most` items that score highest, in the order that they had. */
export function best<T>(items: T[], most: number, score: (item: T) => number): T[] {
  const chosen = new Set(items.toSorted((a, b) => score(b) - score(a)).slice(0, most));
  return items.filter((item) => chosen.has(item));
}
