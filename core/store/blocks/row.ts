/** What is known of a block without reading it, and how to go on when it cannot be read. */

import { StoreError } from "../journal.ts";
import { damagedFile } from "../file/database.ts";

/** A row of the table `blocks`. Its ranges include both ends. */
export interface BlockRow {
  id: number;
  since: number;
  until: number;
  first_id: number;
  last_id: number;
  first_visit: number;
  last_visit: number;
  events: number;
  bytes: number;
  /** Null while the block is open. */
  shards: number | null;
}

/** The bytes of a block are not the ones that were written. */
export class DamagedBlock extends StoreError {
  constructor(readonly row: BlockRow, path: string) {
    super("damaged", `Part of ${damagedFile(path).message}`);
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
