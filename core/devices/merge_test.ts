import assert from "node:assert/strict";
import * as fc from "fast-check";
import { interleave, newestFirst, readPlaces } from "./merge.ts";
import { shareTime } from "./time.ts";

const SEEDED = { seed: 24, numRuns: 200 };
const NAMES = ["a", "b", "c"];

Deno.test("pages of any size give each item of each device once, newest first", () => {
  const device = fc.record({ times: fc.array(fc.nat(20), { maxLength: 12 }), size: fc.integer({ min: 1, max: 5 }) });
  const property = fc.property(fc.tuple(device, device, device), fc.integer({ min: 1, max: 6 }), (devices, limit) => {
    function pageOf(name, cursor) {
      const { times, size } = devices[NAMES.indexOf(name)];
      const all = times.toSorted((a, b) => b - a).map((ms, id) => ({ id, ts: new Date(ms).toISOString() }));
      const from = Number(cursor.slice(1));
      const items = all.slice(from, from + size);
      const cursors = Array.from({ length: items.length + 1 }, (_, at) => `c${from + at}`);
      return { device: name, items, cursors, next: from + size < all.length ? cursors.at(-1) : undefined };
    }
    const seen = [];
    for (let cursor = "a:c0,b:c0,c:c0"; cursor;) {
      const pages = [...readPlaces(cursor, NAMES)].map(([name, place]) => pageOf(name, place));
      const shown = interleave(pages, newestFirst, []).candidates.slice(0, limit);
      seen.push(...shown.map(({ item }) => item(Infinity)));
      cursor = shown.at(-1)?.cursor();
    }
    const expected = devices.flatMap(({ times }) => times).sort((a, b) => b - a);
    assert.deepEqual(seen.map(({ ts }) => Date.parse(ts)), expected);
    assert.equal(new Set(seen.map(({ id }) => id)).size, expected.length);
  });
  fc.assert(property, SEEDED);
});

Deno.test("each moment counts once, as spent or as not recorded", () => {
  const moments = fc.uniqueArray(fc.nat(29));
  const property = fc.property(fc.tuple(moments, moments, moments), (devices) => {
    const answers = devices.map((starts, at) => ({
      device: NAMES[at],
      answer: {
        past: { since: 0, until: 32 },
        recorded: starts.map((since) => ({ since, until: since + 3 })),
        labels: [{ label: {}, wanted: true, stretches: starts.map((since) => [since, since + 3, 1]) }],
      },
    }));
    const { stretches, unrecordedMs } = shareTime(answers);
    const busy = new Set(devices.flat().flatMap((since) => [since, since + 1, since + 2])).size;
    assert.equal(stretches.reduce((sum, { since, until }) => sum + until - since, 0), busy);
    assert.equal(unrecordedMs, 32 - busy);
  });
  fc.assert(property, SEEDED);
});
