/** What is made from history, and so has to go when the history does. */

import type { Context } from "../../context.ts";
import type { Span } from "../../model.ts";
import type { Options } from "../../settings/schema.ts";
import type { EraseAnswer } from "../../history/answers.ts";

/** What an erase or a prune takes. It holds no captured text, so it may be kept until the erase is finished. */
export interface Removed {
  cause: "erase" | "retention";
  /** The times concerned, oldest first and not overlapping. Whatever was made from any part of them must go. */
  spans: Span[];
  /** The visits that are removed or cut, that lose events or text, or whose pictures show what the user named. */
  visits: number[];
  /** The digest files, by their paths in the data folder, that hold what the user named. */
  digests?: string[];
  /** For retention: the limits of screenshots. */
  limits?: Options["screenshots"];
}

/** What the user named for an erase. */
export interface Sought {
  span: Span;
  /** The text, title, domain and app, as far as they were given. */
  terms: string[];
  /** The text that is to go wherever it matches. */
  matching?: string;
}

/** Removes what was made from `removed`, leaving it in no file. After a crash it is called again. */
export type Forget = (context: Context, removed: Removed) => void | Promise<void>;

type Counts = Pick<EraseAnswer, "screenshots" | "digests" | "trimmedDigests">;

/** One kind of files that are made from history. */
export interface Derived {
  /** `removed`, with the files added that hold what was `sought`. */
  widen?(context: Context, removed: Removed, sought: Sought): Removed | Promise<Removed>;
  /** How many files `forget` would take. */
  count?(context: Context, removed: Removed): Promise<Counts>;
  forget: Forget;
}

/** Each kind, by its name. */
export const DERIVED: Record<string, () => Promise<Derived>> = {
  "agents' log": () => import("../../agents/audit.ts"),
  "digests": () => import("../../digests/forget.ts"),
  "screenshots": () => import("../../screenshots/removal.ts"),
};

/** Completes a plan with the files that go too. It changes nothing. */
export async function planDerived(
  context: Context,
  removed: Removed,
  sought?: Sought,
): Promise<{ removed: Removed; counts: Counts }> {
  const counts: Counts = {};
  for (const load of Object.values(DERIVED)) {
    const { widen, count } = await load();
    try {
      if (sought && widen) removed = await widen(context, removed, sought);
      Object.assign(counts, await count?.(context, removed));
    } catch {
      // A folder that cannot be read must not keep the rest from going. Its `forget` meets the fault and reports it.
    }
  }
  return { removed, counts: withoutZeros(counts) };
}

/** `counts` without those that are zero, which an answer leaves out. */
export function withoutZeros<Counted extends Record<string, number>>(counts: Counted): Partial<Counted> {
  return Object.fromEntries(Object.entries(counts).filter(([, count]) => count)) as Partial<Counted>;
}
