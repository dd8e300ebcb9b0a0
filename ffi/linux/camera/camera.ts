/** Pictures of one window alone. Its key tells whether X11 or the compositor is asked. */

import type { Camera } from "../../../core/ports/platform.ts";
import type { Display } from "../display/display.ts";
import { GnomeWindows } from "../display/gnome.ts";
import { reportedId } from "../display/reported_windows.ts";
import { returnLargeBlocks } from "../native/release_memory.ts";
import { shootInGnome } from "./gnome.ts";
import { kwinTakesPictures, shootInKWin } from "./kwin.ts";
import { openX11Camera, x11CameraProblem } from "./x11.ts";

export function openCamera(): Camera {
  returnLargeBlocks();
  const x11 = openX11Camera();
  return {
    ...x11,
    shoot(key) {
      const inGnome = reportedId(key, "gnome");
      if (inGnome) return shootInGnome(inGnome);
      const inKWin = reportedId(key, "kwin");
      return inKWin ? shootInKWin(inKWin) : x11.shoot(key);
    },
  };
}

/** Why native Wayland windows cannot be pictured, if that is so. */
function nativeProblem(display: Display): string | undefined {
  if (display.hidesWindows) return "native windows need `daybook desktop install`, on GNOME and KDE";
  const reported = display.reported.held;
  if (!reported) return "this compositor cannot picture a native window alone";
  return reported instanceof GnomeWindows || kwinTakesPictures() ? undefined : "KWin is drawing without OpenGL";
}

/** For `doctor`: which windows can be pictured on this display, and why the others cannot. */
export function describeCamera(display: Display): string {
  const server = display.x11.get()?.server;
  const x11Problem = server ? x11CameraProblem(server) : "there is no X11 server";
  const problem = display.session === "wayland" ? nativeProblem(display) : x11Problem;
  if (!problem) return "windows can be pictured";
  return `${x11Problem ? "none are taken" : "only XWayland windows are pictured"}: ${problem}`;
}
