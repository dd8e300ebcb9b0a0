import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Sieve } from "./sieve.ts";

const word = fc.string({ unit: fc.constantFrom(..."abcд会"), minLength: 1, maxLength: 7 });

/** The fewest units added, dropped, changed or swapped that make `a` into `b`, by trying every way. */
function edits(a, b) {
  if (!a || !b) return a.length + b.length;
  if (a[0] === b[0]) return edits(a.slice(1), b.slice(1));
  const swapped = a[0] === b[1] && a[1] === b[0] ? edits(a.slice(2), b.slice(2)) : Infinity;
  return 1 + Math.min(edits(a.slice(1), b), edits(a, b.slice(1)), edits(a.slice(1), b.slice(1)), swapped);
}

const passes = (sieve, word) =>
  [...word].every((_, at) => sieve.read(at, word.charCodeAt(at))) && sieve.passes(word.length);

Deno.test("a sieve passes just the words that are near its own, or that hold it", async () => {
  const property = fc.property(word, fc.array(word), fc.nat(3), (own, others, most) => {
    const near = Sieve.near(own, most);
    const holding = Sieve.holding(own.slice(0, 3));
    for (const other of others) {
      assert.equal(passes(near, other), edits(own, other) <= most, other);
      assert.equal(passes(holding, other), other.includes(own.slice(0, 3)), other);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
