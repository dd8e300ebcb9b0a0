/** A device's own part in a total over several: its stretches of time, before any of them is added up. */

import * as z from "zod";
import { merged } from "../../base/spans.ts";
import { HOUR_MS, startOfDay } from "../../base/time/mod.ts";
import type { DeviceTime } from "../../devices/time.ts";
import { frame } from "../../history/reports/frame.ts";
import { timeSpent } from "../../history/reports/stretches.ts";
import { readScope, spanAsked } from "../../history/scope.ts";
import type { Span } from "../../model.ts";
import { appsInput, rangeInputs } from "../history/inputs.ts";
import { operation } from "../operation.ts";

/** Apps that were not asked for are listed too, since they may have the better claim to a moment. */
export const deviceTime = operation(
  z.strictObject({ ...rangeInputs("usual"), usual: z.enum(["1h", "today"]), app: appsInput }),
  async (context, asked): Promise<DeviceTime> => {
    const span = (now: number): Span => spanAsked(asked, now, asked.usual === "1h" ? now - HOUR_MS : startOfDay(now));
    const wanted = await readScope(context, { span, app: asked.app }, ({ apps }) => apps);
    return await readScope(context, { span }, (scope) => {
      const { stretches } = timeSpent(context, scope);
      const byLabel = Map.groupBy(stretches, ({ label }) => label);
      const past = {
        since: scope.span.since,
        until: Math.max(scope.span.since, Math.min(scope.span.until, scope.now)),
      };
      return {
        ...frame(scope, { empty: true }),
        past,
        recorded: past.since < past.until ? merged(scope.reader.visits.times(past, scope.now)) : [],
        labels: [...byLabel].map(([label, own]) => ({
          label,
          wanted: wanted?.has(label.app.id) ?? true,
          stretches: own.map(({ since, until, visit }) => [since, until, visit]),
        })),
      };
    });
  },
);
