import { join, resolve } from "node:path";
import { UserError } from "./errors.ts";

/** The environment variable that names the user's home directory. */
export const HOME_VARIABLE = Deno.build.os === "windows" ? "USERPROFILE" : "HOME";

/** The user's home directory. */
export function userHome(): string {
  const home = Deno.env.get(HOME_VARIABLE);
  if (!home) throw new UserError(`${HOME_VARIABLE} is not set. Set it, or name a data folder in DAYBOOK_HOME.`);
  return home;
}

function appDataFolder(): string {
  if (Deno.build.os === "darwin") return join(userHome(), "Library", "Application Support");
  if (Deno.build.os === "windows") return Deno.env.get("LOCALAPPDATA") || join(userHome(), "AppData", "Local");
  return Deno.env.get("XDG_DATA_HOME") || join(userHome(), ".local", "share");
}

/** Where history and settings are kept: DAYBOOK_HOME, or the platform's place for app data. */
export function dataFolder(): string {
  return resolve(Deno.env.get("DAYBOOK_HOME") || join(appDataFolder(), "daybook"));
}

/** The file that names the pipe for the shell hook and the editor's extension. It exists while recording is on. */
export const channelFile = (home: string): string => join(home, "channel");

let protect = (folder: string): void => {
  if (Deno.build.os !== "windows" && Deno.statSync(folder).mode! & 0o077) Deno.chmodSync(folder, 0o700);
};

/** From now on `makePrivateFolder` uses `means` and not file modes, for a system that has none. */
export function protectFoldersWith(means: (folder: string) => void): void {
  protect = means;
}

/** Creates `folder` if it is missing, and makes it the owner's alone. */
export function makePrivateFolder(folder: string): void {
  Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
  protect(folder);
}
