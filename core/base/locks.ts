/** Locks between daybook's processes. */

import { ifExists } from "./files.ts";
import { makePrivateFolder } from "./home.ts";

/** Opens the file whose lock guards `path`, a file in the data folder. Closing it releases the lock. */
export function openLock(path: string): Deno.FsFile {
  // A search loads this module, and must not load node:path.
  makePrivateFolder(path.replace(/[^/\\]+$/, ""));
  return Deno.openSync(`${path}.lock`, { write: true, create: true, mode: 0o600 });
}

/** Runs `work` while no other process holds the lock on `path`. */
export function withLock<T>(path: string, work: () => T): T {
  using lock = openLock(path);
  lock.lockSync(true);
  return work();
}

/** Whether a process holds the lock on `path`. It creates nothing. */
export function isLocked(path: string): boolean {
  using lock = ifExists(() => Deno.openSync(`${path}.lock`));
  return lock !== undefined && !lock.tryLockSync(false);
}
