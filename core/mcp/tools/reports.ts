/** The tools that sum history up. Each answers in at most 4 KB. */

import * as z from "zod";
import { recapOn, reporting } from "../../operations/devices/pages.ts";
import { appInput } from "../../operations/history/inputs.ts";
import { BY_HELP, report } from "../../operations/history/report.ts";
import { recap } from "../../operations/recap.ts";
import { renderRecap, renderReport } from "../../operations/text/reports.ts";
import { deviceInput, tool, wireBytes } from "../tool.ts";

/** The rest of 4 KB is for the note on limits and the envelope. */
const MAX_REPORT_BYTES = 3700;
const MOST_NAMES = 40;
const LEAST_NAMES = 3;

export const getTimeReport = tool({
  description: "Add up the user's time by project, site, app, title or day, or by two: by day,project is a " +
    "timesheet. Use it for any question of how long. Projects are inferred from editors, terminals and " +
    "repositories, and Other is the time that has none.",
  scope: "activity.read",
  input: report.input.extend({ by: z.string().optional().describe(BY_HELP), app: appInput, device: deviceInput }),
  async run(context, { device, ...input }) {
    const reportOf = await reporting(context, input, device);
    let limit = Math.min(input.limit ?? MOST_NAMES, MOST_NAMES);
    let answer = await reportOf(limit);
    while (limit > LEAST_NAMES && wireBytes(renderReport(answer)) > MAX_REPORT_BYTES) {
      limit = Math.max(LEAST_NAMES, limit >> 1);
      answer = await reportOf(limit);
    }
    let lines = Math.min(answer.rows.length, MAX_REPORT_BYTES >> 4);
    while (lines > 1 && wireBytes(renderReport(answer, lines)) > MAX_REPORT_BYTES) lines--;
    return { text: renderReport(answer, lines), range: answer.range };
  },
});

export const getRecap = tool({
  description: "What the user did in a day or a week, by project: time, documents, commits, messages, failures and " +
    "whether they were fixed, and where they left off. Use it for a stand-up. get_entry takes the [id]s that it cites.",
  scope: "activity.read",
  input: recap.input.extend({ device: deviceInput }),
  async run(context, { device, ...input }) {
    const answer = await recapOn(context, input, device);
    return { text: renderRecap(answer), range: answer.range };
  },
});
