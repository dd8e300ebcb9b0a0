/** Firefox set never to remember history marks none of its windows, but its profile says so. */

import { basename, dirname, join } from "node:path";
import { readText } from "../../../core/files.ts";
import { ReadError } from "../../../core/observer.ts";
import { NEVER_REMEMBERS } from "../../../core/privacy/private_windows.ts";
import { openFilesOf } from "../native/process.ts";

const SETTING = new RegExp(
  String.raw`^\s*user_pref\(\s*["']${RegExp.escape(NEVER_REMEMBERS)}["']\s*,\s*(true|false)`,
  "gm",
);

/** The marks that the profile of the Firefox with this pid adds to each of its windows. */
export function profileMarks(pid: number): string[] {
  const lock = openFilesOf(pid).find((path) => basename(path) === ".parentlock");
  if (!lock) return [];
  try {
    // user.js overrides prefs.js, and in each the last line counts.
    const settings = ["prefs.js", "user.js"].map((name) => readText(join(dirname(lock), name)) ?? "").join("\n");
    return [...settings.matchAll(SETTING)].at(-1)?.[1] === "true" ? [NEVER_REMEMBERS] : [];
  } catch {
    throw new ReadError("the browser's profile cannot be read");
  }
}
