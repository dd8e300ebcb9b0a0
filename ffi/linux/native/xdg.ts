/** The folders of the XDG Base Directory specification. */

import { join } from "node:path";
import { userHome } from "../../../core/base/home.ts";

export function configFolder(): string {
  return Deno.env.get("XDG_CONFIG_HOME") || join(userHome(), ".config");
}

export function userDataFolder(): string {
  return Deno.env.get("XDG_DATA_HOME") || join(Deno.env.get("HOME") ?? "/", ".local", "share");
}

/** The folder that only this user can enter, and that is emptied when the session ends. */
export function runtimeFolder(): string {
  return Deno.env.get("XDG_RUNTIME_DIR") || `/run/user/${Deno.uid()}`;
}

/** The most important first. */
export function dataFolders(): string[] {
  return [userDataFolder(), ...(Deno.env.get("XDG_DATA_DIRS") || "/usr/local/share:/usr/share").split(":")];
}
