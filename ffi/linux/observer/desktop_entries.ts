/** The names that the desktop's menus give to apps. */

import { basename, join } from "node:path";
import { dataFolders } from "../native/xdg.ts";

/** An app that was installed since is found after this long. */
const FRESH_MS = 600_000;

let known = { names: new Map<string, string>(), until: 0 };

/** What `read` gives, or nothing for a folder or link that leads nowhere. */
function orNothing<Item>(read: () => Item[]): Item[] {
  try {
    return read();
  } catch {
    return [];
  }
}

/** Names by lower-case entry id, and by program for the entries that start one with no options. */
function readNames(): Map<string, string> {
  const folders = dataFolders().map((folder) => join(folder, "applications"));
  const paths = folders.flatMap((folder) =>
    orNothing(() => [...Deno.readDirSync(folder)].map(({ name }) => join(folder, name)))
  );
  const byId: [string, string][] = [];
  const byProgram: [string, string][] = [];
  for (const path of paths.filter((path) => path.endsWith(".desktop"))) {
    const [entry = ""] = orNothing(() => Deno.readTextFileSync(path).split(/^\[Desktop Action/m));
    const name = entry.match(/^Name *= *(.+?)(?: Web Browser)?\s*$/m)?.[1];
    const program = entry.match(/^Exec *= *(\S+)(?: %\w)?\s*$/m)?.[1];
    if (name) byId.push([basename(path, ".desktop").toLowerCase(), name]);
    if (name && program && !/^NoDisplay *= *true/m.test(entry)) byProgram.push([basename(program).toLowerCase(), name]);
  }
  // A slice of a string keeps all of it alive, and a clone does not. The first of each key wins.
  return structuredClone(new Map([...byId, ...byProgram].reverse()));
}

/** The name of the app with this desktop id or program. */
export function entryName(id: string): string | undefined {
  const key = id.toLowerCase();
  if (!known.names.has(key) && performance.now() >= known.until) {
    known = { names: readNames(), until: performance.now() + FRESH_MS };
  }
  return known.names.get(key);
}
