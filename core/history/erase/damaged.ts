/**
 * An erase reaches the damaged databases that were set aside. Such a file cannot be edited. One that has been salvaged
 * into the history is deleted; any other is written again from what can be read of it, less what the erase takes.
 */

import { messageOf } from "../../base/errors.ts";
import { damagedCopies, type DamagedCopy, removeCopy, type Store } from "../../store/mod.ts";
import type { EraseAnswer } from "../answers.ts";
import { planErase } from "./plan.ts";
import type { EraseRequest } from "./request.ts";
import { withoutZeros } from "./derived.ts";

function planCopies(home: string, { span, all }: EraseRequest): { deleted: DamagedCopy[]; rewritten: DamagedCopy[] } {
  const reached = damagedCopies(home).filter(({ writtenAt }) => writtenAt >= span.since);
  return {
    deleted: reached.filter(({ salvaged }) => salvaged || all),
    rewritten: reached.filter(({ salvaged }) => !salvaged && !all),
  };
}

/** How many damaged databases `request` would delete, and write again. */
export function countCopies(
  home: string,
  request: EraseRequest,
): Pick<EraseAnswer, "damagedCopies" | "rewrittenCopies"> {
  const { deleted, rewritten } = planCopies(home, request);
  return withoutZeros({ damagedCopies: deleted.length, rewrittenCopies: rewritten.length });
}

/** Takes what `request` covers out of the damaged databases. Returns a warning if that fails for any. */
export function eraseInCopies(home: string, store: Store, request: EraseRequest): string | undefined {
  const { deleted, rewritten } = planCopies(home, request);
  // Ids mean nothing in another database, so the time of the visit stands for an id.
  const there = { ...request, id: undefined, lastId: Infinity };
  const faults: string[] = [];
  for (const copy of [...deleted, ...rewritten]) {
    try {
      if (deleted.includes(copy)) removeCopy(copy);
      else store.rewriteCopy(copy, (writer, reader) => planErase(reader, there).apply(writer));
    } catch (error) {
      faults.push(`${copy.path} could not be changed, and may still hold it: ${messageOf(error)}`);
    }
  }
  return faults.length ? [...faults, "Put that right and erase again."].join("\n") : undefined;
}
