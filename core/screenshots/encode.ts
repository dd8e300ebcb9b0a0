/** From a window's pixels to a JPEG, by pica and libjpeg-turbo. */

import wasmBinary from "@cornerstonejs/codec-libjpeg-turbo-8bit/wasm" with { type: "bytes" };
import loadTurbo from "@cornerstonejs/codec-libjpeg-turbo-8bit/wasmjs";
import { Pica } from "pica";
import type { Area, Pixels } from "../ports/platform.ts";

const PIXEL_BYTES = 4;
const RGB_BYTES = 3;
const OPAQUE = 0xff000000;
/** The library fails on a picture whose JPEG is larger than its pixels, as a sliver's is. */
const LEAST_SIDE = 64;
/** Colour at half the resolution, from turbojpeg.h. */
const TJSAMP_420 = 2;

/** How a picture is saved. `width` is the most that it may have: it is never enlarged. */
export interface PictureFormat {
  area: Area;
  quality: number;
  width: number;
}

// The library's loader needs this CommonJS global, which a bundle lacks.
Object.assign(globalThis, { __dirname: "" });
const turbo = await loadTurbo({ wasmBinary });
const pica = await new Pica({ features: ["js", "wasm"] }).init();

/** The whole pixels within `area`, made opaque. */
function crop({ width, height, bgra }: Pixels, area: Area): Pixels {
  // The margin keeps an edge that falls on a pixel from moving by a rounding error.
  const margin = 1e-6;
  const left = Math.ceil(area.left * width - margin);
  const top = Math.ceil(area.top * height - margin);
  const columns = Math.max(0, Math.floor(area.right * width + margin) - left);
  const rows = Math.max(0, Math.floor(area.bottom * height + margin) - top);
  const from = new Uint32Array(bgra.buffer, bgra.byteOffset);
  const to = new Uint32Array(columns * rows);
  for (let y = 0, at = 0; y < rows; y++) {
    for (let x = (top + y) * width + left, end = x + columns; x < end; x++) to[at++] = from[x]! | OPAQUE;
  }
  return { width: columns, height: rows, bgra: new Uint8Array(to.buffer) };
}

async function shrink(pixels: Pixels, toWidth: number): Promise<Pixels> {
  const { width, height, bgra: src } = pixels;
  if (width <= toWidth || height < LEAST_SIDE) return pixels;
  const toHeight = Math.max(1, Math.round(height * toWidth / width));
  const bgra = await pica.resizeBuffer({ src, width, height, toWidth, toHeight, filter: "hamming" });
  return { width: toWidth, height: toHeight, bgra: bgra as Pixels["bgra"] };
}

function copyAsRgb(bgra: Uint8Array, rgb: Uint8ClampedArray): void {
  for (let from = 0, to = 0; from < bgra.length; from += PIXEL_BYTES, to += RGB_BYTES) {
    rgb[to] = bgra[from + 2]!;
    rgb[to + 1] = bgra[from + 1]!;
    rgb[to + 2] = bgra[from]!;
  }
}

/** A baseline JPEG of the `area` of `pixels`, with no metadata. Undefined if it would be too small to show anything. */
export async function encode(pixels: Pixels, format: PictureFormat): Promise<Uint8Array | undefined> {
  const { width, height, bgra } = await shrink(crop(pixels, format.area), format.width);
  if (Math.min(width, height) < LEAST_SIDE) return undefined;
  const encoder = new turbo.JPEGEncoder();
  try {
    const frame = { width, height, bitsPerSample: 8, componentCount: RGB_BYTES, isSigned: false };
    copyAsRgb(bgra, encoder.getDecodedBuffer(frame));
    encoder.setQuality(format.quality);
    encoder.setSubSampling(TJSAMP_420);
    encoder.setProgressive(0);
    encoder.encode();
    return new Uint8Array(encoder.getEncodedBuffer());
  } finally {
    encoder.delete();
  }
}
