/** Follows daybook's output through the screens of one terminal, after the command has scrolled out of sight. */

import { printsHistory } from "./commands.ts";
import { ownLines } from "./mod.ts";

/** Gives each screen of a terminal, in turn, without daybook's commands and answers. */
export type TerminalFilter = (screen: string) => string;

/** A filter for one terminal. */
export function createTerminalFilter(): TerminalFilter {
  /** The row of a command that was still printing on the last screen. */
  let running: string | undefined;
  let kept = new Set<string>();
  let dropped: string[] = [];

  /** How many rows at the top were ours when they stood lower. The first may be the end of a wrapped line. */
  function scrolledUp(rows: string[]): number {
    const [first = ""] = rows;
    if (kept.has(first) || !dropped.some((row) => row.endsWith(first))) return 0;
    const known = new Set(dropped);
    const other = rows.findIndex((row, at) => at > 0 && !known.has(row));
    return other < 0 ? rows.length : other;
  }

  return (screen) => {
    const shown = screen.split("\n");
    const top = shown.find((line) => line.trim())?.trimEnd();
    if (top === undefined) return screen;
    const above = running !== undefined && !kept.has(top) ? [running] : [];
    const rows = [...above, ...shown.map((line) => line.trimEnd())];
    const ours = ownLines(rows, true);
    ours.fill(true, above.length, above.length + scrolledUp(rows.slice(above.length)));
    running = ours.at(-1) ? rows.slice(ours.lastIndexOf(false) + 1).findLast(printsHistory) : undefined;
    kept = new Set(rows.filter((row, at) => row && !ours[at]));
    if (ours.includes(true)) dropped = rows.filter((_, at) => ours[at]);
    return shown.filter((_, at) => !ours[at + above.length]).join("\n");
  };
}
