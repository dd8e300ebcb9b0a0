/**
 * The only door to the history. `openStore` gives a Store, whose `read` lends a Reader and whose `write` lends a writer.
 * The rest is what those take and give, and what works on a history's files while it is closed.
 */

export { openStore, type Store } from "./store.ts";
export type { Reader } from "./reader.ts";
export type { StoreWriter } from "./writer.ts";
export * from "./journal.ts";
export type { Block } from "./blocks/block.ts";
export { byTime, dayOf, type Entry, storableName } from "./blocks/entry.ts";
export type { Marks } from "./blocks/marks.ts";
export { packBlock, type PackedBlock } from "./blocks/pack.ts";
export { aroundDamage, type BlockRow } from "./blocks/row.ts";
export { SLIVER_MS } from "./visits/coverage.ts";
export type { VisitTime } from "./visits/readers.ts";
export { gapOf, visitOf, type VisitRow } from "./visits/stretches.ts";
export { holds, literal, markLines, needleOf, needOf, type Pattern } from "./index/pattern.ts";
export { LEVEL, LEVELS } from "./index/lexicon.ts";
export { LONGEST_PATTERN, Sieve } from "./index/sieve.ts";
export { otherNames } from "./index/lexicon_writer.ts";
export type { IndexedBlock } from "./index/lexicons.ts";
export type { ClockReading, Jump } from "./erasing/clock_reading.ts";
export { KEPT_OUT_MS } from "./erasing/erased_text.ts";
export type { PendingErase } from "./erasing/erases.ts";
export type { Removal } from "./erasing/removal.ts";
export { explain } from "./file/database.ts";
export { historyPath, removeAbandonedDraft } from "./file/history_file.ts";
export { damagedCopies, type DamagedCopy, removeCopy } from "./recovery/damaged_copies.ts";
export { type PastDamage, pastDamage, type Recovered, recoverHistory } from "./recovery/recovery.ts";
export { type FindKey, ForeignKey } from "./recovery/open_copy.ts";
export { kindOf } from "./file/cipher.ts";
export { opensHistory } from "./file/open_history.ts";
export type { Upgrading } from "./upgrade/mod.ts";
export { salvageCopy } from "./recovery/salvage.ts";

/** Searching by regular expression needs a parser, which is loaded only then. */
export const loadRegex = (): Promise<typeof import("./index/regex.ts")> => import("./index/regex.ts");
