/** Finding other programs without running them. */

import { delimiter, isAbsolute, join } from "node:path";

/** npm and editors put their commands on Windows as scripts. */
const ENDINGS = Deno.build.os === "windows" ? [".exe", ".cmd"] : [""];

function isFile(path: string): boolean {
  try {
    return Deno.statSync(path).isFile;
  } catch {
    // A folder in PATH may be missing, or closed to this user.
    return false;
  }
}

/** The path of the program, if it is on the PATH or in one of `moreFolders`. */
export function findProgram(name: string, moreFolders: string[] = []): string | undefined {
  const folders = [...Deno.env.get("PATH")?.split(delimiter) ?? [], ...moreFolders].filter(isAbsolute);
  return folders.flatMap((folder) => ENDINGS.map((ending) => join(folder, name + ending))).find(isFile);
}
