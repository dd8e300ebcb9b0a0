import type { Pixels } from "../../../core/ports/platform.ts";
import { askExtension } from "../display/gnome.ts";
import { type ImageLayout, PIXEL_BYTES, readExactly, toPixels } from "./pixels.ts";

/** Reads no further than the end of the line, since the pixels follow it. */
function readLine(descriptor: number): string | undefined {
  let line = "";
  while (!line.endsWith("\n")) {
    const byte = readExactly(descriptor, 1);
    if (!byte) return undefined;
    line += String.fromCharCode(byte[0]!);
  }
  return line;
}

/** The window with this id, which the extension pictures only while it is in front. */
export function shootInGnome(id: string): Pixels | null {
  const socket = askExtension(`picture ${id}`);
  if (!socket) return null;
  try {
    const line = readLine(socket.descriptor);
    if (!line) return null;
    const layout: ImageLayout = JSON.parse(line);
    // The last row of a GdkPixbuf has no padding after it.
    const bytes = readExactly(socket.descriptor, (layout.height - 1) * layout.stride + layout.width * PIXEL_BYTES);
    return bytes ? toPixels(bytes, layout, "rgba") : null;
  } finally {
    socket.close();
  }
}
