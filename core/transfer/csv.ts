/** History as RFC 4180 CSV in which a spreadsheet finds no formula. */

import { BYTE_ORDER_MARK, csvLine } from "../base/csv.ts";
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

/** The header row, with which a file begins. */
export const CSV_HEADER = BYTE_ORDER_MARK + csvLine(Object.keys(COLUMNS));

/** One record as a row. */
export function csvRow(record: ExportRecord): string {
  return csvLine(Object.values(COLUMNS).map((column) => `${column(record) ?? ""}`));
}
