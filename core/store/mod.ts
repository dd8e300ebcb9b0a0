/** The history database. Every process opens it through `openStore`. */

import type { Gap, HistoryEvent, Span, Visit } from "../model.ts";
import { type ConnectionOptions, type Database, explain } from "./file/database.ts";
import { readErasedMarks } from "./erasing/erased_text.ts";
import { historyBytes, historyPath, writeBackup } from "./file/history_file.ts";
import { iterateEvents, iterateGaps, iterateVisits } from "./iterate.ts";
import type { Erasures, Journal } from "./journal.ts";
import { OpenHistory } from "./file/open_history.ts";
import { ALL_TIME } from "./blocks/scan.ts";
import { createWriter, type StoreWriter } from "./writer.ts";

export type { StoreWriter } from "./writer.ts";

const ERASURES = `SELECT erasures AS count, erased_since AS since, erased_until AS until, erased_by_text AS byText,
  EXISTS (SELECT 1 FROM erases WHERE removed IS NULL) AS pending, live_visit AS liveVisit FROM state`;

export interface Store extends Journal {
  write<T>(work: (writer: StoreWriter) => T): T;
  /** Runs `work` on one consistent state of the database. */
  read<T>(work: (db: Database) => T): T;
  /** Runs `work` inside BEGIN IMMEDIATE, creating the database if there is none. */
  change<T>(work: (db: Database) => T): T;
  /** Runs `work` outside any transaction, as VACUUM and checkpoints need. */
  maintain<T>(work: (db: Database) => T): T;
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
  /** Writes a consistent copy to a new file, whatever else is writing. */
  backup(path: string): void;
  close(): void;
}

export interface StoreOptions extends ConnectionOptions {
  /** False leaves compressing to `prune`, which spares the recorder the pause and the memory. */
  sealing?: boolean;
}

/** The store in the data folder `home`. Nothing is created until the first write, and until then it reads as empty. */
export function openStore(home: string, { sealing = true, ...options }: StoreOptions = {}): Store {
  const path = historyPath(home);
  const connection = new OpenHistory(home, options);

  function use<T>(create: boolean, work: (db: Database) => T): T {
    try {
      return work(connection.open(create));
    } catch (error) {
      throw explain(error, path);
    }
  }

  const read: Store["read"] = (work) => use(false, (db) => db.transaction("DEFERRED", () => work(db)));
  const change: Store["change"] = (work) => use(true, (db) => db.transaction("IMMEDIATE", () => work(db)));

  return {
    read,
    change,
    close: () => connection.close(),
    maintain: (work) => use(false, work),
    write: (work) => change((db) => work(createWriter(db, sealing))),
    erasures() {
      const row = read((db) => db.get<Erasures>(ERASURES)!);
      return { ...row, byText: Boolean(row.byText), pending: Boolean(row.pending) };
    },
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
    checkFile: () => use(false, () => connection.check()),
    sizeBytes: () => historyBytes(home),
    lastEventAt: () => read((db) => db.value("SELECT max(until) FROM blocks")),
    backup: (target) => use(false, (db) => writeBackup(db, target)),
  };
}
