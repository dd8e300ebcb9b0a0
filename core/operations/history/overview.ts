/** The reports as the viewer's Overview shows them, from one reading of the history. */

import * as z from "zod";
import { BYTE_ORDER_MARK } from "../../base/csv.ts";
import { clip } from "../../base/spans.ts";
import { SECOND_MS, startOfDay } from "../../base/time/mod.ts";
import { type Grouping, OTHER, type ReportAnswer, type ReportRow } from "../../history/answers.ts";
import { type TimeSpent, timeSpent } from "../../history/reports/stretches.ts";
import { tally } from "../../history/reports/tally.ts";
import { readScope, spanAsked } from "../../history/scope.ts";
import type { Span } from "../../model.ts";
import { operation } from "../operation.ts";
import { reportCsv } from "../text/reports.ts";
import { rangeInputs } from "./inputs.ts";
import { report } from "./report.ts";

const MOST_BARS = 50;
const TOP_ROWS = 8;

const range = z.strictObject(rangeInputs("today"));
const input = range.extend({ bars: z.array(z.strictObject({ since: z.int(), until: z.int() })).max(MOST_BARS) });

/** All projects, the top sites and documents, and the projects of each of `spans`. */
export function overviewOf({ stretches, unrecordedMs }: TimeSpent, spans: Span[]) {
  const top = (by: Grouping): ReportRow[] =>
    tally(stretches, { by: [by], limit: TOP_ROWS }).rows.filter(({ name }) => name !== OTHER);
  const { totalSeconds, rows: projects } = tally(stretches, { by: ["project"] });
  const bars = spans.map((bar) => {
    const inside = stretches.filter(({ since, until }) => until > bar.since && since < bar.until);
    return { ...bar, ...tally(inside.map((stretch) => clip(stretch, bar)), { by: ["project"] }) };
  });
  const notRecordedSeconds = Math.round(unrecordedMs / SECOND_MS);
  return { totalSeconds, notRecordedSeconds, projects, sites: top("site"), documents: top("title"), bars };
}

export const overview = operation(
  input,
  (context, asked) =>
    readScope(
      context,
      { span: (now) => spanAsked(asked, now, startOfDay(now)) },
      (scope) => overviewOf(timeSpent(context, scope), asked.bars),
    ),
);

export const timesheetOf = (answer: ReportAnswer): { csv: string } => ({ csv: BYTE_ORDER_MARK + reportCsv(answer) });

/** The file that `report --by day,project --format csv` prints. */
export const timesheet = operation(
  range,
  async (context, asked) => timesheetOf(await report(context, { ...asked, by: "day,project" })),
);
