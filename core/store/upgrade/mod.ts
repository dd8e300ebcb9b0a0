/**
 * From a plain history to an encrypted one. All of it is copied into a draft, which then takes its place in one step. So
 * a process that is killed at any moment leaves the old history whole, or the new one.
 */

import { join } from "node:path";
import { UserError } from "../../base/errors.ts";
import { ifExists } from "../../base/files.ts";
import { isLocked } from "../../base/locks.ts";
import { sleepSync } from "../../base/sleep.ts";
import type { HistoryKeys } from "../../keys/mod.ts";
import { headOf, kindOf } from "../file/cipher.ts";
import { damagedFile, Database } from "../file/database.ts";
import { historyBytes, HistoryDraft, historyPath } from "../file/history_file.ts";
import { PAGE_BYTES } from "../file/schema.ts";
import { StoreError } from "../journal.ts";
import { rebuild } from "../recovery/rebuild.ts";

/** The new file is at most this many times as large as the old. */
const GROWTH = 1.4;
const SPARE_BYTES = 2e6;
/** An app of this version that has just started begins the upgrade within this time. */
const APP_START_MS = 3000;
const LOOK_MS = 50;

export interface Upgrading {
  /** This process is the app's recorder. */
  isRecorder?: boolean;
  /** Called often during an upgrade, with the share that is done, or with none while another process does it. At the end it is given 1. */
  onUpgrade?(share?: number): void;
}

const isPlain = (home: string): boolean => kindOf(headOf(historyPath(home))) === "plain";

/** A recorder of 0.1.0 would take the encrypted file for a damaged one, and begin a new, plain history. */
function refuseOldRecorder(home: string): void {
  const deadline = performance.now() + APP_START_MS;
  while (isLocked(join(home, "recorder")) && !isLocked(historyPath(home)) && isPlain(home)) {
    if (performance.now() > deadline) {
      throw new UserError(
        "The history is not yet encrypted, and an older daybook is still recording into it. " +
          "Run `daybook stop` and then `daybook start`. Nothing is lost.",
      );
    }
    sleepSync(LOOK_MS);
  }
}

function checkRoom(home: string): void {
  const { bavail, bsize } = globalThis.process.getBuiltinModule("node:fs").statfsSync(home);
  const needed = historyBytes(home) * GROWTH + SPARE_BYTES;
  if (bavail * bsize >= needed) return;
  const megabytes = Math.ceil(needed / 1e6);
  throw new StoreError("full", `Encrypting the history needs ${megabytes} MB for a while: the disk is full (${home}).`);
}

function copyInto(draft: HistoryDraft, path: string, key: Uint8Array, { onUpgrade }: Upgrading): void {
  if (Deno.statSync(path).size % PAGE_BYTES !== 0) throw damagedFile(path);
  using old = new Database(path, { mode: "salvage" });
  // The log is deleted before the draft takes the file's place, so all that it holds must be in the file.
  old.get("PRAGMA wal_checkpoint(TRUNCATE)");
  old.transaction("IMMEDIATE", () => {
    if (ifExists(() => Deno.statSync(`${path}-wal`).size)) throw new Error("database is locked");
    const events = old.value("SELECT total(events) FROM blocks") || 1;
    const copy = (db: Database) =>
      db.transaction("IMMEDIATE", () => rebuild(old, db, (done) => onUpgrade?.(done / events)));
    const { lostEvents, lostMore } = draft.build(key, copy);
    // A recovery does the same copying, but also keeps the old file and tells the user what was lost.
    if (lostEvents || lostMore) throw damagedFile(path);
  });
}

/** Encrypts the plain history in `home`, unless another process does so first. */
export function upgrade(home: string, keys: HistoryKeys, upgrading: Upgrading): void {
  if (!upgrading.isRecorder) refuseOldRecorder(home);
  using draft = new HistoryDraft(home, upgrading.onUpgrade);
  using stack = new DisposableStack();
  stack.defer(() => upgrading.onUpgrade?.(1));
  if (!isPlain(home)) return;
  checkRoom(home);
  copyInto(draft, historyPath(home), keys.create(), upgrading);
  try {
    draft.putInPlace();
  } catch (error) {
    if (Deno.build.os !== "windows") throw error;
    // Windows does not replace a file that another process has open.
    throw new StoreError(
      "busy",
      "The history cannot be encrypted while an older daybook has it open. Restart your AI agents.",
    );
  }
}
