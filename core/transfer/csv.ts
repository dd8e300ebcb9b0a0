/** History as RFC 4180 CSV in which a spreadsheet finds no formula. */

import { printable } from "../base/fence.ts";
import { localTime } from "../base/wording.ts";
import type { ExportRecord, HistoryEvent, Visit } from "../model.ts";

type Fields = Partial<Omit<HistoryEvent, "kind" | "reason"> & Visit> & { ts: string; kind: string; reason?: string };

const COLUMNS: Record<string, (record: Fields) => string | number | boolean | undefined> = {
  id: (record) => record.id,
  ts: (record) => record.ts,
  kind: (record) => record.kind,
  local_time: (record) => localTime(record.ts),
  end: (record) => record.end,
  seconds: ({ ts, end }) => end && Math.round((Date.parse(end) - Date.parse(ts)) / 1000),
  reason: (record) => record.reason,
  app_id: (record) => record.app?.id,
  app_name: (record) => record.app?.name,
  title: (record) => record.window?.title,
  url: (record) => record.window?.url,
  role: (record) => record.element?.role,
  label: (record) => record.element?.label,
  text: (record) => record.text,
  truncated: (record) => record.truncated,
  visit: (record) => record.visit,
  source: (record) => record.source,
  exit: (record) => record.exit,
  duration_ms: (record) => record.durationMs,
  cwd: (record) => record.cwd,
  file: (record) => record.file,
  workspace: (record) => record.workspace,
  branch: (record) => record.branch,
};

/** Excel spills the rest of a longer cell into new cells, which would begin unguarded. */
const MAX_CELL_CHARS = 32_767;
const FORMULA = /^\s*[=+\-@＝＋－＠]|^\t/;
/** Where the list separator is a semicolon or a tab, quotes are missed, and a cell can begin inside the text. */
const INNER_FORMULA = /([;\t\n][ "]{0,8})(?==|[+\-@][^\s;]{0,64}[(|!])/g;

/** The header row. Without the byte order mark, Excel does not read the file as UTF-8. */
export const CSV_HEADER = `\ufeff${Object.keys(COLUMNS).join(",")}\r\n`;

/** One record as a row. */
export function csvRow(record: ExportRecord): string {
  return `${Object.values(COLUMNS).map((column) => cell(`${column(record) ?? ""}`)).join(",")}\r\n`;
}

function cell(value: string): string {
  const text = printable(value).replace(INNER_FORMULA, "$1'");
  const safe = (FORMULA.test(text) ? `'${text}` : text).slice(0, MAX_CELL_CHARS);
  return /[",;\t\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}
