import * as z from "zod";
import { askRecorder } from "../app/control.ts";
import { SECOND_MS, startOfDay } from "../base/time/mod.ts";
import type { Context } from "../context.ts";
import { allowedBy } from "../digests/places.ts";
import { type RecapAnswer, recapOf } from "../digests/recap/compose.ts";
import { gatherRecap, type RecapMaterial } from "../digests/recap/gather.ts";
import type { Answer } from "../history/answers.ts";
import { frame } from "../history/reports/frame.ts";
import { type ReadScope, readScope, spanAsked } from "../history/scope.ts";
import { readSettings } from "../settings/file.ts";
import { projectInput, rangeInputs } from "./history/inputs.ts";
import { operation } from "./operation.ts";

/** Runs `work` on what a recap of the range is made from. */
export async function readMaterial<T>(
  context: Context,
  range: { since?: string; until?: string },
  work: (material: RecapMaterial, scope: ReadScope) => T,
): Promise<T> {
  const recorder = await askRecorder(context.home, "status");
  const allowed = allowedBy(readSettings(context.home).rules, recorder?.report?.seen);
  return readScope(
    context,
    { span: (now) => spanAsked(range, now, startOfDay(now)) },
    (scope) => work(gatherRecap(context, scope, allowed), scope),
  );
}

/** The recap of material from any source. `about` describes the range. */
export function recapAnswer(
  material: RecapMaterial,
  project: string | undefined,
  about: (empty: boolean) => Answer,
): RecapAnswer {
  const told = recapOf(material, project);
  const { untrusted, range, empty, warning, unanswered } = about(!told.text);
  const notRecordedSeconds = Math.round(material.unrecordedMs / SECOND_MS);
  return { untrusted, range, notRecordedSeconds, ...told, empty, warning, unanswered };
}

/** What was done, by project. It needs no model, and no digests. */
export const recap = operation(
  z.strictObject({ ...rangeInputs("today"), project: projectInput }),
  (context, { project, ...range }) =>
    readMaterial(
      context,
      range,
      (material, scope) => recapAnswer(material, project, (empty) => frame(scope, { empty })),
    ),
);
