/** The first run: listing what would help on this machine, doing it, and undoing it. */

import * as z from "zod";
import { messageOf, UserError } from "../../base/errors.ts";
import { listed } from "../../base/wording.ts";
import type { Context } from "../../context.ts";
import { limitsInput } from "../agents.ts";
import { operation } from "../operation.ts";
import { allSteps, type Limits, type Step, type StepState } from "./steps.ts";

export interface ListedStep extends Pick<Step, "id" | "title" | "why" | "changes" | "asks">, StepState {
  /** Why it cannot be told how the step stands. */
  problem?: string;
}

export interface StepResult extends Pick<Step, "id" | "title"> {
  /** A step is "waiting" if the user has still to do their part, and "left" if it stays done though asked to go. */
  outcome: "done" | "waiting" | "removed" | "left" | "unchanged" | "failed";
  message?: string;
  /** The recovery key, if that step was named. */
  key?: string;
}

type Change = Omit<StepResult, "id" | "title">;
type Found = { step: Step; state: ListedStep; named: boolean };

/** Each is a step's id, or what comes before its colon. None stands for every step. */
const names = z.array(z.string().trim().toLowerCase()).default([]);

const groupOf = ({ id }: Step): string => id.split(":")[0]!;

/** One step that cannot be looked at must not hide the others. */
async function look(step: Step): Promise<ListedStep> {
  const { id, title, why, changes, asks } = step;
  try {
    return { id, title, why, changes, asks, ...await step.look() };
  } catch (error) {
    return { id, title, why, changes, asks, suits: true, done: false, removable: false, problem: messageOf(error) };
  }
}

/** The steps that `wanted` stands for, as they stand. A step is `named` if it was asked for by its whole id. */
async function find(context: Context, wanted: string[]): Promise<Found[]> {
  const steps = await allSteps(context);
  const answersTo = (step: Step, name: string): boolean => name === step.id || name === groupOf(step);
  const unknown = wanted.find((name) => !steps.some((step) => answersTo(step, name)));
  if (unknown !== undefined) {
    const family = steps.filter((step) => unknown.startsWith(`${groupOf(step)}:`)).map(({ id }) => id);
    const known = family.length ? family : [...new Set(steps.map(groupOf))];
    throw new UserError(`There is no step "${unknown}", so nothing was changed. There are ${listed(known)}.`);
  }
  const chosen = steps.filter((step) => !wanted.length || wanted.some((name) => answersTo(step, name)));
  return await Promise.all(
    chosen.map(async (step) => ({ step, state: await look(step), named: wanted.includes(step.id) })),
  );
}

/** Makes the change to each step in turn, and goes on past one that fails. */
async function changeEach(found: Found[], change: (one: Found) => Promise<Change>): Promise<{ results: StepResult[] }> {
  const results: StepResult[] = [];
  for (const one of found) {
    const result = await change(one).catch((error): Change => ({ outcome: "failed", message: messageOf(error) }));
    results.push({ id: one.step.id, title: one.step.title, ...result });
  }
  return { results };
}

async function apply({ step, state }: Found, limits: Limits): Promise<Change> {
  // The key can be shown again, and an agent's limits can be changed.
  const repeats = step.asks === "reveal" || step.asks === "limits" && limits.lookBack !== undefined;
  if (state.done && !repeats) return { outcome: "unchanged", message: state.note };
  const said = await step.apply(limits);
  return { outcome: (await step.look()).done ? "done" : "waiting", ...said };
}

async function undo({ step, state }: Found): Promise<Change> {
  if (!step.undo) return { outcome: "left", message: "The history and its key are never removed here." };
  if (!state.removable && !state.problem) {
    return state.done ? { outcome: "left", message: state.note } : { outcome: "unchanged" };
  }
  const reason = await step.undo();
  const { done, note } = await step.look();
  return done ? { outcome: "left", message: reason ?? note } : { outcome: "removed" };
}

/** Each step, and how it stands on this machine. It changes nothing. */
export const listSetup = operation(z.strictObject({ steps: names }), async (context, { steps }) => ({
  steps: (await find(context, steps)).map(({ state }) => state),
}));

/**
 * Does the steps that are named, and those of a named group that suit this machine. With no names it does all that
 * suit, but it shows the key only if that is named, and connects no agent unless it is told how far back it may read.
 */
export const applySetup = operation(
  limitsInput.extend({ steps: names }),
  async (context, { steps, ...limits }) => {
    const found = await find(context, steps);
    const isAsked = ({ asks }: Step): boolean =>
      steps.length > 0 || !asks || asks === "limits" && limits.lookBack !== undefined;
    const wanted = found.filter(({ step, state, named }) => named || state.suits && isAsked(step));
    const absent = steps.find((name) => !wanted.some(({ step }) => name === step.id || name === groupOf(step)));
    if (absent) {
      const ids = found.filter(({ step }) => groupOf(step) === absent).map(({ step }) => step.id);
      throw new UserError(`Nothing was found here for "${absent}". To set one up anyway, name it: ${ids.join(", ")}.`);
    }
    return await changeEach(wanted, (one) => apply(one, limits));
  },
);

/** Undoes the steps, or every step. It takes away only what daybook added, and never history or its key. */
export const removeSetup = operation(z.strictObject({ steps: names }), async (context, { steps }) => {
  const found = await find(context, steps);
  const wanted = found.filter(({ step, state, named }) =>
    named || step.undo && (state.done || state.removable || state.problem)
  );
  return await changeEach(wanted, undo);
});
