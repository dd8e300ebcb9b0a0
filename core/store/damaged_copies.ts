/** The damaged databases that were set aside, as an erase or a prune sees them. */

import { ifExists } from "../files.ts";
import { setAsideFiles } from "./history_file.ts";

export interface DamagedCopy {
  /** The database, whether or not that file is still there. */
  path: string;
  /** All its files. */
  paths: string[];
  /** When it was last written. Nothing in it is newer. */
  writtenAt: number;
  /** All that could be read of it was copied into the history, so nothing is lost with it. */
  salvaged: boolean;
}

/** The databases that were set aside in the data folder `home`. */
export function damagedCopies(home: string): DamagedCopy[] {
  const byDatabase = Map.groupBy(setAsideFiles(home), (path) => path.replace(/\.(db(-wal|-shm)?|json)$/, ".db"));
  return Array.from(byDatabase, ([path, paths]) => ({
    path,
    paths,
    writtenAt: Math.max(...paths.map((file) => ifExists(() => Deno.statSync(file).mtime?.getTime()) ?? -Infinity)),
    salvaged: paths.some((file) => file.endsWith(".json")),
  }));
}

/** Deletes the files of `copy`. The note that it was salvaged goes last. */
export function removeCopy({ paths }: DamagedCopy): void {
  for (const path of paths.toSorted()) ifExists(() => Deno.removeSync(path));
}
