import assert from "node:assert/strict";
import * as fc from "fast-check";
import { lazilySorted } from "./heap.ts";

Deno.test("a lazy sort gives what a sort does", async () => {
  const rising = (a, b) => a - b;
  const property = fc.property(
    fc.array(fc.nat(20), { maxLength: 40, size: "max" }),
    (items) => assert.deepEqual([...lazilySorted([...items], rising)], items.toSorted(rising)),
  );
  await fc.assert(property, { seed: 1 });
});
