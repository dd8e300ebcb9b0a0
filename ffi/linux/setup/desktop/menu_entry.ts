/** The entry in the desktop's menu. Wayland also takes a window's icon from it, and KDE the shortcut. */

import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readText } from "../../../../core/base/files.ts";
import { assetPath, selfCommand } from "../../../../core/base/install.ts";
import { dataFolders, userDataFolder } from "../../native/xdg.ts";
import { escaped, execLine, ownExecLine, writeEntry } from "../../shell/desktop_entry.ts";
import type { Part } from "./part.ts";

/** An entry without this is a package's or the user's own, and is left alone. */
const MARK = "# Written by `daybook desktop install`. Remove this line to keep your changes.";

const entryIn = (folder: string): string => join(folder, "applications", "daybook.desktop");
const isOurs = (): boolean => readText(entryIn(userDataFolder()))?.includes(MARK) ?? false;
const installed = (): boolean => dataFolders().map(entryIn).some(existsSync);

/** The desktop's PATH need not be the shell's, so the entry names this copy in full. */
function write(): void {
  if (installed() && !isOurs()) return;
  // One start with another DAYBOOK_HOME must not turn the entry to that folder.
  if (readText(entryIn(userDataFolder()))?.includes(execLine(selfCommand("cli")))) return;
  const command = ownExecLine(selfCommand("cli"));
  const entry = Deno.readTextFileSync(assetPath("daybook.desktop"))
    .replace(/(?<=^Exec=)daybook/gm, () => command)
    .replace(/(?<=^Icon=).*/m, () => escaped(assetPath("icons/daybook.png")));
  writeEntry(entryIn(userDataFolder()), [MARK, entry.trimEnd()]);
}

export const menuEntry: Part = {
  what: "a menu entry with daybook's icon",
  seesWindows: false,
  installed,
  removable: isOurs,
  write,
  remove() {
    if (isOurs()) rmSync(entryIn(userDataFolder()));
  },
};
