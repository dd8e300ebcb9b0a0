import type { Pixels } from "../../../core/ports/platform.ts";
import { libc, poll } from "../native/libc.ts";

export const PIXEL_BYTES = 4;
/** Capture stands still while a picture comes in. */
const TRANSFER_MS = 3000;

export type ByteOrder = "bgra" | "rgba";

/** How a compositor lays out an image. `stride` is the number of bytes from one row to the next. */
export interface ImageLayout {
  width: number;
  height: number;
  stride: number;
}

/** The next `length` bytes from `descriptor`, unless it closes or stalls first. */
export function readExactly(descriptor: number, length: number): Uint8Array<ArrayBuffer> | undefined {
  const bytes = new Uint8Array(length);
  const deadline = performance.now() + TRANSFER_MS;
  for (let done = 0; done < length;) {
    if (!poll([descriptor], deadline - performance.now()).length) return undefined;
    const count = Number(libc.read(descriptor, bytes.subarray(done), BigInt(length - done)));
    if (count <= 0) return undefined;
    done += count;
  }
  return bytes;
}

/** Rearranges `bytes` in place. */
export function toPixels(bytes: Uint8Array<ArrayBuffer>, layout: ImageLayout, order: ByteOrder): Pixels {
  const { width, height, stride } = layout;
  const rowBytes = width * PIXEL_BYTES;
  for (let row = 1; row < height; row++) bytes.copyWithin(row * rowBytes, row * stride, row * stride + rowBytes);
  const bgra = bytes.subarray(0, height * rowBytes);
  for (let at = 0; order === "rgba" && at < bgra.length; at += PIXEL_BYTES) {
    const red = bgra[at]!;
    bgra[at] = bgra[at + 2]!;
    bgra[at + 2] = red;
  }
  return { width, height, bgra };
}
