/** Going on when one block cannot be read. */

import type { BlockRow } from "./block.ts";
import { StoreError } from "../journal.ts";

/** The bytes of a block are not the ones that were written. */
export class DamagedBlock extends StoreError {
  constructor(readonly row: BlockRow, path: string) {
    const [since, until] = [row.since, row.until + 1].map((ms) => new Date(ms).toISOString());
    super(
      "damaged",
      `Part of ${path} is damaged, and the file has been left as it is. Restore a backup, or give that part up with: ` +
        `daybook clear --since ${since} --until ${until}`,
    );
  }
}

/** Runs `work` again each time it meets a damaged block, which it is then given to pass over. */
export function aroundDamage<T>(work: (damaged: Map<number, BlockRow>) => T): T {
  for (const damaged = new Map<number, BlockRow>();;) {
    try {
      return work(damaged);
    } catch (error) {
      if (!(error instanceof DamagedBlock) || damaged.has(error.row.id)) throw error;
      damaged.set(error.row.id, error.row);
    }
  }
}
