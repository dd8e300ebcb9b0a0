import { ALL_TIME, type Gap, type HistoryEvent, type Span, type Visit } from "../model.ts";
import { sealFinished } from "./blocks/writer.ts";
import { readErasedMarks } from "./erasing/erased_text.ts";
import { readErasures, wipeErased } from "./erasing/erases.ts";
import { type Database, isDamage } from "./file/database.ts";
import { historyBytes, writeBackup } from "./file/history_file.ts";
import { type HistoryOptions, OpenHistory } from "./file/open_history.ts";
import { shrink } from "./file/space.ts";
import { iterateEvents, iterateGaps, iterateVisits } from "./iterate.ts";
import type { Journal } from "./journal.ts";
import { Reader } from "./reader.ts";
import { hasDamage } from "./recovery/recovery.ts";
import { createWriter, type StoreWriter } from "./writer.ts";
import { type DamagedCopy, rewriteCopy } from "./recovery/damaged_copies.ts";
import { takeInPlainFiles } from "./upgrade/plain_files.ts";

export interface Store extends Journal {
  /** Runs `work` on one consistent state of the history. */
  read<T>(work: (reader: Reader) => T): T;
  /** Runs `work` as the only writer, and creates the history if there is none. If it throws, nothing is written. */
  write<T>(work: (writer: StoreWriter, reader: Reader) => T, options?: Pick<StoreOptions, "sealing">): T;
  /** Oldest first, like the next two. None holds a transaction between items. */
  events(span?: Span): Generator<HistoryEvent>;
  /** Those that touch the span, uncut. */
  visits(span?: Span): Generator<Visit>;
  /** Those that are stored and touch the span, uncut. */
  gaps(span?: Span): Generator<Gap>;
  /** Throws a StoreError if the file has been cut short. It is cheap. */
  checkFile(): void;
  sizeBytes(): number;
  lastEventAt(): number | undefined;
  /** Writes a consistent copy to a new file, whatever else is writing. It has the same key, unless it is `plain`. */
  backup(path: string, options?: { plain?: boolean }): void;
  /** Whether any of the history cannot be read. It reads all of it. */
  isDamaged(): boolean;
  /** Compresses the blocks that the recorder has finished. */
  seal(): void;
  /** Gives free space back to the file system. */
  shrink(): void;
  /** Clears the files of the traces that erases have left. Throws a StoreError if it cannot yet. */
  wipeErased(): void;
  /** Replaces `copy` with a sound database that holds all that can be read of it, as `change` leaves that. */
  rewriteCopy(copy: DamagedCopy, change: (writer: StoreWriter, reader: Reader) => void): void;
  /** Encrypts what an older daybook has left in plain files, or one that still runs has added to them. */
  takeInPlainFiles(): void;
  close(): void;
}

export interface StoreOptions extends HistoryOptions {
  /** False leaves compressing to `prune`, which spares the recorder the pause and the memory. */
  sealing?: boolean;
}

/** The store in the data folder `home`. Nothing is created until the first write, and until then it reads as empty. */
export function openStore(home: string, options: StoreOptions): Store {
  return storeOn(new OpenHistory(home, options), options);
}

/** The store that works through `file`. */
export function storeOn(file: OpenHistory, { sealing = true }: Pick<StoreOptions, "sealing"> = {}): Store {
  const { home, options: { keys } } = file;
  const read = <T>(work: (db: Database) => T): T => file.use((db) => db.transaction("DEFERRED", () => work(db)));
  const write = <T>(work: (db: Database) => T, create = true): T =>
    file.use((db) => db.transaction("IMMEDIATE", () => work(db)), { create });
  return {
    read: (work) => read((db) => work(new Reader(db))),
    write: (work, options) => write((db) => work(createWriter(db, options?.sealing ?? sealing), new Reader(db))),
    erasures: (files) => read((db) => readErasures(db, files)),
    erasedMarks: (now, known) => read((db) => readErasedMarks(db, now, known)),
    coveredUntil: (now) =>
      read((db) =>
        db.value(
          `SELECT max(until) FROM (SELECT max(until) AS until FROM visits WHERE until <= ?1
           UNION ALL SELECT max(until) FROM gaps WHERE until <= ?1)`,
          now,
        )
      ),
    events: (span = ALL_TIME) => iterateEvents(read, span),
    visits: (span = ALL_TIME) => iterateVisits(read, span),
    gaps: (span = ALL_TIME) => iterateGaps(read, span),
    checkFile: () => file.check(),
    sizeBytes: () => historyBytes(home),
    lastEventAt: () => read((db) => new Reader(db).lastEventAt()),
    backup: (target, { plain = false } = {}) => file.use((db) => writeBackup(db, target, plain), { create: true }),
    isDamaged(): boolean {
      try {
        return file.use(hasDamage);
      } catch (error) {
        if (isDamage(error)) return true;
        throw error;
      }
    },
    rewriteCopy: (copy, change) => file.use((db) => rewriteCopy(home, copy, db.key!, keys, change), { create: true }),
    takeInPlainFiles: () => file.use((db) => db.key && takeInPlainFiles(home, db, keys)),
    seal: () => write(sealFinished, false),
    shrink: () => file.use(shrink),
    wipeErased: () => file.use(wipeErased),
    close: () => file.close(),
  };
}
