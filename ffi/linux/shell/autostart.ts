/** Starting at login, by the XDG Autostart specification. */

import { join } from "node:path";
import { ifExists, readText } from "../../../core/base/files.ts";
import { assetPath } from "../../../core/base/install.ts";
import { configFolder } from "../native/xdg.ts";
import { escaped, ownExecLine, writeEntry } from "./desktop_entry.ts";

/** How a desktop's settings turn an entry off. */
const TURNED_OFF = /^\s*(?:Hidden\s*=\s*true|X-GNOME-Autostart-enabled\s*=\s*false)\s*$/m;

const entryPath = (): string => join(configFolder(), "autostart", "daybook.desktop");

export function autostartEnabled(): boolean {
  const entry = readText(entryPath());
  return entry !== undefined && !TURNED_OFF.test(entry);
}

/** Runs `argv` at login, or stops doing so when it is null. */
export function setAutostart(argv: string[] | null): void {
  if (!argv) {
    ifExists(() => Deno.removeSync(entryPath()));
    return;
  }
  const lines = [
    "[Desktop Entry]",
    "Type=Application",
    "Name=daybook",
    "Comment=Keep a private record of what you did",
    `Icon=${escaped(assetPath("icons/daybook.png"))}`,
    `Exec=${ownExecLine(argv)}`,
  ];
  writeEntry(entryPath(), lines);
}
