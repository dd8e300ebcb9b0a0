import { dirname, relative, sep } from "node:path";
import { type Zippable, zipSync } from "fflate";
import { filesUnder } from "../core/app/bundle.ts";

/** A zip file keeps a Unix mode in the upper half of an entry's attributes, if it says that it was made on Unix. */
const UNIX = 3;
const MODE_FACTOR = 0x10000;

/** Writes `folder`, under its own name and with its files' modes, to the zip file `path`. Returns `path`. */
export function zipFolder(folder: string, path: string): string {
  const entries: Zippable = {};
  for (const file of filesUnder(folder)) {
    const name = relative(dirname(folder), file).replaceAll(sep, "/");
    entries[name] = [Deno.readFileSync(file), { os: UNIX, attrs: Deno.statSync(file).mode! * MODE_FACTOR }];
  }
  Deno.writeFileSync(path, zipSync(entries));
  return path;
}
