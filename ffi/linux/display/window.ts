import type { WindowKey } from "../../../core/ports/observer.ts";
import type { Box } from "../../shared/geometry.ts";

/** A window as the display server knows it. */
export interface DisplayWindow {
  key: WindowKey;
  owner?: WindowKey;
  /** 0 where the server does not say. */
  pid: number;
  title: string;
  /** The app id and window classes, the most telling first. */
  classes: string[];
  /** Where an X11 window is. */
  box?: Box;
  /** The size of a native window, whose place its own app does not know. */
  size?: Pick<Box, "width" | "height">;
  /** All that a native window's app draws, which may take in a shadow, measured from the window's corner. */
  surface?: Box;
  /** A compositor says that it is an XWayland window. */
  x11?: boolean;
  /** Its type says that it is a part of the desktop itself. */
  shell?: boolean;
}

/** Stands for the shell while it has the keyboard and no window of its own. */
export const SHELL_WINDOW: DisplayWindow = { key: "shell", pid: 0, title: "", classes: ["desktop"], shell: true };

/** Whatever lists the windows of a Wayland desktop. */
export interface WindowList {
  front(): DisplayWindow | undefined;
  all(): DisplayWindow[];
}
