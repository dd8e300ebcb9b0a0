/** Lays strips out as Tesseract reads best: enlarged, black on white, and well apart. */

import { CONTRAST, median } from "./picture.ts";
import type { Strip } from "./strips.ts";

/** Strips are enlarged until most are about this tall, in pixels. */
const BEST_HEIGHT = 30;
const MOST_SCALE = 3;
const MARGIN = 16;
const WHITE = 255;

const FILE_HEADER_BYTES = 14;
const INFO_HEADER_BYTES = 40;
const PALETTE_BYTES = 4 * 256;
const PIXELS_AT = FILE_HEADER_BYTES + INFO_HEADER_BYTES + PALETTE_BYTES;
/** 300 to the inch. */
const PIXELS_PER_METRE = 11_811;

export interface Sheet {
  /** Tesseract decodes a BMP in memory on every system. For some formats it needs a temporary file on Windows. */
  bmp: Uint8Array<ArrayBuffer>;
  /** The strip at the point (x, y) of the sheet, and how far into the strip x is. */
  locate(x: number, y: number): { strip: Strip; x: number };
}

/** A white BMP with 256 greys. Its rows run from the bottom up, and `width` must be a multiple of four. */
function blankBmp(width: number, height: number): Uint8Array<ArrayBuffer> {
  const bmp = new Uint8Array(PIXELS_AT + width * height).fill(WHITE, PIXELS_AT);
  const planesAndDepth = 1 | 8 << 16;
  const file = [bmp.length, 0, PIXELS_AT];
  const info = [INFO_HEADER_BYTES, width, height, planesAndDepth, 0, 0, PIXELS_PER_METRE, PIXELS_PER_METRE, 256, 0];
  const palette = Array.from({ length: 256 }, (_, grey) => grey * 0x010101);
  bmp.set(new TextEncoder().encode("BM"));
  bmp.set(new Uint8Array(Uint32Array.from([...file, ...info, ...palette]).buffer), "BM".length);
  return bmp;
}

/** The strongest ink in each column. */
export function columnPeaks({ width, ink }: Strip): Uint8Array {
  const peaks = new Uint8Array(width);
  for (let at = 0; at < ink.length; at++) peaks[at % width] = Math.max(peaks[at % width]!, ink[at]!);
  return peaks;
}

/** The ink of a strip with a border of one pixel, and with dim and coloured words as dark as the rest. */
function evenInk(strip: Strip): Float32Array {
  const { width, height, ink } = strip;
  const peaks = columnPeaks(strip);
  const reach = height >> 1;
  const even = new Float32Array((width + 2) * (height + 2));
  for (let x = 0; x < width; x++) {
    const strongest = Math.max(2 * CONTRAST, ...peaks.subarray(Math.max(0, x - reach), x + reach));
    for (let y = 0; y < height; y++) even[(y + 1) * (width + 2) + x + 1] = ink[y * width + x]! * WHITE / strongest;
  }
  roundDots(even, width + 2);
  return even;
}

/** Small bitmap fonts draw the dot of `.` and `:` as a cross of five pixels, which is read as a comma or a t. */
function roundDots(ink: Float32Array, stride: number): void {
  const arms = [-stride, -1, 1, stride];
  const around = [-2 * stride, -stride - 1, -stride + 1, -2, 2, stride - 1, stride + 1, 2 * stride];
  ink.forEach((middle, at) => {
    if (!middle || !arms.every((step) => ink[at + step] === middle) || around.some((step) => ink[at + step])) return;
    for (const step of [1, stride]) ink[at + step] = 0;
    ink[at - stride - 1] = middle;
  });
}

/** Draws a strip, enlarged by bilinear interpolation. `rowAt` gives the place for each row. */
function draw(strip: Strip, scale: number, rowAt: (y: number) => Uint8Array): void {
  const ink = evenInk(strip);
  const stride = strip.width + 2;
  for (let y = 0; y < (strip.height + 1) * scale; y++) {
    const row = rowAt(y);
    const above = Math.floor(y / scale);
    const down = y / scale - above;
    for (let x = 0; x < (strip.width + 1) * scale; x++) {
      const left = Math.floor(x / scale);
      const across = x / scale - left;
      const at = above * stride + left;
      const upper = ink[at]! + (ink[at + 1]! - ink[at]!) * across;
      const lower = ink[at + stride]! + (ink[at + stride + 1]! - ink[at + stride]!) * across;
      row[x] = WHITE - (upper + (lower - upper) * down);
    }
  }
}

/** `strips` must not be empty. */
export function layOut(strips: Strip[]): Sheet {
  const usual = median(strips.map(({ height }) => height))!;
  const scale = Math.max(1, Math.min(MOST_SCALE, Math.round(BEST_HEIGHT / usual)));
  const widest = Math.max(...strips.map(({ width }) => width));
  const width = 4 * Math.ceil(((widest + 1) * scale + 2 * MARGIN) / 4);
  let height = MARGIN;
  const placed = strips.map((strip) => {
    const top = height;
    height += (strip.height + 1) * scale + MARGIN;
    return { strip, top };
  });
  const bmp = blankBmp(width, height);
  for (const { strip, top } of placed) {
    draw(strip, scale, (y) => bmp.subarray(PIXELS_AT + (height - 1 - top - y) * width + MARGIN));
  }
  return {
    bmp,
    locate(x, y) {
      const { strip } = placed.findLast(({ top }) => top - MARGIN / 2 <= y) ?? placed[0]!;
      return { strip, x: (x - MARGIN + 0.5) / scale - 0.5 };
    },
  };
}
