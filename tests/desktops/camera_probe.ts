/** Runs inside a desktop. It pictures the window with the key that is given, and prints its size and colours. */

import { openCamera } from "../../ffi/linux/camera/camera.ts";

const [key] = Deno.args;
const camera = openCamera();
using _aimed = camera.aim(key);
const pixels = camera.shoot(key);
const counts = new Map();
for (const word of pixels ? new Uint32Array(pixels.bgra.slice().buffer) : []) {
  const colour = (word & 0xffffff).toString(16).padStart(6, "0");
  counts.set(colour, (counts.get(colour) ?? 0) + 1);
}
const colours = [...counts].sort((a, b) => b[1] - a[1]).map(([colour]) => colour);
console.log(JSON.stringify(pixels && { width: pixels.width, height: pixels.height, colours }));
