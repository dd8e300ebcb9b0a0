/** What is made from history, and so has to go when the history does. */

import type { Context } from "../../context.ts";
import type { Span } from "../../model.ts";
import type { Options } from "../../settings/schema.ts";
import type { EraseAnswer } from "../answers.ts";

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

export type DerivedCounts = Pick<EraseAnswer, "screenshots" | "digests" | "trimmedDigests">;

/** One kind of files that are made from history. */
export interface Derived {
  /** `removed`, with the files added that hold what was `sought`. */
  widen?(context: Context, removed: Removed, sought: Sought): Removed | Promise<Removed>;
  /** How many files `forget` would take. */
  count?(context: Context, removed: Removed): Promise<DerivedCounts>;
  forget: Forget;
}

/** `counts` without those that are zero, which an answer leaves out. */
export function withoutZeros<Counted extends Record<string, number>>(counts: Counted): Partial<Counted> {
  return Object.fromEntries(Object.entries(counts).filter(([, count]) => count)) as Partial<Counted>;
}
