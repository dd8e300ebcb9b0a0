/** The stretches in which the front window is not yet, or for the moment not, one that a visit can be made of. */

import type { Moment } from "../../base/clock.ts";
import { isPending, type JudgedWindow } from "./judged_window.ts";

/** How long a doubt is waited out before it is recorded: a page that is loading, or no window in front. */
const PATIENCE_MS = 2000;
const ASK_AGAIN_MS = 200;

/** Since when the front window has been missing or not yet judged, and whether that is still being waited out. */
export interface Doubt {
  key?: string;
  since: Moment;
  waiting: boolean;
}

/** What doubt there is after a look that found `judged`, given the one `before` it. */
export function doubtAfter(
  before: Doubt | undefined,
  judged: JudgedWindow | null | undefined,
  moment: Moment,
): Doubt | undefined {
  if (judged && !isPending(judged)) return undefined;
  const key = judged?.front.key;
  const since = before && before.key === key ? before.since : moment;
  return { key, since, waiting: moment.monotonicMs - since.monotonicMs < PATIENCE_MS };
}

/** When the visit of the window `key` begins. The time that was spent waiting for that window is its own. */
export function startAfter(before: Doubt | undefined, key: string | undefined, moment: Moment): Moment {
  return before?.waiting && (before.key === key || before.key === undefined) ? before.since : moment;
}

/** A page that is loading, or an app that has only just started, is soon worth another look, and then ever later. */
export function askAgainMs(unsureSince: Moment, { monotonicMs }: Moment): number {
  return Math.max(ASK_AGAIN_MS, (monotonicMs - unsureSince.monotonicMs) / 4);
}
