/** The copies that imports make of backups. They lie in the data folder, and any that a crash left are removed. */

import { join } from "node:path";
import { ifExists } from "../base/files.ts";
import { openLock } from "../base/locks.ts";
import { SCRATCH_PREFIX } from "../base/sqlite.ts";

const PREFIX = "import-copy-";

function removeAll(home: string, prefix: string): void {
  for (const name of namesIn(home, prefix)) ifExists(() => Deno.removeSync(join(home, name)));
}

function namesIn(home: string, prefix: string): string[] {
  const names = ifExists(() => Array.from(Deno.readDirSync(home), ({ name }) => name)) ?? [];
  return names.filter((name) => name.startsWith(prefix));
}

/** Each import that has a copy holds this lock, shared. */
const openCopyLock = (home: string): Deno.FsFile => openLock(join(home, "import-copy"));

/** A path for a copy of a database. `remove` takes it away with SQLite's files beside it, and so does `stack`. */
export function reserveCopy(home: string, stack: DisposableStack): { path: string; remove(): void } {
  stack.use(openCopyLock(home)).lockSync(false);
  const name = `${PREFIX}${crypto.randomUUID()}.db`;
  const remove = (): void => removeAll(home, name);
  stack.defer(remove);
  return { path: join(home, name), remove };
}

/** Removes what an import that was killed has left, unless another is reading a backup just now. */
export function removeStaleCopies(home: string): void {
  for (const name of namesIn(home, SCRATCH_PREFIX)) {
    try {
      if (Deno.build.os === "windows") Deno.removeSync(join(home, name));
    } catch {
      // An import still has the file open.
    }
  }
  if (!namesIn(home, PREFIX).length) return;
  using lock = openCopyLock(home);
  if (lock.tryLockSync(true)) removeAll(home, PREFIX);
}
