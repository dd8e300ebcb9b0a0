/** RFC 4180 CSV in which a spreadsheet finds no formula. */

import { printable } from "./fence.ts";

/** Without it at the start of a file, Excel does not read the file as UTF-8. */
export const BYTE_ORDER_MARK = "\ufeff";

/** Excel spills the rest of a longer cell into new cells, which would begin unguarded. */
const MAX_CELL_CHARS = 32_767;
const FORMULA = /^\s*[=+\-@＝＋－＠]|^\t/;
/** Where the list separator is a semicolon or a tab, quotes are missed, and a cell can begin inside the text. */
const INNER_FORMULA = /([;\t\n][ "]{0,8})(?==|[+\-@][^\s;]{0,64}[(|!])/g;

/** One row, with its line break. */
export const csvLine = (values: string[]): string => `${values.map(cell).join(",")}\r\n`;

function cell(value: string): string {
  const text = printable(value).replace(INNER_FORMULA, "$1'");
  const safe = (FORMULA.test(text) ? `'${text}` : text).slice(0, MAX_CELL_CHARS);
  return /[",;\t\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}
