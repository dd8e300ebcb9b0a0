import type { RulesAnswer } from "../../core/operations/rules.ts";
import type { Rules } from "../../core/settings/schema.ts";
import { call } from "../api.ts";
import { act, offerUndo } from "../components/feedback.tsx";

const stored = ({ mode, siteMode, rules }: RulesAnswer): Rules => ({ mode, siteMode, list: rules });

/** Makes a change to the rules, says that it is `done`, and offers to undo it. */
export function changeRules(done: string, change: () => Promise<unknown>): Promise<void> {
  return act(async () => {
    const before = stored(await call("listRules", {}));
    await change();
    const after = stored(await call("listRules", {}));
    offerUndo(done, () => call("undoRules", { before, after }));
  });
}
