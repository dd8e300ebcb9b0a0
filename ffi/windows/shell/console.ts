/** Deno is a console program. This keeps its console, and those of its children, off the screen. */

import { Struct, systemPath, wide } from "../native/abi.ts";
import * as C from "../native/constants.ts";
import { kernel32, user32 } from "../native/libraries.ts";
import { PROCESS_INFORMATION, STARTUPINFOW } from "../native/structs.ts";

const ATTACH_TRIES = 200;
const ATTACH_PAUSE_MS = 15;

/** A process cannot make itself a console without a window, but it can join one that it made for another. */
function joinWindowlessConsole(): void {
  const kernel = kernel32();
  const startup = new Struct(STARTUPINFOW, { cb: STARTUPINFOW.size });
  const helper = new Struct(PROCESS_INFORMATION);
  const program = wide(systemPath("cmd.exe"));
  const line = wide("cmd /d /c pause");
  if (!kernel.CreateProcessW(program, line, 0n, 0n, 0, C.CREATE_NO_WINDOW, 0n, null, startup.bytes, helper.bytes)) {
    return;
  }
  const process = helper.handle("hProcess");
  for (let tries = 0; tries < ATTACH_TRIES && !kernel.AttachConsole(helper.number("dwProcessId")); tries++) {
    kernel.WaitForSingleObject(process, ATTACH_PAUSE_MS);
  }
  kernel.TerminateProcess(process, 0);
  kernel.CloseHandle(process);
  kernel.CloseHandle(helper.handle("hThread"));
}

/**
 * Hides a console that was opened minimised for this process alone, as a shortcut does. A process with no console gets
 * one without a window, since each of its children would otherwise open a window of its own. A terminal is left alone.
 */
export function hideConsole(): void {
  const sharing = kernel32().GetConsoleProcessList(new Uint32Array(1), 1);
  if (sharing === 0) return joinWindowlessConsole();
  const window = kernel32().GetConsoleWindow();
  if (sharing === 1 && user32().IsIconic(window)) user32().ShowWindow(window, C.SW_HIDE);
}
