import { ReadError } from "../../core/ports/observer.ts";
import type { Camera, Pixels } from "../../core/ports/platform.ts";
import { areaOf } from "../shared/geometry.ts";
import { type Handle, memory, Struct } from "./native/abi.ts";
import * as C from "./native/constants.ts";
import { gdi32, user32 } from "./native/libraries.ts";
import { useRealPixels } from "./native/own_window.ts";
import { BITMAPINFOHEADER } from "./native/structs.ts";
import { ask, rectOf, windowOf } from "./native/window.ts";

const PIXEL_BYTES = 4;
/** Two 8K monitors. */
const MAX_PIXELS = 2 * 7680 * 4320;

/** Whether the app has asked Windows to keep the window out of screen captures. */
function refusesCapture(window: Handle): boolean {
  const affinity = new Uint32Array(1);
  user32().GetWindowDisplayAffinity(window, affinity);
  return affinity[0] !== C.WDA_NONE;
}

/** The window is drawn by itself into a bitmap of ours, so whatever overlaps it on the screen is not there. */
function print(window: Handle): Pixels | null {
  const rect = rectOf(window);
  if (!areaOf(rect) || areaOf(rect) > MAX_PIXELS || user32().IsIconic(window) || refusesCapture(window)) return null;
  // PrintWindow has no time-out.
  ask(window, C.WM_NULL);
  using scope = new DisposableStack();
  const gdi = gdi32();
  const { width, height } = rect;
  const topDown = { biWidth: width, biHeight: -height, biPlanes: 1, biBitCount: PIXEL_BYTES * 8 };
  const header = new Struct(BITMAPINFOHEADER, { biSize: BITMAPINFOHEADER.size, ...topDown });
  const bits = new BigUint64Array(1);
  const bitmap = gdi.CreateDIBSection(0n, header.bytes, C.DIB_RGB_COLORS, bits, 0n, 0);
  if (!bitmap) return null;
  scope.defer(() => gdi.DeleteObject(bitmap));
  const context = scope.adopt(gdi.CreateCompatibleDC(0n), gdi.DeleteDC);
  gdi.SelectObject(context, bitmap);
  if (!user32().PrintWindow(window, context, C.PW_RENDERFULLCONTENT)) return null;
  gdi.GdiFlush();
  const bgra = new Uint8Array(memory(bits[0]!, width * height * PIXEL_BYTES));
  // A window that could not draw itself leaves the bitmap as it was made.
  return new Uint32Array(bgra.buffer).some(Boolean) ? { width, height, bgra } : null;
}

/** A camera for the calling thread. */
export function openCamera(): Camera {
  useRealPixels();
  return {
    shoot(key) {
      try {
        return print(windowOf(key));
      } catch (error) {
        if (error instanceof ReadError) return null;
        throw error;
      }
    },
    close() {},
  };
}
