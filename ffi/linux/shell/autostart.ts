/** Starting at login, by the XDG Autostart specification. */

import { dirname, join } from "node:path";
import { ifExists, readText, replaceFile } from "../../../core/base/files.ts";
import { assetPath } from "../../../core/base/install.ts";
import { configFolder } from "../native/xdg.ts";

const READABLE_BY_ALL = 0o644;
/** How a desktop's settings turn an entry off. */
const TURNED_OFF = /^\s*(?:Hidden\s*=\s*true|X-GNOME-Autostart-enabled\s*=\s*false)\s*$/m;
const ESCAPES: Record<string, string> = { "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t" };

const entryPath = (): string => join(configFolder(), "autostart", "daybook.desktop");
const escaped = (value: string): string => value.replace(/[\\\n\r\t]/g, (character) => ESCAPES[character]!);

/** The value of a desktop entry's Exec key that runs exactly `argv`. */
export function execLine(argv: string[]): string {
  const quoted = (word: string): string => /^[\w./:=@+-]+$/.test(word) ? word : `"${word.replace(/["`$\\]/g, "\\$&")}"`;
  return escaped(argv.map(quoted).join(" ").replaceAll("%", "%%"));
}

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
    `Exec=${execLine(argv)}`,
  ];
  Deno.mkdirSync(dirname(entryPath()), { recursive: true });
  replaceFile(entryPath(), `${lines.join("\n")}\n`, READABLE_BY_ALL);
}
