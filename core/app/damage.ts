import type { PastDamage, Recovered } from "../store/mod.ts";
import type { Problem } from "../model.ts";

const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? "" : "s"}`;

function describeLoss({ lostEvents, lostMore }: Recovered): string {
  if (!lostEvents) return lostMore ? "Some of it could not be read." : "Nothing is known to be lost.";
  return `${lostMore ? "At least " : ""}${count(lostEvents, "event")} could not be read.`;
}

/** What became of a damaged history, and what the user can still do. */
export function describeDamage({ kept, recovered }: PastDamage): Problem {
  if (!recovered) {
    return {
      cause: `The history was damaged, so a new one was begun. The old one is kept as ${kept}.`,
      remedy: "`daybook import` of that file, or of a backup, brings back what can be read.",
    };
  }
  const { events, visits } = recovered;
  const outcome = events + visits === 0 && recovered.lostMore
    ? "The history was damaged or cut short, and none of it could be read."
    : `The history was damaged. ${count(events, "event")} and ${count(visits, "visit")} were recovered. ${
      describeLoss(recovered)
    }`;
  return {
    cause: `${outcome} The damaged file is kept as ${kept}.`,
    remedy: "If you have a backup, `daybook import` of it brings back what is missing.",
  };
}
