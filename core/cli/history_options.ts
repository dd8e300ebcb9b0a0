/** Options and arguments that the commands on history share. */

import { type Command, InvalidArgumentError } from "commander";
import { readQualifiedId } from "../devices/ids.ts";

/** Adds `--since` and `--until`; `usual` says what is covered without them. */
export function withRange(command: Command, usual: string): Command {
  return command
    .option("--since <time>", `90m, 2h, 1d, today, yesterday, monday, 14:30, ISO 8601 or epoch (default: ${usual})`)
    .option("--until <time>", "the same spellings; a day counts to its end (default: now)");
}

/** Adds `--app` and `--site`. */
export function withPlaces(command: Command): Command {
  return command.option("--app <app>", "only this app, by id or name")
    .option("--site <site>", "only this site, such as github.com, with its subdomains");
}

/** Adds the filters that `timeline` and `report` share. */
export function withVisitFilters(command: Command): Command {
  return withPlaces(command).option("--title <text>", "only windows whose title holds this text")
    .option("--project <name>", "only this project; Other is the time that has none");
}

/** Reads a count such as 50 or 10,000. */
export function wholeNumber(text: string): number {
  const number = /^\s*(\d+|\d{1,3}([,_]\d{3})+)\s*$/.test(text) ? Number(text.replace(/[,_]/g, "")) : 0;
  if (number > 0 && Number.isSafeInteger(number)) return number;
  throw new InvalidArgumentError("Give a whole number above zero.");
}

/** Reads an id, with or without the brackets that answers print around it. One such as laptop:812 stays text. */
export function entryId(text: string): number | string {
  if (readQualifiedId(text)) return text;
  const id = Number(/^\s*[[#]?(\d{1,15})\]?\s*$/.exec(text)?.[1]);
  if (id > 0) return id;
  throw new InvalidArgumentError("An id is the number in brackets that `daybook query` and `daybook timeline` print.");
}
