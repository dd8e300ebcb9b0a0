/** What the CLI and the MCP tools ask for history, with or without a device. */

import type { Context } from "../../context.ts";
import type { ReportAnswer, ShowAnswer } from "../../history/answers.ts";
import type { report } from "../history/report.ts";
import type { recap } from "../recap.ts";
import type { Listing } from "./history.ts";
import { runOn } from "./run.ts";
import { type AnswerOf, type InputOf, locate } from "./table.ts";

type Fitting<T> = (maxChars?: number) => Promise<T>;

/** Gives a page of a listing for any budget: of this computer, or of what `device` names. */
export function listing<Name extends Listing>(
  context: Context,
  name: Name,
  input: InputOf<Name>,
  device?: string,
): Fitting<AnswerOf<Name>> {
  if (device === undefined) return (maxChars) => runOn(context)(name, { ...input, maxChars });
  let across: Fitting<AnswerOf<Name>> | undefined;
  return async (maxChars) => {
    across ??= (await import("./history.ts")).listingAcross(context, device, name, input);
    return await across(maxChars);
  };
}

/** Gives an event or a visit for any budget, from the device that its id or `device` names. */
export function entry(
  context: Context,
  asked: { id: number | string; device?: string; cursor?: string },
): Fitting<ShowAnswer> {
  const { id, device } = locate(asked.id, asked.device);
  return async (maxChars) => {
    const input = { id, cursor: asked.cursor, maxChars };
    if (device === undefined) return await runOn(context)("show", input);
    return await (await import("./history.ts")).showOn(context, device, input);
  };
}

/** Gives a report for any limit on its names. */
export async function reporting(
  context: Context,
  input: Parameters<typeof report>[1],
  device?: string,
): Promise<(limit?: number) => ReportAnswer | Promise<ReportAnswer>> {
  if (device !== undefined) return await (await import("./totals.ts")).reportAcross(context, device, input);
  const { report } = await import("../history/report.ts");
  return (limit) => report(context, { ...input, limit });
}

export async function recapOn(
  context: Context,
  input: Parameters<typeof recap>[1],
  device?: string,
): ReturnType<typeof recap> {
  if (device !== undefined) return await (await import("./totals.ts")).recapAcross(context, device, input);
  return await (await import("../recap.ts")).recap(context, input);
}
