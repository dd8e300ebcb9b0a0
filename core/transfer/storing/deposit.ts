/** The second half of an import: sorted entries go into the store in short transactions. */

import type { Store } from "../../store/mod.ts";
import { sleep } from "../../base/sleep.ts";
import type { ImportedMoment } from "../prepare.ts";
import { createDuplicateTest } from "./duplicates.ts";
import { type Added, Merge } from "./merge.ts";
import type { Sorted } from "../spool.ts";

/** A transaction ends once it has had the write lock this long. */
const HOLD_MS = 100;
/** A writer that SQLite makes wait tries again every 25 ms at first, so it finds the lock free. */
const YIELD_MS = 30;
/** How much is made ready while the lock is free. */
const READY = { entries: 5000, chars: 1_500_000 };

export interface Deposited extends Added {
  /** Events that were there already. */
  duplicates: number;
}

export interface Depositing {
  /** Called inside each transaction, before it writes. It throws to stop the import. */
  guard(): void;
  /** Called with the number of entries that are done. */
  onStored(count: number): void;
}

/** Stores `sorted`. A recorder can write between the transactions, and each leaves the store whole. */
export async function deposit(store: Store, sorted: Iterator<Sorted>, options: Depositing): Promise<Deposited> {
  const result = { events: 0, visits: 0, gaps: 0, overlapped: 0, duplicates: 0 };
  const isDuplicate = createDuplicateTest(store);
  const charsOf = ({ entry }: Sorted): number => entry.kind === "moment" ? entry.event?.text?.length ?? 0 : 0;
  const ready: Sorted[] = [];
  let before: ImportedMoment | undefined;

  function refill(): boolean {
    let chars = ready.reduce((sum, item) => sum + charsOf(item), 0);
    while (ready.length < READY.entries && chars < READY.chars) {
      const { done, value } = sorted.next();
      if (done) break;
      const { entry } = value;
      chars += charsOf(value);
      if (entry.kind === "moment" && entry.event && isDuplicate(entry.start, { ...entry.event, ...entry.place! })) {
        result.duplicates++;
        entry.event = undefined;
      }
      ready.push(value);
    }
    return ready.length > 0;
  }

  for (let stored = 0, released = -Infinity; refill(); released = performance.now()) {
    const rest = released + YIELD_MS - performance.now();
    if (rest > 0) await sleep(rest);
    const taken = store.write((writer, reader) => {
      options.guard();
      const merge = new Merge(reader, writer, result);
      const deadline = performance.now() + HOLD_MS;
      let count = 0;
      do before = merge.add(ready[count++]!, before); while (count < ready.length && performance.now() < deadline);
      return count;
    });
    ready.splice(0, taken);
    options.onStored(stored += taken);
  }
  return result;
}
