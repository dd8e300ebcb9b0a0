/** Totals over one device or all. Each device labels its own time, and it is added up here. */

import { check } from "../../base/check.ts";
import type { Context } from "../../context.ts";
import { idOn, mergeFrames } from "../../devices/merge.ts";
import { type DeviceTime, type SharedTime, shareTime } from "../../devices/time.ts";
import type { RecapAnswer } from "../../digests/recap/compose.ts";
import type { Answer, ReportAnswer } from "../../history/answers.ts";
import { parseDomain } from "../../privacy/rules/address.ts";
import { report, reportOf } from "../history/report.ts";
import type { recap } from "../recap.ts";
import { ask, choose, gather, type Gathered } from "./reach.ts";
import type { InputOf } from "./table.ts";

/** `about` describes the range, once it is known whether the answer is empty. */
type TimeAcross = SharedTime & { about(empty: boolean): Answer };

function combined(gathered: Gathered<DeviceTime>): TimeAcross {
  const { empty, ...about } = mergeFrames(gathered);
  const why = empty ?? { reason: "no_match", message: "Nothing that was recorded matches." };
  return { ...shareTime(gathered.answers), about: (isEmpty) => ({ ...about, ...isEmpty && { empty: why } }) };
}

export async function timeAcross(
  context: Context,
  device: string,
  { since, until, app, usual }: InputOf<"deviceTime">,
): Promise<TimeAcross> {
  const input = { since, until, app, usual };
  return combined(await gather(choose(context, device), (target) => ask(context, target, "deviceTime", input)));
}

/** Gives the report for any limit. The devices are asked only once. */
export async function reportAcross(
  context: Context,
  device: string,
  input: Parameters<typeof report>[1],
): Promise<(limit?: number) => ReportAnswer> {
  const asked = check(report.input, input);
  const site = asked.site && parseDomain(asked.site);
  const time = await timeAcross(context, device, { ...asked, usual: "today" });
  return (limit) => reportOf(time, { ...asked, site, limit }, time.about);
}

export async function recapAcross(
  context: Context,
  device: string,
  input: Parameters<typeof recap>[1],
): Promise<RecapAnswer> {
  const { recap, recapAnswer } = await import("../recap.ts");
  const { project, ...range } = check(recap.input, input);
  const gathered = await gather(choose(context, device), (target) => ask(context, target, "deviceRecap", range));
  const notes = gathered.answers.flatMap(({ device, answer }) =>
    answer.notes.map((note) => ({
      ...note,
      id: idOn(device, note.id),
      fixedIn: note.fixedIn && idOn(device, note.fixedIn),
    }))
  );
  const time = combined(gathered);
  return recapAnswer({ ...time, notes }, project, time.about);
}
