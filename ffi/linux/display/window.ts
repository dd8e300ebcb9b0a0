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
  box?: Box;
  /** Its type says that it is a part of the desktop itself. */
  shell?: boolean;
}
