import type { Command } from "commander";
import { UserError } from "../base/errors.ts";
import type { EraseAnswer } from "../history/answers.ts";
import type { Run } from "../operations/devices/run.ts";
import { type InputOf, locate } from "../operations/devices/table.ts";
import { amountErased, isEmptyErase, sideEffects } from "../operations/text/erase.ts";
import { localStretch } from "../base/wording.ts";
import { confirmOrStop, define, print, type Register } from "./command.ts";
import { onOneDevice, runFor } from "./device_option.ts";
import { entryId, withRange } from "./history_options.ts";

/** `delete` and `clear`. */
export const register: Register = (program, context) => {
  withConsent(define(program, "delete", "erase one event or visit for good", "delete 812"))
    .argument("<id>", "as printed by query or timeline", entryId)
    .action((typed: number | string, options, command: Command) => {
      const { id, device } = locate(typed, options.device);
      command.setOptionValue("device", device);
      return eraseWithConsent(command, runFor(context, command), { id });
    });

  const clear = define(program, "clear", "erase history for good; settings and rules stay", "clear --since 10m");
  withConsent(
    withRange(clear, "the beginning")
      .option("--all", "everything")
      .option("--app <app>", "only this app, by id or name")
      .option("--domain <domain>", "only this site and its subdomains")
      .option("--title <text>", "only windows whose title holds this text")
      .option("--matching <text>", "only what holds this text"),
  ).action(async ({ since, until, all, app, domain, title, matching }, command: Command) => {
    const target = { since, until, all, app, domain, title, matching };
    if (Object.values(target).every((value) => value === undefined)) {
      throw new UserError("Say what to erase: --since 10m, --app, --domain, --title, --matching or --all.");
    }
    await eraseWithConsent(command, runFor(context, command), target);
  });
};

function withConsent(command: Command): Command {
  return onOneDevice(command).option("-y, --yes", "do not ask").option("--dry-run", "only say what would be erased");
}

/** Says what `target` covers, asks unless `command` has `--yes`, erases it and prints the result. */
async function eraseWithConsent(command: Command, run: Run, target: InputOf<"erase">): Promise<void> {
  const { yes, dryRun } = command.opts();
  if (yes && !dryRun) return print(command, await run("erase", target), done);
  const { plan, asOf } = await run("previewErase", target);
  if (dryRun) return print(command, plan, () => `This would erase ${describeErased(plan)}.`);
  confirmOrStop(command, `This erases ${describeErased(plan)}. It cannot be undone.`);
  print(command, await run("erase", { ...target, asOf }), done);
}

/** "3 events and 1 visit", when they were, and what else changes. It has no full stop at its end. */
export function describeErased(plan: EraseAnswer): string {
  const amount = amountErased(plan) || "0 events and 0 visits";
  const when = plan.range ? `, from ${localStretch(plan.range.since, plan.range.until)}` : "";
  return `${amount}${when}. ${sideEffects(plan)}`.replace(/\.\s*$/, "");
}

function done(answer: EraseAnswer): string {
  const outcome = isEmptyErase(answer) ? "No event or visit matched." : `Erased ${describeErased(answer)}.`;
  return answer.warning ? `${outcome}\n${answer.warning}` : outcome;
}
