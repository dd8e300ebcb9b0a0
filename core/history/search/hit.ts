/** An event as an answer shows it. */

import type { Entry } from "../../store/mod.ts";
import type { Hit } from "../answers.ts";
import { withShortNames } from "../paging/mod.ts";
import type { ReadScope } from "../scope.ts";
import { wasSent } from "./sent.ts";

/** Under a budget, hits are kept short enough for this many to fit, but not shorter than LEAST_CHARS. */
const HITS_IN_BUDGET = 6;
const LEAST_CHARS = 300;

/** How much text each of `count` hits may show, which is `most` if there is room. */
export function charsPerHit(most: number, count: number, maxChars = Infinity): number {
  const share = Math.floor(maxChars / Math.min(count + 1, HITS_IN_BUDGET));
  return Math.min(most, Math.max(share, LEAST_CHARS));
}

/** An event that has been chosen for an answer. */
export interface Found {
  entry: Entry;
  /** What to show of its text, in about `chars` characters. */
  text(chars: number): string | undefined;
  seen?: { first: number; times: number };
}

interface Showing {
  /** About how much of the text to give. */
  chars?: number;
  /** The names are cut to that length too. */
  shortNames?: boolean;
  /** Looks up whether a visit has a screenshot. */
  mark?(scope: ReadScope, visit: number): Pick<Hit, "screenshot">;
}

export function hitOf(
  scope: ReadScope,
  { entry, text, seen }: Found,
  { chars = Infinity, shortNames, mark }: Showing,
): Hit {
  const shown = text(chars);
  const hit: Hit = Object.assign(entry.event(shown), mark?.(scope, entry.visit));
  if (!entry.hasText(shown)) hit.excerpt = true;
  if (seen && seen.times > 1) hit.seen = { first: new Date(seen.first).toISOString(), last: hit.ts, times: seen.times };
  if (entry.reason === "cleared") hit.sent = wasSent(scope, entry);
  // A line is a slice of its page, and would keep all of that in memory.
  return structuredClone(shortNames ? withShortNames(hit, chars) : hit);
}
