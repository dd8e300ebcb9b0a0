import { UserError } from "../../base/errors.ts";
import type { WindowInfo } from "../../model.ts";
import type { Answer } from "../answers.ts";

/** Aiming a little under the limit saves asking again for the sake of a few characters. */
const MARGIN = 0.97;
/** A lean answer is searched for among budgets up to this many times the limit. */
const LEAN_REACH = 3;

/** An answer and its printed form. */
export interface Printed<T> {
  answer: T;
  text: string;
}

/**
 * An answer whose printed form is at most `maxChars` long by `measure`. An operation fits its budget as compact JSON;
 * what is printed may be shorter or longer than that, so the budget is corrected and the operation asked again.
 */
export async function fitted<T extends object>(
  maxChars: number | undefined,
  ask: (maxChars: number | undefined) => Promise<T>,
  format: (answer: T) => string,
  measure = (text: string): number => text.length,
): Promise<Printed<T>> {
  const printed = (answer: T): Printed<T> => ({ answer, text: format(answer) });
  let page = printed(await ask(maxChars));
  if (maxChars === undefined) return page;
  const scaled = (size: number): number => Math.floor(size * MARGIN * maxChars / measure(page.text));
  const size = (): number => JSON.stringify(page.answer).length;
  if ("limited" in page.answer && page.answer.limited && scaled(size()) > maxChars) {
    const fuller = printed(await ask(scaled(size())));
    if (measure(fuller.text) <= maxChars) page = fuller;
  }
  // An answer over its own budget is as small as the operation can make it.
  for (let budget = maxChars; size() <= budget || measure(page.text) <= maxChars; page = printed(await ask(budget))) {
    if (measure(page.text) <= maxChars) return page;
    budget = Math.max(1, scaled(size()));
  }
  return await fullest(maxChars, measure, async (budget) => printed(lean(await ask(budget))));
}

/** The page of the highest budget that fits, by bisection. */
async function fullest<T>(
  maxChars: number,
  measure: (text: string) => number,
  pageOf: (budget: number) => Promise<Printed<T>>,
): Promise<Printed<T>> {
  let best = await pageOf(1);
  if (measure(best.text) > maxChars) {
    throw new UserError(`${maxChars} characters are too few: this answer needs at least ${measure(best.text)}.`);
  }
  for (let low = 1, high = LEAN_REACH * maxChars; low < MARGIN * high - 1;) {
    const middle = Math.ceil((low + high) / 2);
    const page = await pageOf(middle);
    if (measure(page.text) <= maxChars) {
      best = page;
      low = middle;
    } else high = middle;
  }
  return best;
}

/** `answer` with its gaps only counted, and without URLs and sightings, to leave some room for text. */
function lean<T extends object>(answer: T): T {
  const brief = (key: string, value: unknown): unknown =>
    key === "seen" ? undefined : key === "window" ? { title: (value as WindowInfo).title } : value;
  const { gaps = [], moreGaps = 0 } = answer as Partial<Answer>;
  const counted = gaps.length > 0 && { gaps: [], moreGaps: moreGaps + gaps.length };
  return { ...JSON.parse(JSON.stringify(answer, brief)), ...counted, limited: true };
}
