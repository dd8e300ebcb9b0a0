/** Deleting history and excluding things from it, each after saying exactly what would go. */

import type { WordedErase } from "../core/http/erase.ts";
import { call, device, type Input } from "./api.ts";
import { act, ask, notify, withProgress } from "./components/feedback.tsx";
import { stretch } from "./format.ts";

type Preview = { plan: WordedErase; asOf: Input<"erase">["asOf"] };

const isEmpty = ({ amount, effects }: WordedErase): boolean => !amount && !effects;

function report({ amount, effects, warning }: WordedErase, before = ""): void {
  const deleted = amount || !effects ? `Deleted ${amount || "nothing"}.` : "";
  notify([before, deleted, effects, warning].filter(Boolean).join(" "), Boolean(warning));
}

const count = (filter: Input<"erase">): Promise<Preview> => withProgress("Counting…", call("previewErase", filter));
const erase = (filter: Input<"erase">): Promise<WordedErase> => withProgress("Deleting…", call("erase", filter));

/** Asks `title`, and then erases what the preview of `filter` has shown. */
async function offerErase(title: string, filter: Input<"erase">, { plan, asOf }: Preview): Promise<void> {
  const body = (
    <>
      <p>{plan.amount && `This deletes ${plan.amount} for good.`} {plan.effects}</p>
      {plan.range && <p>{stretch(plan.range.since, plan.range.until)}</p>}
      {device && device !== "all" && <p>On {device}.</p>}
    </>
  );
  if (await ask({ title, body, action: "Delete", danger: true })) report(await erase({ ...filter, asOf }));
}

/** Asks `title`, and then erases what `filter` matches. */
export function confirmErase(title: string, filter: Input<"erase">): Promise<void> {
  return act(async () => {
    const preview = await count(filter);
    if (isEmpty(preview.plan)) return "There is nothing to delete there.";
    await offerErase(title, filter, preview);
  });
}

/** Offers to stop recording an app or a site called `name`, and to erase its past too. */
export function confirmExclude(kind: "app" | "domain", value: string, name: string): Promise<void> {
  return act(async () => {
    const filter = kind === "app" ? { appId: value } : { domain: value };
    const { plan, asOf } = await count(filter);
    const covered = kind === "app" ? "it" : "it or any of its subdomains";
    const reply = await ask({
      title: `Never record ${name}?`,
      body: <p>From now on nothing from {covered} is kept, not even a title. You can lift this rule under Capture.</p>,
      action: "Never record",
      option: isEmpty(plan) ? undefined : (
        <span>
          Also delete its history{kind === "domain" && ", and that of its subdomains"}
          {plan.amount && `: ${plan.amount}`}. <b>Deleting cannot be undone.</b>
        </span>
      ),
    });
    if (!reply) return;
    await call("addRule", { kind, value });
    const done = `${name} is no longer recorded.`;
    if (!reply.option) return done;
    const erased = await erase({ ...filter, asOf });
    // Recording went on while the question was open, and the user has not yet been shown that part.
    const rest = await count(filter);
    report(erased, done);
    if (rest.plan.amount) await offerErase(`Also delete what was recorded of ${name} just now?`, filter, rest);
  });
}
