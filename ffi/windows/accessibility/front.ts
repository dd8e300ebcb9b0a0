/** Which windows there are, and whose they are. */

import { type FrontWindow, ReadError, type RunningApp, type WindowKey } from "../../../core/ports/observer.ts";
import { fn, type Handle, library } from "../native/abi.ts";
import * as C from "../native/constants.ts";
import { user32 } from "../native/libraries.ts";
import { type Executable, programOf } from "../native/process.ts";
import { childrenOf, classOf, keyOf, pidOf, titleOf } from "../native/window.ts";

/** ApplicationFrameHost.exe draws the frame of every Store app; the app's own window is inside it. */
const STORE_FRAME = "ApplicationFrameWindow";
const STORE_CONTENT = "Windows.UI.Core.CoreWindow";
/** What stands in for a hung window, under its title and in another process. */
const GHOST = "Ghost";
/** In no header, but the only link from a stand-in to the window that hangs. */
const ghosts = library("user32.dll", { HungWindowFromGhostWindow: { ...fn("usize", "usize"), optional: true } });
/** The task switcher and the taskbar, whose content is the titles of other windows, excluded ones too. */
const SWITCHERS = new Set([
  "ForegroundStaging",
  "MultitaskingViewFrame",
  "Shell_SecondaryTrayWnd",
  "Shell_TrayWnd",
  "TaskListThumbnailWnd",
  "TaskSwitcherWnd",
  "XamlExplorerHostIslandWindow",
]);
/** explorer.exe is both the file manager and the shell. These are the file manager's windows, and all others the shell's. */
const FILE_MANAGER = new Set(["CabinetWClass", "ExploreWClass", "OperationStatusWindow"]);
const REMEMBERED_PROGRAMS = 64;
const ELEVATED_REMEDY = "It runs as administrator, so only its name and title are kept. Start it without those rights.";

/** The process of the app that `window` shows, or zero if that cannot be told. */
function appPidOf(window: Handle, className: string): number {
  if (className === GHOST) return 0;
  if (className !== STORE_FRAME) return pidOf(window);
  const content = childrenOf(window).find((child) => classOf(child) === STORE_CONTENT);
  return content ? pidOf(content) : 0;
}

/** Describes windows, remembering the apps of the latest few. */
export class Windows {
  #programs = new Map<WindowKey, Executable>();

  front(): FrontWindow | null {
    const window = user32().GetForegroundWindow();
    // A tray icon's menu brings a hidden window to the front.
    if (!user32().IsWindowVisible(window) || user32().IsIconic(window)) return null;
    if (classOf(window) !== GHOST) return this.#describe(window);
    const hung = this.#describe(ghosts().HungWindowFromGhostWindow?.(window) ?? 0n);
    return hung && { ...hung, accessible: false };
  }

  apps(): RunningApp[] {
    const apps = new Map<string, RunningApp>();
    for (const window of childrenOf(0n).filter(titleOf)) {
      try {
        const described = this.#describe(window);
        if (!described || described.shell || apps.get(described.app.id)?.readable) continue;
        const { app, aliases, accessible } = described;
        apps.set(app.id, { app, aliases, readable: accessible, ...!accessible && { remedy: ELEVATED_REMEDY } });
      } catch (error) {
        if (!(error instanceof ReadError)) throw error;
      }
    }
    return [...apps.values()];
  }

  #describe(window: Handle): FrontWindow | null {
    const className = classOf(window);
    const pid = appPidOf(window, className);
    if (!pid) return null;
    const key = keyOf(window);
    const { app, file, elevated } = this.#program(`${key}:${pid}`, pid);
    const owner = user32().GetWindow(window, C.GW_OWNER);
    const shell = SWITCHERS.has(className) || (app.id === "explorer.exe" && !FILE_MANAGER.has(className));
    return {
      key,
      ...owner !== 0n && { owner: keyOf(owner) },
      pid,
      app,
      aliases: [file.replace(/\.exe$/i, ""), className],
      title: shell ? "" : titleOf(window),
      accessible: !elevated,
      ...shell && { shell },
    };
  }

  #program(key: string, pid: number): Executable {
    const program = this.#programs.get(key) ?? programOf(pid);
    this.#programs.set(key, program);
    if (this.#programs.size > REMEMBERED_PROGRAMS) this.#programs.delete(this.#programs.keys().next().value!);
    return program;
  }
}
