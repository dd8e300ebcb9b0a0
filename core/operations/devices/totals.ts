/** Totals over one device or all. Each device labels its own time, and it is added up here. */

import { check } from "../../base/check.ts";
import type { Context } from "../../context.ts";
import { mergeFrames } from "../../devices/merge.ts";
import { type SharedTime, shareTime } from "../../devices/time.ts";
import type { Answer, ReportAnswer } from "../../history/answers.ts";
import { parseDomain } from "../../privacy/rules/address.ts";
import { report, reportOf } from "../history/report.ts";
import { ask, choose, gather } from "./reach.ts";
import type { InputOf } from "./table.ts";

/** The time on the devices, and what is to be said about its range if it turns out to be `empty` or not. */
export async function timeAcross(
  context: Context,
  device: string,
  { since, until, app, usual }: InputOf<"deviceTime">,
): Promise<SharedTime & { frame(empty: boolean): Answer }> {
  const input = { since, until, app, usual };
  const gathered = await gather(choose(context, device), (target) => ask(context, target, "deviceTime", input));
  const { empty, ...about } = mergeFrames(gathered);
  return { ...shareTime(gathered.answers), frame: (isEmpty) => ({ ...about, ...isEmpty && { empty } }) };
}

/** `report`, of what `device` names, or without one of this computer. */
export async function reportOn(
  context: Context,
  { device, ...input }: Parameters<typeof report>[1] & { device?: string },
): Promise<ReportAnswer> {
  if (device === undefined) return await report(context, input);
  const asked = check(report.input, input);
  const site = asked.site && parseDomain(asked.site);
  const time = await timeAcross(context, device, { ...asked, usual: "today" });
  return reportOf(time, { ...asked, site }, time.frame);
}
