/** Finds the profile of a running Firefox. Windows lists no process's open files, so the likely ones are tried. */

import { basename, isAbsolute, join, resolve } from "node:path";
import { ifExists, readText } from "../../../core/base/files.ts";
import { ReadError } from "../../../core/ports/observer.ts";
import { profileMarks } from "../../shared/firefox_profile.ts";
import { commandLineOf, holdersOf } from "../native/process.ts";

/** Where Firefox and the browsers made from it keep their profiles, under the roaming application data. */
const BROWSERS = ["Mozilla/Firefox", "Mozilla/icecat", "librewolf", "Waterfox", "Floorp"];
/** A package from the Microsoft Store has roaming application data of its own. */
const STORE_PACKAGE = /firefox|librewolf|waterfox|floorp/i;
const PROFILE_OPTION = /\s"?(?:--?|\/)profile"?[\s=]+(?:"([^"]+)"|([^\s"]+))/i;

function foldersIn(folder: string): string[] {
  const entries = ifExists(() => [...Deno.readDirSync(folder)]) ?? [];
  return entries.filter(({ isFile }) => !isFile).map(({ name }) => join(folder, name));
}

/** The profile manager lists its profiles in a file, and those made from the browser's menu are only in the folder. */
function profilesIn(root: string): string[] {
  const listed = [...(readText(join(root, "profiles.ini")) ?? "").matchAll(/^Path=(.+)$/gm)];
  return [...listed.map(([, path]) => resolve(root, path!)), ...foldersIn(join(root, "Profiles"))];
}

function knownProfiles(): string[] {
  const roaming = Deno.env.get("APPDATA");
  const local = Deno.env.get("LOCALAPPDATA");
  try {
    const packages = local ? foldersIn(join(local, "Packages")) : [];
    const places = packages.filter((path) => STORE_PACKAGE.test(basename(path))).map((path) =>
      join(path, "LocalCache", "Roaming")
    );
    if (roaming) places.push(roaming);
    return [...new Set(places.flatMap((place) => BROWSERS.flatMap((browser) => profilesIn(join(place, browser)))))];
  } catch {
    throw new ReadError("the browser's profiles cannot be listed");
  }
}

function mayAddMarks(profile: string): boolean {
  try {
    return profileMarks(profile).length > 0;
  } catch {
    return true;
  }
}

/** The marks that the profile of the Firefox with this pid adds to each of its windows. */
export function firefoxMarks(pid: number): string[] {
  const option = PROFILE_OPTION.exec(commandLineOf(pid));
  const named = option?.[1] ?? option?.[2];
  if (named && isAbsolute(named)) return profileMarks(named);
  // Asking who holds a file is slow, so it is asked only of the profiles for which the answer matters.
  const inUse = (profile: string): boolean => holdersOf(join(profile, "parent.lock")).includes(pid);
  return profileMarks(knownProfiles().filter(mayAddMarks).find(inUse));
}
