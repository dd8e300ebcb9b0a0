import type { Command } from "commander";
import { UserError } from "../base/errors.ts";
import { listed } from "../base/wording.ts";
import type { Context } from "../context.ts";
import type { ListedStep, StepResult } from "../operations/setup/setup.ts";
import type { Limits } from "../operations/setup/steps.ts";
import { renderResults, renderSteps } from "../operations/text/setup.ts";
import { askLimits, limitsOf, type TypedLimits, withLimits } from "./agent_limits.ts";
import { canAsk, confirmOrStop, define, print, type Register, write } from "./command.ts";

const STEPS_HELP = `
Steps:
  accessibility, desktop, autostart and key
  hook, editor and agents, for each one that is found here
  hook:zsh, editor:code, agents:claude and the like, for just that one`;
const HOW_TO = "Nothing was changed. Run `daybook setup` on a terminal to be asked about each step, or name the steps.";
const AFTERWARDS = "`daybook setup --remove` undoes these steps. `daybook start --enable` starts recording.";

const operations = () => import("../operations/setup/setup.ts");

function report(command: Command, answer: { results: StepResult[] }): void {
  print(command, answer, renderResults);
  if (answer.results.some(({ outcome }) => outcome === "failed")) Deno.exitCode = 1;
}

/** The limits that the user chooses for the agent of this step. */
async function chooseLimits({ home }: Context, { id }: ListedStep, typed: TypedLimits): Promise<Limits> {
  const { grantOf } = await import("../agents/grants.ts");
  const held = grantOf(home, id.split(":")[1]!);
  const { lookBack = held.lookBack ?? null, apps } = limitsOf(await askLimits(typed, held));
  return { lookBack, apps };
}

/** Asks about each of the steps, and does it at once if the answer is yes. */
async function offerEach(context: Context, command: Command, steps: ListedStep[]): Promise<void> {
  const { applySetup } = await operations();
  for (const step of steps) {
    write("\n");
    if (!confirm(`${step.title}: ${step.changes} Go ahead?`)) continue;
    const limits = step.asks === "limits" ? await chooseLimits(context, step, command.opts()) : {};
    report(command, await applySetup(context, { steps: [step.id], ...limits }));
  }
}

async function offerAll(context: Context, command: Command): Promise<void> {
  const answer = await (await operations()).listSetup(context, {});
  const open = answer.steps.filter(({ suits, done, problem }) => suits && !done && !problem);
  print(command, answer, renderSteps);
  if (command.optsWithGlobals().json) return;
  if (open.length && !canAsk(command)) return write(`\n${HOW_TO}\n`);
  await offerEach(context, command, open);
  write(`\n${AFTERWARDS}\n`);
}

/** Naming a step is asking for it. One that opens history to an agent, or prints its key, is asked about all the same. */
async function doNamed(context: Context, command: Command, names: string[]): Promise<void> {
  const { applySetup, listSetup } = await operations();
  const { steps } = command.opts().yes ? { steps: [] } : await listSetup(context, { steps: names });
  const isNamed = ({ id }: ListedStep): boolean => names.some((name) => name.trim().toLowerCase() === id);
  const wanted = steps.filter((step) => step.suits || isNamed(step));
  const guarded = wanted.filter(({ asks }) => asks);
  if (!guarded.length) return report(command, await applySetup(context, { steps: names, ...limitsOf(command.opts()) }));
  if (canAsk(command)) return await offerEach(context, command, wanted);
  throw new UserError(`${listed(guarded.map(({ id }) => id))} must be agreed to. Nothing was changed; add --yes.`);
}

async function remove(context: Context, command: Command, names: string[]): Promise<void> {
  const { listSetup, removeSetup } = await operations();
  if (!names.length && canAsk(command)) {
    const going = (await listSetup(context, {})).steps.filter(({ removable }) => removable).map(({ id }) => id);
    if (going.length) confirmOrStop(command, `This undoes ${listed(going)}. Your history and its key stay.`);
  }
  report(command, await removeSetup(context, { steps: names }));
}

export const register: Register = (program, context) => {
  withLimits(define(program, "setup [steps...]", "offer what would help on this machine, or undo it", "setup hook"))
    .option("--remove", "undo the steps that are named, or all of them; history and its key stay")
    .option("-y, --yes", "do not ask; with no step named, do all but key, and agents only with --look-back")
    .addHelpText("after", STEPS_HELP)
    .action(async (names: string[], options: { remove?: true; yes?: true }, command: Command) => {
      if (options.remove) await remove(context, command, names);
      else if (names.length || options.yes) await doNamed(context, command, names);
      else await offerAll(context, command);
    });
};
