/** Erasing for the viewer, which is given each plan in words as well. */

import type { EraseAnswer } from "../history/answers.ts";
import * as history from "../operations/erase/erase.ts";
import { amounts, sideEffects } from "../operations/text/erase.ts";
import { operation } from "../operations/operation.ts";

/** What the viewer calls an event. */
const RECORD = "record";

/** `amount` lists what goes whole, and `effects` has sentences on all else. Each is empty if there is nothing. */
export type WordedErase = EraseAnswer & { amount: string; effects: string };

export function worded(plan: EraseAnswer): WordedErase {
  const amount = amounts({
    visit: plan.visits,
    [RECORD]: plan.events,
    screenshot: plan.screenshots,
    digest: plan.digests,
  });
  return { ...plan, amount, effects: sideEffects(plan, RECORD) };
}

export const previewErase = operation(history.previewErase.input, async (context, asked) => {
  const { plan, asOf } = await history.previewErase(context, asked);
  return { plan: worded(plan), asOf };
});

export const erase = operation(
  history.erase.input,
  async (context, asked) => worded(await history.erase(context, asked)),
);
