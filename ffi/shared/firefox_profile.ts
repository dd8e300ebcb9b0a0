/**
 * Firefox set never to remember history marks none of its windows, but its profile says so. Each system finds the
 * profile of a process in its own way, by the lock file that Firefox holds open in it.
 */

import { basename, dirname, join } from "node:path";
import { readText } from "../../core/base/files.ts";
import { type FrontWindow, ReadError } from "../../core/ports/observer.ts";
import { familyOf } from "../../core/privacy/windows/browsers.ts";
import { appKeys } from "../../core/privacy/rules/names.ts";
import { NEVER_REMEMBERS } from "../../core/privacy/windows/private_windows.ts";

const SETTING = new RegExp(
  String.raw`^\s*user_pref\(\s*["']${RegExp.escape(NEVER_REMEMBERS)}["']\s*,\s*(true|false)`,
  "gm",
);

/** Whether the window's app is Firefox, or a browser made from it. */
export function hasFirefoxProfile(window: FrontWindow): boolean {
  return familyOf(appKeys(window)) === "firefox";
}

/** The profile of a Firefox on Linux or macOS that has these files open. */
export function profileAmong(openFiles: string[]): string | undefined {
  const lock = openFiles.find((path) => basename(path) === ".parentlock");
  return lock && dirname(lock);
}

/** The marks that the profile in this folder adds to each window of the Firefox that uses it. */
export function profileMarks(profile: string | undefined): string[] {
  if (!profile) return [];
  try {
    // user.js overrides prefs.js, and in each the last line counts.
    const settings = ["prefs.js", "user.js"].map((name) => readText(join(profile, name)) ?? "").join("\n");
    return [...settings.matchAll(SETTING)].at(-1)?.[1] === "true" ? [NEVER_REMEMBERS] : [];
  } catch {
    throw new ReadError("the browser's profile cannot be read");
  }
}
