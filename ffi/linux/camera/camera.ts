/** Pictures of one window alone. Its key tells whether X11 or the compositor is asked. */

import type { Camera, WindowKey } from "../../../core/ports/platform.ts";
import type { Display } from "../display/display.ts";
import { GnomeWindows } from "../display/gnome.ts";
import { reportedId } from "../display/reported_windows.ts";
import { Compositor } from "../display/wayland/compositor.ts";
import { returnLargeBlocks } from "../native/release_memory.ts";
import { shootInGnome } from "./gnome.ts";
import { kwinTakesPictures, shootInKWin } from "./kwin.ts";
import { picturesWindows, shootInWayland } from "./wayland.ts";
import { openX11Camera, x11CameraProblem } from "./x11.ts";

/** The key of a wlroots window means nothing on another connection, so the window that is in front at `aim` is taken. */
function openWaylandCamera(): Required<Camera> {
  let aimed: { compositor: Compositor; key?: WindowKey } | undefined;
  function close(): void {
    aimed?.compositor.close();
    aimed = undefined;
  }
  return {
    aim() {
      const compositor = Compositor.open();
      aimed = compositor && { compositor, key: compositor.front()?.key };
      return { [Symbol.dispose]: close };
    },
    shoot() {
      const front = aimed?.compositor.front();
      return aimed && front && front.key === aimed.key ? shootInWayland(aimed.compositor.client, front) : null;
    },
    redrawn: () => undefined,
    close,
  };
}

export function openCamera(): Camera {
  returnLargeBlocks();
  const x11 = openX11Camera();
  const wayland = openWaylandCamera();
  const cameraFor = (key: WindowKey): Required<Camera> => key.startsWith("wayland:") ? wayland : x11;
  return {
    aim: (key) => cameraFor(key).aim(key),
    shoot(key) {
      const inGnome = reportedId(key, "gnome");
      if (inGnome) return shootInGnome(inGnome);
      const inKWin = reportedId(key, "kwin");
      return inKWin ? shootInKWin(inKWin) : cameraFor(key).shoot(key);
    },
    redrawn: (key) => cameraFor(key).redrawn(key),
    close() {
      x11.close();
      wayland.close();
    },
  };
}

/** Why native Wayland windows cannot be pictured, if that is so. */
function nativeProblem(display: Display): string | undefined {
  if (display.hidesWindows) return "native windows need `daybook desktop install`, on GNOME and KDE";
  const reported = display.reported.held;
  if (!reported) {
    return picturesWindows(display.wayland.get()!.client)
      ? undefined
      : "this compositor cannot picture a native window alone";
  }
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
