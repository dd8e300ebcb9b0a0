/** A plan to erase, in words. The command line, the viewer and the settings all say it with these. */

import type { EraseAnswer } from "../../history/answers.ts";
import { counted, listed } from "../../base/wording.ts";

/** Whether the plan changes nothing. */
export function isEmptyErase(plan: EraseAnswer): boolean {
  return !amountErased(plan) && !sideEffects(plan);
}

/** The counts that are not zero, each with its noun, as a list. */
export function amounts(counts: Record<string, number | undefined>): string {
  return listed(Object.entries(counts).flatMap(([noun, count]) => count ? [counted(count, noun)] : []));
}

/** What goes whole, as "3 events, 1 visit and 2 digests". It is empty if nothing does. */
export function amountErased({ events, visits, screenshots, digests }: EraseAnswer): string {
  return amounts({ event: events, visit: visits, screenshot: screenshots, digest: digests });
}

/** Sentences on all else that the plan does, or did. It is empty if there is nothing. */
export function sideEffects(plan: EraseAnswer, eventNoun = "event"): string {
  const will = (count: number | undefined, noun: string, future: string, past: string): string[] => {
    if (!count) return [];
    const verb = plan.erased ? past.replace(/^was\b/, count === 1 ? "was" : "were") : `will ${future}`;
    return [`${counted(count, noun)} ${verb}.`];
  };
  return [
    ...will(plan.shortenedVisits, "visit", "be shortened", "was shortened"),
    ...will(plan.splitVisits, "visit", "be split in two", "was split in two"),
    ...will(plan.retitledVisits, "visit", "lose a title or address", "lost a title or address"),
    ...will(
      plan.trimmedEvents,
      `other ${eventNoun}`,
      "lose a copy of the erased text",
      "lost a copy of the erased text",
    ),
    ...will(plan.trimmedDigests, "later digest", "lose the prior context", "lost the prior context"),
    ...will(plan.damagedCopies, "damaged database", "be deleted", "was deleted"),
    ...will(plan.rewrittenCopies, "damaged database", "be written again without it", "was written again without it"),
    ...plan.keptOutHours
      ? [`For ${plan.keptOutHours} hours, the erased text will not be recorded again from the same apps and sites.`]
      : [],
  ].join(" ");
}
