/** The cells under a heading, in CSV, Markdown, terminal tables and SQL inserts. */

import { holdsLabel, type Label } from "../label_names.ts";
import { holdsAt, lineBefore, matchAt } from "../scan.ts";
import type { LabelledValue } from "./read_value.ts";

const MAX_ROW = 400;
const MAX_TABLE = 32_000;
const CELL_END = /["'`*]{0,2}(?: {0,40}[,;|│\t)]| {2}|\r?\n)/y;
const REST_OF_HEADING = /[^\n]{0,400}\n/y;
const HEADING = /^[\p{L} _"'*#().,;|│\t\r\n-]+$/u;
const CODE_OR_PROSE = /[,;.]$|^\s.*[,;]|, [^,]* [^,]* /;
const ROW = /([^\n]{1,400})(?:\n|$)/y;
const RULED = /^[\s|│:+=─┼├┤-]+$/;
const DELIMITERS = [/[|│]/, /\t/, /,/, /;/, /(?<=\S) {2,}/];
const SQL_VALUES = /[\w\s,"`]{0,200}\)\s{0,20}VALUES\s{0,20}\(/iy;

function cellAt(row: string, start: number, delimiter: RegExp, column: number): LabelledValue | undefined {
  const cells = row.split(new RegExp(`(${delimiter.source})`));
  const cell = cells[2 * column] ?? "";
  const text = /[^\s"'`](?:.*[^\s"'`);])?/.exec(cell)?.[0];
  if (!text) return;
  const from = start + cells.slice(0, 2 * column).join("").length + cell.indexOf(text);
  return { start: from, end: from + text.length, text, quoted: true };
}

function insertedValue(text: string, before: string, start: number): LabelledValue[] {
  const column = before.slice(before.lastIndexOf("(")).split(",").length - 1;
  const cell = cellAt(matchAt(ROW, text, start)?.[1] ?? "", start, /,/, column);
  return cell ? [cell] : [];
}

/** The cells of the column that `label` heads, if it heads one. */
export function cellsUnder(text: string, label: Label): LabelledValue[] {
  if (!holdsAt(CELL_END, text, label.end)) return [];
  const before = lineBefore(text, label.start, MAX_ROW);
  if (holdsAt(SQL_VALUES, text, label.end)) return insertedValue(text, before, SQL_VALUES.lastIndex);
  const rest = matchAt(REST_OF_HEADING, text, label.end)?.[0];
  const heading = `${before}x${rest}`.trimEnd();
  const delimiter = rest && HEADING.test(heading) && !CODE_OR_PROSE.test(heading) &&
    DELIMITERS.find((each) => each.test(heading));
  if (!delimiter) return [];
  const headings = heading.split(delimiter);
  if (headings.filter((each) => each.trim()).length < 2) return [];
  const column = before.split(delimiter).length - 1;
  const first = label.end + rest.length;
  const cells: LabelledValue[] = [];
  for (let start = first, row; start < first + MAX_TABLE && (row = matchAt(ROW, text, start)); start += row[0].length) {
    if (RULED.test(row[1]!)) continue;
    // A row that could head a table is left to do so, or each row would be read once for every row above it.
    if (row[1]!.trimEnd().split(delimiter).length !== headings.length || HEADING.test(row[1]!) && holdsLabel(row[1]!)) {
      break;
    }
    const cell = cellAt(row[1]!, start, delimiter, column);
    if (cell) cells.push(cell);
  }
  return cells;
}
