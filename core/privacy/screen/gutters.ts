/** Takes off the line numbers that a pager or an editor draws at the left of a pane. */

import { isPrompt } from "../own_output/commands.ts";

/** A number set to the right of its column, perhaps with a sign before it or a rule after it. */
const NUMBERED = /^[ +~>▎┃│]{1,9}\d{1,7}(?: {1,3}│)?(?: |$)|^\d{3,7} /;
/** What may stand in the gutter of a row that continues a line. */
const UNNUMBERED = /^[ │↪]+$/;
const MIN_NUMBERED_SHARE = 0.5;
/** From this width on, a copy of the gutter inside a row is not there by chance. */
const TELLING_WIDTH = 6;

const numberIn = (row: string, width: number): number =>
  Number(/^[ +~>▎┃│]*(\d+)[ │]*$/.exec(row.slice(0, width))?.[1]);

/** The sign that an editor has put before a row which continues a line, or "". */
export function breakMark(row: string): string {
  return /^(?:[↪↳⤷…] ?|>{1,3} |\+{3} )/.exec(row)?.[0] ?? "";
}

/** The width of the gutter of `rows`, or 0 if they have none. */
export function gutterWidth(rows: string[]): number {
  const widths = rows.flatMap((row) => {
    const gutter = NUMBERED.exec(row)?.[0];
    return gutter?.endsWith(" ") ? gutter.length : [];
  });
  if (widths.length === 0) return 0;
  const width = widths.sort((a, b) => a - b)[widths.length >> 1]!;
  const numbers = rows.map((row) => numberIn(row, width)).filter((number) => !Number.isNaN(number));
  // Relative numbers count down and then up, and the cursor's line breaks the count twice.
  const steps = numbers.slice(1).filter((number, at) => Math.abs(number - numbers[at]!) <= 1).length;
  const counts = steps >= Math.max(1, (numbers.length - 1) / 2);
  const lone = numbers.length === 1 && numbers[0] === 1 && NUMBERED.test(rows[0]!);
  return counts || lone ? width : 0;
}

/**
 * `rows` with each numbered line as one row. The numbers go where they fill the pane, as in a pager. Among commands
 * they are part of what was printed, and stay.
 */
export function withoutGutter(rows: string[]): { rows: string[]; gutter: number } {
  const gutter = gutterWidth(rows);
  if (!gutter) return { rows, gutter };
  const isNumbered = (row: string): boolean => !Number.isNaN(numberIn(row, gutter));
  const inGutter = rows.filter((row) => isNumbered(row) || (row.trim() && UNNUMBERED.test(row.slice(0, gutter))));
  const widest = inGutter.reduce((most, row) => Math.max(most, row.length), 0);
  const lines: string[] = [];
  rows.forEach((row, at) => {
    const margin = row.slice(0, gutter);
    const line = lines.at(-1) ?? "";
    const repeated = gutter >= TELLING_WIDTH && line.startsWith(margin);
    const follows = isNumbered(line) && row.length > gutter && (repeated || UNNUMBERED.test(margin));
    const rest = row.slice(gutter + breakMark(row.slice(gutter)).length);
    const full = follows && rows[at - 1]!.length >= widest - 1;
    if (full) lines[lines.length - 1] = line.padEnd(line.length + widest - rows[at - 1]!.length) + rest;
    // A terminal may give a wrapped line as one row, with the gutter of each further row inside it.
    else if (gutter >= TELLING_WIDTH && isNumbered(row)) lines.push(margin + row.slice(gutter).replaceAll(margin, ""));
    else lines.push(row);
  });
  const written = rows.filter((row) => /[^\s~]/.test(row));
  if (rows.some(isPrompt) || inGutter.length < written.length * MIN_NUMBERED_SHARE - 1) return { rows: lines, gutter };
  const bare = (line: string): string =>
    isNumbered(line) || UNNUMBERED.test(line.slice(0, gutter)) ? line.slice(gutter) : line;
  return { rows: lines.map(bare), gutter };
}
