import * as z from "zod";
import { askRecorder } from "../app/control.ts";
import { SECOND_MS, startOfDay } from "../base/time/mod.ts";
import { allowedBy } from "../digests/places.ts";
import { type RecapAnswer, recapOf } from "../digests/recap/compose.ts";
import { gatherRecap } from "../digests/recap/gather.ts";
import { frame } from "../history/reports/frame.ts";
import { readScope, spanAsked } from "../history/scope.ts";
import { readSettings } from "../settings/file.ts";
import { projectInput, rangeInputs } from "./history/inputs.ts";
import { operation } from "./operation.ts";

/** What was done, by project. It needs no model, and no digests. */
export const recap = operation(
  z.strictObject({ ...rangeInputs("today"), project: projectInput }),
  async (context, asked): Promise<RecapAnswer> => {
    const recorder = await askRecorder(context.home, "status");
    const allowed = allowedBy(readSettings(context.home).rules, recorder?.report?.seen);
    return readScope(context, { span: (now) => spanAsked(asked, now, startOfDay(now)) }, (scope) => {
      const material = gatherRecap(context, scope, allowed);
      const told = recapOf(material, asked.project);
      const { untrusted, range, empty, warning } = frame(scope, { empty: !told.text });
      const notRecordedSeconds = Math.round(material.unrecordedMs / SECOND_MS);
      return { untrusted, range, notRecordedSeconds, ...told, empty, warning };
    });
  },
);
