/** The names and icons that the desktop's menus give to apps. */

import { basename, join } from "node:path";
import { dataFolders } from "../native/xdg.ts";

/** An app that was installed since is found after this long. */
const FRESH_MS = 600_000;

/** What `read` gives, or nothing for a folder or link that leads nowhere. */
function orNothing<Item>(read: () => Item[]): Item[] {
  try {
    return read();
  } catch {
    return [];
  }
}

const NAME = /^Name *= *(.+?)(?: Web Browser)?\s*$/m;

/**
 * The values of `key` by lower-case entry id, by program for the entries that start one with no options, and last by the
 * name in the menu.
 */
function readValues(key: RegExp): Map<string, string> {
  const folders = dataFolders().map((folder) => join(folder, "applications"));
  const paths = folders.flatMap((folder) =>
    orNothing(() => [...Deno.readDirSync(folder)].map(({ name }) => join(folder, name)))
  );
  const byId: [string, string][] = [];
  const byProgram: [string, string][] = [];
  const byName: [string, string][] = [];
  for (const path of paths.filter((path) => path.endsWith(".desktop"))) {
    const [entry = ""] = orNothing(() => Deno.readTextFileSync(path).split(/^\[Desktop Action/m));
    const value = entry.match(key)?.[1];
    const program = entry.match(/^Exec *= *(\S+)(?: %\w)?\s*$/m)?.[1];
    const name = entry.match(NAME)?.[1];
    if (!value) continue;
    byId.push([basename(path, ".desktop").toLowerCase(), value]);
    if (/^NoDisplay *= *true/m.test(entry)) continue;
    if (program) byProgram.push([basename(program).toLowerCase(), value]);
    if (name) byName.push([name.toLowerCase(), value]);
  }
  // A slice of a string keeps all of it alive, and a clone does not. The first of each key wins.
  return structuredClone(new Map([...byId, ...byProgram, ...byName].reverse()));
}

/** A function from a desktop id, program or name to the value of `key` in its entry. */
function lookUp(key: RegExp): (id: string) => string | undefined {
  let known = { values: new Map<string, string>(), until: 0 };
  return (id) => {
    if (!known.values.has(id.toLowerCase()) && performance.now() >= known.until) {
      known = { values: readValues(key), until: performance.now() + FRESH_MS };
    }
    return known.values.get(id.toLowerCase());
  };
}

/** The name of the app with this desktop id or program. */
export const entryName = lookUp(NAME);

/** The name or path of its icon. */
export const entryIcon = lookUp(/^Icon *= *(.+?)\s*$/m);
