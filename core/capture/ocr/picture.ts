/** A window's pixels as colours that can be compared. */

import type { Pixels } from "../../ports/platform.ts";

/** Colours that differ by more than this in some channel are ink and paper. */
export const CONTRAST = 48;

export interface Picture {
  width: number;
  height: number;
  /** One for each pixel, row by row. */
  colours: Int32Array;
}

/** The rows from `top` up to but not including `bottom`. */
export interface Band {
  top: number;
  bottom: number;
}

/** The picture shares its memory with `pixels`. */
export function pictureOf({ width, height, bgra }: Pixels): Picture {
  return { width, height, colours: new Int32Array(bgra.buffer, bgra.byteOffset, width * height) };
}

/** The largest difference in blue, green or red. */
export function difference(a: number, b: number): number {
  if (a === b) return 0;
  const blue = Math.abs((a & 0xff) - (b & 0xff));
  const green = Math.abs((a >> 8 & 0xff) - (b >> 8 & 0xff));
  const red = Math.abs((a >> 16 & 0xff) - (b >> 16 & 0xff));
  return Math.max(blue, green, red);
}

/** The middle one of `values`, or undefined if there are none. */
export function median(values: number[]): number | undefined {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
