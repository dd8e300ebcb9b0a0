/** Deleting history and excluding things from it, each after saying exactly what would go. */

import type { WordedErase } from "../core/http/erase.ts";
import { call, type Input } from "./api.ts";
import { act, ask, notify } from "./components/feedback.tsx";
import { stretch } from "./format.ts";

const isEmpty = ({ amount, effects }: WordedErase): boolean => !amount && !effects;

function report({ amount, effects, warning }: WordedErase, before = ""): void {
  const deleted = amount || !effects ? `Deleted ${amount || "nothing"}.` : "";
  notify([before, deleted, effects, warning].filter(Boolean).join(" "), Boolean(warning));
}

/** Asks `title`, and then erases what `filter` matches. */
export function confirmErase(title: string, filter: Input<"erase">): Promise<void> {
  return act(async () => {
    const { plan, asOf } = await call("previewErase", filter);
    if (isEmpty(plan)) return "There is nothing to delete there.";
    const body = (
      <>
        <p>{plan.amount && `This deletes ${plan.amount} for good.`} {plan.effects}</p>
        {plan.range && <p>{stretch(plan.range.since, plan.range.until)}</p>}
      </>
    );
    if (!await ask({ title, body, action: "Delete", danger: true })) return;
    report(await call("erase", { ...filter, asOf }));
  });
}

/** Offers to stop recording an app or a site called `name`, and to erase its past too. */
export function confirmExclude(kind: "app" | "domain", value: string, name: string): Promise<void> {
  return act(async () => {
    const past = await call("erase", { [kind]: value, dryRun: true });
    const reply = await ask({
      title: `Never record ${name}?`,
      body: <p>Nothing from it will be kept, not even a title. You can undo this under Capture.</p>,
      action: "Never record",
      option: !past.amount ? undefined : `Also delete its history: ${past.amount}`,
    });
    if (!reply) return;
    await call("addRule", { kind, value });
    const done = `${name} is no longer recorded.`;
    if (reply.option) report(await call("erase", { [kind]: value }), done);
    else notify(done);
  });
}
