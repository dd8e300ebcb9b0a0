/** The kinds of files that an erase or a prune goes through. */

import type { Context } from "../../context.ts";
import {
  type Derived,
  type DerivedCounts,
  type Removed,
  type Sought,
  withoutZeros,
} from "../../history/erase/derived.ts";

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
): Promise<{ removed: Removed; counts: DerivedCounts }> {
  const counts: DerivedCounts = {};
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
