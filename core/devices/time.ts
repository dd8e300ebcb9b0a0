/** Time that was spent on several computers. A moment on two at once counts once, for the stretch that began last. */

import { share, subtract } from "../base/spans.ts";
import type { Answer } from "../history/answers.ts";
import type { Label } from "../history/projects/labels.ts";
import type { Stretch } from "../history/reports/stretches.ts";
import { ALL_TIME, type Span } from "../model.ts";
import { idOn } from "./merge.ts";

/** `empty` is always given, for the case that nothing passes the asker's filters. */
export interface DeviceTime extends Answer {
  /** The range, up to now. */
  past: Span;
  /** When any visit was going on. */
  recorded: Span[];
  /** `wanted` is false for an app that was not asked for. */
  labels: { label: Label; wanted: boolean; stretches: [since: number, until: number, visit: number][] }[];
}

export interface SharedTime {
  /** In order of time, and without overlap. */
  stretches: Stretch[];
  /** The time that no device recorded. */
  unrecordedMs: number;
}

export function shareTime(answers: { device: string; answer: DeviceTime }[]): SharedTime {
  const all = answers.flatMap(({ device, answer }) =>
    answer.labels.flatMap(({ label, wanted, stretches }) =>
      stretches.map(([since, until, visit]) => ({ since, until, visit: idOn(device, visit), label, wanted }))
    )
  );
  const stretches: SharedTime["stretches"] = [];
  share(ALL_TIME, all.sort((a, b) => a.since - b.since), ({ wanted, ...owner }, since, until) => {
    if (wanted) stretches.push({ ...owner, since, until });
  });
  const holes = subtract(answers[0]!.answer.past, answers.flatMap(({ answer }) => answer.recorded));
  return { stretches, unrecordedMs: holes.reduce((sum, { since, until }) => sum + until - since, 0) };
}
