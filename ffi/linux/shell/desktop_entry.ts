/** Writing files by the Desktop Entry specification. */

import { dirname } from "node:path";
import { readText, replaceFile } from "../../../core/base/files.ts";
import { dataFolder } from "../../../core/base/home.ts";

const READABLE_BY_ALL = 0o644;
const ESCAPES: Record<string, string> = { "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** `value` as the value of a key. */
export function escaped(value: string): string {
  return value.replace(/[\\\n\r\t]/g, (character) => ESCAPES[character]!);
}

/** The value of a desktop entry's Exec key that runs exactly `argv`. */
export function execLine(argv: string[]): string {
  const quoted = (word: string): string => /^[\w./:=@+-]+$/.test(word) ? word : `"${word.replace(/["`$\\]/g, "\\$&")}"`;
  return escaped(argv.map(quoted).join(" ").replaceAll("%", "%%"));
}

/** Like `execLine`, for a command of daybook's. A data folder that was named in a shell is unknown to the desktop. */
export function ownExecLine(argv: string[]): string {
  return execLine(Deno.env.get("DAYBOOK_HOME") ? ["env", `DAYBOOK_HOME=${dataFolder()}`, ...argv] : argv);
}

/** Writes a file for the desktop to read. One that is already right is left alone, since desktops watch their folders. */
export function publish(path: string, content: string): void {
  if (readText(path) === content) return;
  Deno.mkdirSync(dirname(path), { recursive: true });
  replaceFile(path, content, READABLE_BY_ALL);
}

export function writeEntry(path: string, lines: string[]): void {
  publish(path, `${lines.join("\n")}\n`);
}
