/** Keeps daybook's own commands and answers out of history, where old text would return under today's date. */

import { csvRows, fencedRows, jsonRows, mayHoldAnswer } from "./answers.ts";
import { commandRows } from "./commands.ts";
import { VAULT_HINT } from "../screen/vault_commands.ts";

const COMMAND_HINT = /daybook|deno ?(?:task|run)/;

/** For each row, which has no spaces at its end, whether it is one of daybook's commands or part of an answer. */
export function ownLines(rows: string[], terminal: boolean): boolean[] {
  const ours = rows.map(() => false);
  const unwrapped = rows.join("");
  const hinted = COMMAND_HINT.test(unwrapped) || mayHoldAnswer(unwrapped);
  const commands = hinted || VAULT_HINT.test(unwrapped) ? commandRows(rows, terminal) : [];
  const answers = hinted ? [...fencedRows(rows), ...jsonRows(rows), ...csvRows(rows)] : [];
  for (const [from, to] of [...commands, ...answers]) ours.fill(true, from, to + 1);
  return ours;
}

/** `text` without the lines that are daybook's commands and answers. `terminal` says that it is a terminal's screen. */
export function withoutOwnOutput(text: string, { terminal = false } = {}): string {
  const lines = text.split("\n");
  const ours = ownLines(lines.map((line) => line.trimEnd()), terminal);
  return ours.includes(true) ? lines.filter((_, at) => !ours[at]).join("\n") : text;
}
