/** Pictures through KWin's ScreenShot2, which draws one window by itself. KWin has it only while it draws with OpenGL. */

import type { Pixels } from "../../../core/ports/platform.ts";
import { kwinPictureGrant } from "../display/integration_paths.ts";
import { openSessionBus } from "../native/dbus/buses.ts";
import { call, property } from "../native/dbus/standard.ts";
import { attempt, type Task } from "../native/dbus/task.ts";
import { array, boolean, descriptor, entry, string } from "../native/dbus/values.ts";
import { C, libc } from "../native/libc.ts";
import { execLine, writeEntry } from "../shell/desktop_entry.ts";
import { type ByteOrder, type ImageLayout, readExactly, toPixels } from "./pixels.ts";

const FACE = "org.kde.KWin.ScreenShot2";
const SERVICE = { bus: FACE, path: "/org/kde/KWin/ScreenShot2" };
/** The values of QImage::Format that have four bytes a pixel: RGB32 to ARGB32_Premultiplied, and the RGBA8888 kin. */
const ORDERS: Record<number, ByteOrder> = { 4: "bgra", 5: "bgra", 6: "bgra", 16: "rgba", 17: "rgba", 18: "rgba" };

function ask(task: Task<unknown>): unknown {
  const connection = openSessionBus();
  try {
    return connection?.run(attempt(task));
  } finally {
    connection?.close();
  }
}

export function kwinTakesPictures(): boolean {
  return ask(property(SERVICE, FACE, "Version")) !== undefined;
}

/** KWin answers only a program that a desktop entry names. There is none until the first picture is wanted. */
function grantPictures(): void {
  const lines = [
    "[Desktop Entry]",
    "Type=Application",
    "Name=daybook's window pictures",
    "NoDisplay=true",
    `Exec=${execLine([Deno.execPath()])}`,
    `X-KDE-DBUS-Restricted-Interfaces=${FACE}`,
  ];
  writeEntry(kwinPictureGrant(), lines);
}

/** The window with this id, without its decoration. */
export function shootInKWin(id: string): Pixels | null {
  grantPictures();
  const pipe = new Int32Array(2);
  if (libc.pipe2(pipe, C.O_CLOEXEC) !== 0) return null;
  try {
    const options = array("{sv}", entry("native-resolution", boolean(true)), entry("include-shadow", boolean(false)));
    const reply = ask(call(SERVICE, FACE, "CaptureWindow", string(id), options, descriptor(pipe[1]!)));
    if (!Array.isArray(reply)) return null;
    const image = Object.fromEntries(reply) as ImageLayout & { format: number };
    const order = ORDERS[image.format];
    const bytes = order && readExactly(pipe[0]!, image.height * image.stride);
    return bytes ? toPixels(bytes, image, order) : null;
  } finally {
    for (const end of pipe) libc.close(end);
  }
}
