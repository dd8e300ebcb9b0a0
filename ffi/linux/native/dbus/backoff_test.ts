import assert from "node:assert/strict";
import { Backoff } from "./backoff.ts";

Deno.test("a silent peer is left alone for longer each time, until it answers", () => {
  let now = 0;
  const backoff = new Backoff(() => now);
  const pauses = Array.from({ length: 7 }, () => {
    const start = now;
    backoff.lose(":1.5", 7);
    assert.ok(backoff.allows(":1.6"));
    while (!backoff.allows(":1.5")) now += 1000;
    return (now - start) / 1000;
  });
  assert.deepEqual(pauses, [2, 4, 8, 16, 32, 60, 60]);
  backoff.lose(":1.5", 7);
  backoff.hearLate(7);
  assert.deepEqual([backoff.allows(":1.5"), backoff.takeRecovery(), backoff.takeRecovery()], [true, true, false]);
});
