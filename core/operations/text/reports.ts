/** Reports as plain text and as CSV. */

import { csvLine } from "../../base/csv.ts";
import { fence } from "../../base/fence.ts";
import { counted, localStretch, shortDuration } from "../../base/wording.ts";
import { renderNote } from "../../devices/failure.ts";
import type { RecapAnswer } from "../../digests/recap/compose.ts";
import type { ReportAnswer, ReportRow } from "../../history/answers.ts";
import { oneLine, report, timeColumns } from "./history.ts";

const NAME_CHARS = 100;
const HOUR_SECONDS = 3600;

const nameOf = (name: string, folded?: number): string =>
  oneLine(name, NAME_CHARS) + (folded ? ` (with ${counted(folded, "more", "more")})` : "");

/** With two groupings, each name of the first has one line. */
function reportLines({ by: [outer, inner], rows, totalSeconds }: ReportAnswer): string[] {
  if (!inner) return rows.map((row) => `${timeColumns(row.seconds, totalSeconds)}  ${nameOf(row.name, row.folded)}`);
  const part = (row: ReportRow): string => `${nameOf(row[inner]!)} ${shortDuration(row.seconds)}`;
  return [...Map.groupBy(rows, (row) => row[outer!]!)].map(([name, own]) => {
    const seconds = own.reduce((sum, row) => sum + row.seconds, 0);
    return `${timeColumns(seconds, totalSeconds)}  ${nameOf(name)}: ${own.map(part).join(", ")}`;
  });
}

/** The report, or only its first `mostLines`. */
export function renderReport(answer: ReportAnswer, mostLines = Infinity): string {
  const { by, totalSeconds, notRecordedSeconds } = answer;
  const body = reportLines(answer);
  const left = body.splice(mostLines).length;
  const footer = `Not recorded: ${shortDuration(notRecordedSeconds)} of this range.` +
    (left ? `\n${counted(left, "more line")} did not fit. Ask for a shorter range.` : "");
  const what = `${shortDuration(totalSeconds)} by ${by.join(" and ")}`;
  const order = by[0] === "day" ? "oldest first" : "most time first";
  return report({ ...answer, gaps: [], moreGaps: 0 }, what, order, body, footer);
}

/** With an empty `gutter`, what stands between the edges of the fence can be pasted as it is. */
export function renderRecap(answer: RecapAnswer, gutter?: string): string {
  const { range, totalSeconds, notRecordedSeconds, text, empty, warning } = answer;
  return [
    `Recap of ${shortDuration(totalSeconds)}, ${localStretch(range.since, range.until, true)}`,
    fence(text || oneLine(empty!.message), gutter),
    `Not recorded: ${shortDuration(notRecordedSeconds)} of this range.`,
    ...warning ? [warning] : [],
    ...answer.unanswered?.map(renderNote) ?? [],
  ].join("\n");
}

/** A timesheet: a column for each grouping, then the seconds and the hours. */
export function reportCsv({ by, rows }: Pick<ReportAnswer, "by" | "rows">): string {
  const cells = (row: ReportRow): string[] => [
    ...by.map((grouping) => row[grouping]!),
    `${row.seconds}`,
    (row.seconds / HOUR_SECONDS).toFixed(2),
  ];
  return [[...by, "seconds", "hours"], ...rows.map(cells)].map(csvLine).join("");
}
