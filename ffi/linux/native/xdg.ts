/** The folders of the XDG Base Directory specification. */

import { join } from "node:path";
import { userHome } from "../../../core/base/home.ts";

export function configFolder(): string {
  return Deno.env.get("XDG_CONFIG_HOME") || join(userHome(), ".config");
}

/** The most important first. */
export function dataFolders(): string[] {
  const own = Deno.env.get("XDG_DATA_HOME") || join(Deno.env.get("HOME") ?? "/", ".local", "share");
  return [own, ...(Deno.env.get("XDG_DATA_DIRS") || "/usr/local/share:/usr/share").split(":")];
}
