/** Totals over one device or all. Each device labels its own time, and it is added up here. */

import { check } from "../../base/check.ts";
import { SECOND_MS } from "../../base/time/mod.ts";
import type { Context } from "../../context.ts";
import { idOn, mergeFrames } from "../../devices/merge.ts";
import { type DeviceTime, type SharedTime, shareTime } from "../../devices/time.ts";
import type { RecapAnswer } from "../../digests/recap/compose.ts";
import type { ActivityAnswer, Answer, AppsAnswer, ReportAnswer } from "../../history/answers.ts";
import { parseDomain } from "../../privacy/rules/address.ts";
import { report, reportOf } from "../history/report.ts";
import { activity, apps, bucketsOf } from "../history/usage.ts";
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

export async function appsAcross(context: Context, device: string, input: InputOf<"apps">): Promise<AppsAnswer> {
  const { stretches, about } = await timeAcross(context, device, { ...check(apps.input, input), usual: "1h" });
  const used = [...Map.groupBy(stretches, ({ label }) => label.app.id).values()].map((own) => ({
    ...own[0]!.label.app,
    seconds: Math.round(own.reduce((ms, { since, until }) => ms + until - since, 0) / SECOND_MS),
    visits: new Set(own.map(({ visit }) => visit)).size,
  }));
  return { ...about(!used.length), apps: used.sort((a, b) => b.seconds - a.seconds) };
}

/** Its buckets hold no gaps, since one computer's gap is no gap in the day. */
export async function activityAcross(
  context: Context,
  device: string,
  input: InputOf<"activity">,
): Promise<ActivityAnswer> {
  const asked = check(activity.input, input);
  const { stretches, about } = await timeAcross(context, device, { ...asked, usual: "1h" });
  const frame = about(!stretches.length);
  const span = { since: Date.parse(frame.range.since), until: Date.parse(frame.range.until) };
  const buckets = bucketsOf(span, asked.buckets, (add) => {
    for (const { label, since, until } of stretches) add("apps", label.app.id, since, until);
  });
  return { ...frame, buckets };
}
