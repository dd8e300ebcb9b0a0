import { Buffer } from "node:buffer";
import { WHOLE } from "../../core/screenshots/inspect.ts";

/** A picture in which `paint(x, y)` gives each pixel as 0xRRGGBB. */
export function painted(width, height, paint) {
  const words = Uint32Array.from({ length: width * height }, (_, at) => paint(at % width, Math.floor(at / width)));
  return { width, height, bgra: new Uint8Array(words.buffer) };
}

/** A negative of `visit` as the recorder would hand it over. */
export function shot(visit, more = {}) {
  const pixels = painted(64, 64, () => 0x3060c0);
  return { pixels, area: WHOLE, text: "", quality: 60, width: 1920, visit, erasures: 0, stamp: "none", ...more };
}

/** The pixels of a JPEG, decoded by ImageMagick. */
export async function decode(jpeg) {
  const child = new Deno.Command("convert", { args: ["jpg:-", "ppm:-"], stdin: "piped", stdout: "piped" }).spawn();
  const [{ stdout }] = await Promise.all([child.output(), new Blob([jpeg]).stream().pipeTo(child.stdin)]);
  const [head, width, height] = Buffer.from(stdout).toString("latin1", 0, 32).match(/^P6\s(\d+)\s(\d+)\s255\s/);
  const rgb = Buffer.from(stdout.subarray(head.length));
  return painted(Number(width), Number(height), (x, y) => rgb.readUIntBE(3 * (y * width + x), 3));
}

/** How many pixels are within `tolerance` of `colour`, 0xRRGGBB, in each channel. */
export function count({ bgra }, colour, tolerance = 24) {
  const [red, green, blue] = [colour >> 16, colour >> 8 & 255, colour & 255];
  const near = (at, value) => Math.abs(bgra[at] - value) <= tolerance;
  let found = 0;
  for (let at = 0; at < bgra.length; at += 4) found += near(at, blue) && near(at + 1, green) && near(at + 2, red);
  return found;
}

/** The share of the picture that has `colour`. */
export const share = (pixels, colour) => count(pixels, colour) / (pixels.width * pixels.height);
