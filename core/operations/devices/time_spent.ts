/** A device's own part in a total over several: its stretches of time, before any of them is added up. */

import * as z from "zod";
import { merged } from "../../base/spans.ts";
import { HOUR_MS, startOfDay } from "../../base/time/mod.ts";
import type { DeviceTime } from "../../devices/time.ts";
import { frame } from "../../history/reports/frame.ts";
import { type Stretch, timeSpent } from "../../history/reports/stretches.ts";
import { type ReadScope, readScope, spanAsked } from "../../history/scope.ts";
import type { Span } from "../../model.ts";
import { appsInput, rangeInputs } from "../history/inputs.ts";
import { operation } from "../operation.ts";

function packed(scope: ReadScope, stretches: Stretch[], wanted?: Set<string>): DeviceTime {
  const { span: { since, until }, now, reader } = scope;
  const past = { since, until: Math.max(since, Math.min(until, now)) };
  return {
    ...frame(scope, { empty: true }),
    past,
    recorded: past.since < past.until ? merged(reader.visits.times(past, now)) : [],
    labels: [...Map.groupBy(stretches, ({ label }) => label)].map(([label, own]) => ({
      label,
      wanted: wanted?.has(label.app.id) ?? true,
      stretches: own.map(({ since, until, visit }) => [since, until, visit]),
    })),
  };
}

/** Apps that were not asked for are listed too, since they may have the better claim to a moment. */
export const deviceTime = operation(
  z.strictObject({ ...rangeInputs("usual"), usual: z.enum(["1h", "today"]), app: appsInput }),
  async (context, asked): Promise<DeviceTime> => {
    const span = (now: number): Span => spanAsked(asked, now, asked.usual === "1h" ? now - HOUR_MS : startOfDay(now));
    const wanted = await readScope(context, { span, app: asked.app }, ({ apps }) => apps);
    return await readScope(context, { span }, (scope) => packed(scope, timeSpent(context, scope).stretches, wanted));
  },
);

/** What a recap is made from, as far as this device's own rules allow it. */
export const deviceRecap = operation(z.strictObject(rangeInputs("today")), async (context, asked) => {
  const { readMaterial } = await import("../recap.ts");
  return await readMaterial(context, asked, ({ stretches, notes }, scope) => ({ ...packed(scope, stretches), notes }));
});
