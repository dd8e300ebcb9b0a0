/** Starting at login, by a shortcut in the Startup folder. The Run key would limit the command to 260 characters. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { ifExists } from "../../../core/base/files.ts";
import { fromWide, wide, wideBuffer } from "../native/abi.ts";
import { check, create, enterApartment } from "../native/com.ts";
import * as C from "../native/constants.ts";
import { CLASSES, IPersistFile, IShellLinkW } from "../native/interfaces.ts";
import { shell32 } from "../native/libraries.ts";
import { deleteRegistryValue, registryValue } from "../native/registry.ts";
import { commandLine } from "./command_line.ts";

const SHORTCUT = "daybook.lnk";
/** Where Task Manager and Settings note that the user has switched a shortcut off: its first byte is then odd. */
const APPROVALS = String.raw`Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\StartupFolder`;

function shortcutPath(): string {
  const folder = wideBuffer(C.MAX_PATH);
  check("SHGetFolderPathW", shell32().SHGetFolderPathW(0n, C.CSIDL_STARTUP | C.CSIDL_FLAG_CREATE, 0n, 0, folder));
  return join(fromWide(folder), SHORTCUT);
}

/** Whether the shortcut is there and has not been switched off. */
export function autostartEnabled(): boolean {
  const approval = registryValue(C.HKEY_CURRENT_USER, APPROVALS, SHORTCUT, C.RRF_RT_REG_BINARY)?.[0] ?? 0;
  return existsSync(shortcutPath()) && approval % 2 === 0;
}

/** Writes a shortcut that runs `argv`, or with null removes it. */
export function setAutostart(argv: string[] | null): void {
  deleteRegistryValue(C.HKEY_CURRENT_USER, APPROVALS, SHORTCUT);
  if (!argv) return ifExists(() => Deno.removeSync(shortcutPath()));
  using scope = new DisposableStack();
  enterApartment(scope, C.COINIT_APARTMENTTHREADED);
  const link = create(scope, CLASSES.CLSID_ShellLink, IShellLinkW);
  link.call("SetPath", wide(argv[0]!));
  link.call("SetArguments", wide(commandLine(argv.slice(1))));
  link.call("SetDescription", wide("Starts daybook at login"));
  // A console that begins minimised is hidden as soon as the app starts.
  link.call("SetShowCmd", C.SW_SHOWMINNOACTIVE);
  link.as(IPersistFile)!.call("Save", wide(shortcutPath()), 1);
}
