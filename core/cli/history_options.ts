/** Options and arguments that the commands on history share. */

import { type Command, InvalidArgumentError } from "commander";

/** Adds `--since` and `--until`; `usual` says what is covered without them. */
export function withRange(command: Command, usual: string): Command {
  return command
    .option("--since <time>", `90m, 2h, 1d, today, yesterday, monday, 14:30, ISO 8601 or epoch (default: ${usual})`)
    .option("--until <time>", "the same spellings; a day counts to its end (default: now)");
}

/** Reads a count such as 50 or 10,000. */
export function wholeNumber(text: string): number {
  const number = /^\s*(\d+|\d{1,3}([,_]\d{3})+)\s*$/.test(text) ? Number(text.replace(/[,_]/g, "")) : 0;
  if (number > 0 && Number.isSafeInteger(number)) return number;
  throw new InvalidArgumentError("Give a whole number above zero.");
}

/** Reads an id, with or without the brackets that answers print around it. */
export function entryId(text: string): number {
  const id = Number(/^\s*[[#]?(\d{1,15})\]?\s*$/.exec(text)?.[1]);
  if (id > 0) return id;
  throw new InvalidArgumentError("An id is the number in brackets that `daybook query` and `daybook timeline` print.");
}
