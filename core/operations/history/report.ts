import * as z from "zod";
import { SECOND_MS, startOfDay } from "../../base/time/mod.ts";
import { type Answer, GROUPINGS, type ReportAnswer } from "../../history/answers.ts";
import { frame } from "../../history/reports/frame.ts";
import { type TimeSpent, timeSpent } from "../../history/reports/stretches.ts";
import { tally } from "../../history/reports/tally.ts";
import { readScope, spanAsked } from "../../history/scope.ts";
import { operation } from "../operation.ts";
import { appsInput, limitInput, projectInput, rangeInputs, siteInput, titleInput } from "./inputs.ts";

export const BY_HELP = `One of ${GROUPINGS.join(", ")}, or two with a comma between, such as day,project.`;

const groupings = z.union([z.string(), z.array(z.string())]).default("project")
  .transform((typed) => [...new Set(`${typed}`.toLowerCase().split(/[\s,]+/).filter(Boolean))])
  .pipe(z.array(z.enum(GROUPINGS)).min(1, BY_HELP).max(2, BY_HELP));

const input = z.strictObject({
  by: groupings,
  ...rangeInputs("today"),
  app: appsInput,
  site: siteInput,
  title: titleInput,
  project: projectInput,
  limit: limitInput.unwrap().optional().describe("The most names to list. The rest are added to Other."),
});

/** Adds up time from any source. `site` is a host, and `about` describes the range. */
export function reportOf(
  { stretches, unrecordedMs }: TimeSpent,
  { by, limit, project, title, site }: z.output<typeof input>,
  about: (empty: boolean) => Answer,
): ReportAnswer {
  const { totalSeconds, rows } = tally(stretches, { by, limit, project, title, site });
  const { untrusted, range, ...rest } = about(!rows.length);
  const notRecordedSeconds = Math.round(unrecordedMs / SECOND_MS);
  return { untrusted, range, by, totalSeconds, notRecordedSeconds, rows, ...rest };
}

/** Where the time went, by one grouping or two. */
export const report = operation(input, (context, asked): Promise<ReportAnswer> => {
  const { app, site } = asked;
  return readScope(
    context,
    { span: (now) => spanAsked(asked, now, startOfDay(now)), app, site },
    (scope) => reportOf(timeSpent(context, scope), { ...asked, site: scope.site }, (empty) => frame(scope, { empty })),
  );
});
