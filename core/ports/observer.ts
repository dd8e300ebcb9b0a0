/**
 * How core reads a desktop. Every call is synchronous and has a short time-out. A read that fails throws a ReadError:
 * it is never turned into empty text. No call changes an app's focus, selection or value.
 */

import type { App } from "../model.ts";

/** An app hung, vanished or refused. It costs one sample. The message holds no captured text. */
export class ReadError extends Error {
  override name = "ReadError";
}

/** Names one window for as long as it lives, whether or not it is accessible yet. */
export type WindowKey = string;

/** What can be known of the front window without reading its content. */
export interface FrontWindow {
  key: WindowKey;
  /** The window that this dialog or pop-up belongs to. */
  owner?: WindowKey;
  pid: number;
  app: App;
  /** Other names of the app that rules may match: executable, window class, accessible name. */
  aliases: string[];
  /** The window manager's title, or else the accessible name. */
  title: string;
  /** Whether its accessibility tree can be reached. If not, no other read of it is tried. */
  accessible: boolean;
  /** The system says that it is a part of the desktop itself, such as a panel, a switcher or a notification. */
  shell?: true;
}

/** What tells which page a window shows, and whether a browser window is private. */
export interface PageFacts {
  /** The accessible name of the window, which in Chromium differs from its title. */
  name: string;
  /** The name of the window's root view where that is another node than the window, as on Windows and macOS. */
  rootName?: string;
  /** The web document that is shown, if any. Its `url` is empty until it has one. */
  document?: { url: string; title: string };
  /** The ids and classes of the window and of the browser's own controls that are shown; only if asked for. */
  marks: string[];
}

/** A part of a window, in fractions of the width and height that the camera pictures. */
export interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export type ControlRole = "text_field" | "text_area" | "terminal" | "document" | "other";

/** A control, without its value. */
export interface Control {
  /** Names it for as long as it lives, also when "show password" changes its role. */
  key: string;
  role: ControlRole;
  label: string;
  /** Other things that say what it is for: placeholder, description, id, name, input type. */
  hints: string[];
  /** Its classes in a web page, if it has any. */
  classes?: string[];
  /** Its size in a web page, in the units of the screen, if the browser gives one. */
  size?: { width: number; height: number };
  editable: boolean;
  /** It edits a table's cell or an office document, so text that leaves it has not been sent anywhere. */
  editsDocument?: true;
  /** The system calls it a password or secure field, or secure input is on. */
  secure: boolean;
  /** The URLs of the web documents around it, innermost first. Empty outside web content, as in an address bar. */
  frames: string[];
}

export interface Excerpt {
  text: string;
  /** There is more before or after it. */
  partial: boolean;
  /** It is a value that already has changes whose signals the next `wait` will give. */
  ahead?: true;
}

/** Core's decisions, asked for while a window is being read. */
export interface ReadFilter {
  /** Read only inside web documents: no tab strip, address bar or other browser chrome. */
  webOnly: boolean;
  /** Tool bars must be read too, since a picture will show them. Otherwise they may be left out. */
  toolbars?: boolean;
  /** Whether to read a web document or iframe. Asked before anything inside it is read. */
  frame(url: string): boolean;
  /**
   * What stands for an editable control, secure field or terminal in the text. `read` gives its visible part, and
   * nothing in or under the control is read unless it is called.
   */
  field(control: Control, read: () => string): string;
}

/** A hint that something is worth reading again. All but the first two concern only the watched window. */
export type Signal =
  /** The front window, its title or its page may have changed. */
  | { type: "window" }
  /** The lock, sleep or permission state may have changed, or a folder that was named to `wakeOn`. */
  | { type: "system" }
  | { type: "focus" }
  | { type: "selection" }
  /** Something on screen changed or scrolled. */
  | { type: "content" }
  /** The text in the control with this key changed. `inserted` and `removed` are given if the system's event has them. */
  | { type: "edit"; control: string; inserted?: string; removed?: string };

export interface Presence {
  /** Time since the last input, from the system's own counter. */
  idleMs: number;
  locked: boolean;
  /** The system says that a video or call is keeping it awake. */
  inhibited: boolean;
  /** The system has announced that it is going to sleep, and has not yet woken. */
  asleep: boolean;
}

export interface Access {
  /** Such as "x11", "wayland", "windows" or "macos". */
  session: string;
  /** Why nothing can be read. Asking again reconnects if that is needed. */
  blocked?: { cause: string; remedy: string };
}

export interface RunningApp {
  app: App;
  aliases: string[];
  /** Whether it exposes text, as far as can be told without recording it. */
  readable: boolean;
  /** What to do about an app that is not connected to the system's accessibility service. */
  remedy?: string;
}

export interface Observer {
  /** Sleeps until something happens, for at most `timeoutMs`. Signals come in the order they happened. */
  wait(timeoutMs: number): Signal[];
  /** Asks for signals from inside this window, or from none. Apps should not pay for signals nobody wants. */
  watch(window: WindowKey | null): void;
  /** From now on `wait` gives `system` when a file in `folder` is written, moved or removed. False if it cannot. */
  wakeOn?(folder: string): boolean;
  access(): Access;
  presence(): Presence;
  /** Null when no window is known to be in front. The reads below take the key that this last gave. */
  front(): FrontWindow | null;
  page(window: WindowKey, options: { marks: boolean }): PageFacts;
  /** Where a browser shows its page. Null if that is not certain, or if one of the browser's own controls is over it. */
  pageArea(window: WindowKey): Area | null;
  /** The control in the window that has the keyboard focus. */
  focus(window: WindowKey): Control | null;
  /**
   * The text of a control that one of the last two `focus` calls to give different keys gave: all of it, or the
   * `maxChars` around the caret. For a terminal it is the screen, after as much scrollback as fits and can be had.
   */
  value(control: Control, maxChars: number): Excerpt;
  /** The selected text, in a field or across a page. Fields go through `filter.field`, whose `read` gives the selection. */
  selection(window: WindowKey, filter: ReadFilter, maxChars: number): Excerpt | null;
  /** The text on screen in reading order, a line to a block, links inline, with no menus and no U+FFFC. */
  visible(window: WindowKey, filter: ReadFilter, maxChars: number): Excerpt;
  /**
   * Whether the part that fills most of the window exposes text, or has a field that could hold some. Labels around a
   * canvas do not count. Absent where the system's adapter cannot tell.
   */
  exposesContent?(window: WindowKey): boolean;
  /** The running apps that have a window. Those that pass `examine` are judged by `exposesContent`. */
  apps(examine?: (app: Pick<RunningApp, "app" | "aliases">) => boolean): RunningApp[];
  /**
   * A test that holds for every window that there is now, hidden ones included. Undefined where the system cannot list
   * them all.
   */
  windowsNow?(): ((window: WindowKey) => boolean) | undefined;
  monitors(): number;
  close(): void;
}
