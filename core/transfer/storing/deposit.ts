/** The second half of an import: sorted entries go into the store in short transactions. */

import { type BlockRow, dayOf, type PackedBlock, type Store, type StoreWriter } from "../../store/mod.ts";
import { sleep } from "../../base/sleep.ts";
import { DAY_MS } from "../../base/time/mod.ts";
import { batches } from "../batches.ts";
import type { ImportedMoment } from "../prepare.ts";
import { createRepeatTest, findStored } from "./duplicates.ts";
import { type Added, Merge } from "./merge.ts";
import type { Sorted } from "../spool.ts";
import type { Workshop } from "../workshop.ts";

/** After it has written for this long, an import leaves the write lock free. */
const HOLD_MS = 100;
/** A writer that SQLite makes wait tries again every 25 ms at first, so it finds the lock free. */
const YIELD_MS = 30;

export interface Deposited extends Added {
  /** Events that were there already. */
  duplicates: number;
}

export interface Depositing {
  workshop: Workshop;
  /** Called inside each transaction, before it writes. It throws to stop the import. */
  guard(): void;
  /** Called with the number of entries that are done. */
  onStored(count: number): void;
}

const charsOf = ({ entry }: Sorted): number => entry.kind === "moment" ? entry.event?.text?.length ?? 0 : 0;

/** Makes a function that runs `write` once other writers have had their turn. `write` is told when to stop. */
function turnTaker(): (write: (deadline: number) => void) => Promise<void> {
  let deadline = -Infinity;
  let released = -Infinity;
  return async (write) => {
    const rest = released + YIELD_MS - performance.now();
    if (rest > 0 && released >= deadline) await sleep(rest);
    if (rest <= 0 || released >= deadline) deadline = performance.now() + HOLD_MS;
    write(deadline);
    released = performance.now();
  };
}

/** Stores `sorted`. A recorder can write between the transactions, and each leaves the store whole. */
export async function deposit(store: Store, sorted: Iterable<Sorted>, options: Depositing): Promise<Deposited> {
  const { workshop } = options;
  const result = { events: 0, visits: 0, gaps: 0, overlapped: 0, duplicates: 0 };
  const isRepeat = createRepeatTest();
  const inTurn = turnTaker();
  const packing = new Set<number>();
  const packed: { row: BlockRow; block: PackedBlock }[] = [];
  let before: ImportedMoment | undefined;
  let stored = 0;

  function dropDuplicates(batch: Sorted[]): void {
    const events = batch.flatMap(({ entry }) =>
      entry.kind === "moment" && entry.event ? { ...entry.event, ...entry.place!, ts: entry.start, moment: entry } : []
    );
    const known = store.read((reader) => findStored(reader, events));
    for (const event of events) {
      if (!known.has(event) && !isRepeat(event)) continue;
      event.moment.event = undefined;
      result.duplicates++;
    }
  }

  /**
   * Stores entries from the front of `batch` and takes them off it: at least one, and more until `deadline`. It stops at
   * the end of a day too, so that few blocks are ever open.
   */
  function storeSome(batch: Sorted[], deadline: number): void {
    const dayEnd = dayOf(batch[0]!.entry.start) + DAY_MS;
    const goesOn = (next?: Sorted): boolean => !!next && next.entry.start < dayEnd && performance.now() < deadline;
    const taken = store.write((writer, reader) => {
      options.guard();
      sealPacked(writer);
      const merge = new Merge(reader, writer, result);
      let count = 0;
      do before = merge.add(batch[count++]!, before); while (goesOn(batch[count]));
      return count;
    }, { sealing: false });
    batch.splice(0, taken);
    options.onStored(stored += taken);
  }

  function sealPacked(writer: StoreWriter): void {
    for (const { row, block } of packed.splice(0)) {
      writer.seal(row, block);
      packing.delete(row.id);
    }
  }

  /** Packing takes long, so it is done without the write lock. What a kill leaves open, the hourly upkeep seals. */
  async function packFinished(ts: number): Promise<void> {
    for (;;) {
      const next = store.read((reader) => {
        const row = reader.finishedBlocks(ts).find(({ id }) => !packing.has(id));
        return row && { row, contents: reader.contentsOf(row) };
      });
      if (!next) return;
      const { row, contents } = next;
      packing.add(row.id);
      await workshop.add("packBlock", contents, (block) => packed.push({ row, block }));
    }
  }

  for (const batch of batches(sorted, charsOf)) {
    dropDuplicates(batch);
    while (batch.length) {
      const { start } = batch[0]!.entry;
      await inTurn((deadline) => storeSome(batch, deadline));
      await packFinished(start);
    }
  }
  await workshop.finish();
  if (packed.length) await inTurn(() => store.write(sealPacked));
  return result;
}
