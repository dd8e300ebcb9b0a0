/** The interfaces that ffi/ implements. Adapters report what they see and decide nothing. */

import type { KeyStore } from "./key_store.ts";
import type { OpenPipe } from "./pipe.ts";
import type { Observer, WindowKey } from "./observer.ts";

export type * from "./observer.ts";

/** The looks of the tray dot; `assets/icons/tray-<look>.png` draws each. */
export type TrayLook = "recording" | "excluded" | "paused" | "off" | "trouble";

/** An item with neither `id` nor `items` is a line of text. Labels are plain text: adapters escape mnemonics. */
export type MenuItem = "separator" | { label: string; id?: string; items?: MenuItem[] };

export interface TrayView {
  look: TrayLook;
  tooltip: string;
  menu: MenuItem[];
}

/** The tray icon and the shortcut, on the main thread. */
export interface Tray {
  /** Whether something on this desktop shows the icon. */
  hosted(): boolean;
  show(view: TrayView): void;
  notify(title: string, body: string): void;
  /**
   * Gives the ids chosen; the shortcut chooses "open". A native loop that has to block this thread does so for at most
   * `timeoutMs`, and any other waits until something is chosen.
   */
  wait(timeoutMs: number): string[] | Promise<string[]>;
  close(): void;
}

/** The system's web view. */
export interface WebView {
  /** Shows `url` with nothing cached on disk, and returns when the user closes it. Throws if there is no web view. */
  run(options: {
    url: string;
    title: string;
    width: number;
    height: number;
    /** Cheap. Call it a few times a second, and do what it asks. */
    poll(): "raise" | "close" | undefined;
  }): void | Promise<void>;
}

/** Four bytes a pixel, blue first, rows from the top with no padding. The fourth byte means nothing. */
export interface Pixels {
  width: number;
  height: number;
  bgra: Uint8Array<ArrayBuffer>;
}

export interface Camera {
  /** Comes a moment before `shoot`, for a system where a window that was just uncovered still shows what covered it. */
  aim?(window: WindowKey): Disposable;
  /** The window's own pixels, or null if they cannot be had without those of another window. */
  shoot(window: WindowKey): Pixels | null;
  /** Whether the window that is aimed at may have drawn since this was last asked. Undefined if that is not known. */
  redrawn?(window: WindowKey): boolean | undefined;
  close(): void;
}

/** An image file that a browser can show, and its media type. */
export interface AppIcon {
  type: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** One line of `doctor`. It holds no captured text. */
export interface Check {
  name: string;
  ok: boolean;
  detail: string;
  remedy?: string;
}

/** "update" brings what is installed in line with this copy of daybook, and adds nothing. */
export type SetupChange = "install" | "update" | "uninstall";

/** How far the desktop has what daybook can add to it. */
export interface DesktopSetup {
  /** What installing would add, each in a few words. */
  missing: string[];
  /** Some windows cannot be seen without what is missing. */
  needed: boolean;
  /** What is installed starts to work at the next login. */
  loginNeeded: boolean;
  /** What the user should do for every window to be seen. */
  advice?: string;
}

/** One operating system. Each method loads only the code and libraries that it needs. */
export interface Platform {
  /** Whether this process runs in a desktop session. Absent on a system that always has one. */
  inDesktop?(): boolean;
  /** Throws a UserError if recording cannot start here. At a terminal it may offer to install what is missing. */
  prepare(): Promise<void>;
  /** Turns this process into `argv`, where the system can, which frees all that it had loaded. */
  replaceProcess?(argv: string[]): Promise<void>;
  /** Returns to the system the memory that the native allocator holds free. */
  releaseMemory?(): void;
  /** The processor time of all children that have ended. */
  childrenCpuMs?(): number;
  /** At a terminal, offers to install Tesseract. */
  offerTesseract?(): Promise<void>;
  openObserver(): Promise<Observer>;
  /** The means to make the pipe that the shell hook and the editor's extension write to. */
  loadPipe?(): Promise<OpenPipe>;
  openTray(): Promise<Tray>;
  openWebView(): Promise<WebView>;
  openCamera(): Promise<Camera>;
  /** Undefined if the system lacks the libraries for one. It may keep files of its own in the private `folder`. */
  openKeyStore(folder: string): Promise<KeyStore | undefined>;
  /** Asks for leave to take screenshots, where the system has such a permission. */
  enableScreenshots?(): Promise<void>;
  /** Turns on the bus or opens the system's prompt. Returns what the user should know or do next. */
  enableAccessibility(): Promise<string>;
  /** Undefined if there is no desktop to ask. Absent on a system that has nothing to turn on. */
  accessibilityEnabled?(): Promise<boolean | undefined>;
  /** Takes back `enableAccessibility`. Where it cannot or must not, it returns the reason. */
  disableAccessibility?(): Promise<string | undefined>;
  /** Libraries, permission, bus, tray host, web view and camera. `thorough` tries each native call in turn. */
  diagnose(options: { thorough: boolean }): Promise<Check[]>;
  /** Shows a window in front with `text` in an accessible field, and returns after `ms`. For the self-test. */
  showTestWindow(options: { title: string; text: string; ms: number }): Promise<void>;
  autostartEnabled(): Promise<boolean>;
  /** Runs `argv` at login, or stops doing so when it is null. */
  setAutostart(argv: string[] | null): Promise<void>;
  /** Makes the change, if one is given. Absent on a system that needs nothing added. */
  setUpDesktop?(change?: SetupChange): Promise<DesktopSetup>;
  /** All that `setUpDesktop` adds to this desktop, and whether it has anything to uninstall. */
  desktopParts?(): Promise<{ parts: string[]; removable: boolean }>;
  /** The icon of the installed app with this id or name. */
  appIcon?(id: string): Promise<AppIcon | undefined>;
  /** Opens a URL in the default browser, or a folder in the file manager. */
  openExternal(target: string): Promise<void>;
}
