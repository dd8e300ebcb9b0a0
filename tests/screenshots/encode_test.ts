import assert from "node:assert/strict";
import * as fc from "fast-check";
import { encode } from "../../core/screenshots/encode.ts";
import { WHOLE } from "../../core/screenshots/inspect.ts";
import { pack, unpack } from "../../core/screenshots/wire.ts";
import { count, decode, painted, share, shot } from "./pixels.ts";

const [RED, BLUE] = [0xe02010, 0x1040e0];
const roundTrip = async (pixels, format) =>
  decode(await encode(pixels, { area: WHOLE, quality: 85, width: 1920, ...format }));

Deno.test("a picture keeps its colours and shape, and is shrunk but never enlarged", async () => {
  const pixels = painted(1283, 401, (x) => x < 321 ? RED : BLUE);
  for (const [width, size] of [[1920, [1283, 401]], [640, [640, 200]]]) {
    const picture = await roundTrip(pixels, { width });
    assert.deepEqual([picture.width, picture.height], size);
    assert.ok(Math.abs(share(picture, RED) - 0.25) < 0.01 && Math.abs(share(picture, BLUE) - 0.75) < 0.01);
  }
});

Deno.test("shrinking averages, so thin lines neither vanish nor turn into stripes", async () => {
  const picture = await roundTrip(painted(1920, 240, (x) => x % 2 ? 0xffffff : 0), { width: 640 });
  assert.ok(count(picture, 0x808080, 40) > 0.99 * 640 * 80);
});

Deno.test("nothing outside the area is in the picture, not even by a pixel", async () => {
  const pixels = painted(1200, 760, (x, y) => x >= 4 && x < 1196 && y >= 87 && y < 756 ? BLUE : RED);
  const area = { left: 4 / 1200, top: 87 / 760, right: 1196 / 1200, bottom: 756 / 760 };
  const picture = await roundTrip(pixels, { area });
  assert.deepEqual([picture.width, picture.height, count(picture, BLUE, 4)], [1192, 669, 1192 * 669]);
});

Deno.test("a sliver of a window gives no picture", async () => {
  for (const [width, height] of [[1, 1], [5000, 1], [1, 3000], [5000, 40]]) {
    assert.equal(await encode(painted(width, height, () => BLUE), { area: WHOLE, quality: 85, width: 640 }), undefined);
  }
});

Deno.test("noise at the highest quality is encoded whole, also at the smallest size", async () => {
  for (const side of [64, 65, 500]) {
    const noise = painted(
      side,
      side,
      (x, y) => (Math.imul((x + 7) * (y + 13) * (x ^ y), 2654435761) >>> 8 & 0x010101) * 255,
    );
    const picture = await roundTrip(noise, { quality: 95 });
    assert.deepEqual([picture.width, picture.height], [side, side]);
  }
});

Deno.test("a negative comes through the pipe however it is split, and one that is cut short is none", async () => {
  const property = fc.property(fc.string({ unit: "grapheme" }), fc.integer({ min: 1, max: 999 }), fc.nat(), check);
  function check(text, piece, cut) {
    const sent = shot(7, { text });
    const bytes = Uint8Array.from(pack(sent).flatMap((part) => [...part]));
    const source = (rest) => ({
      readSync(into) {
        const part = rest.subarray(0, Math.min(piece, into.length));
        into.set(part);
        rest = rest.subarray(part.length);
        return part.length || null;
      },
    });
    assert.deepEqual(unpack(source(bytes)), sent);
    assert.equal(unpack(source(bytes.subarray(0, cut % bytes.length))), undefined);
  }
  await fc.assert(property, { seed: 8, numRuns: 40 });
});
