import assert from "node:assert/strict";
import { createLifetime, LINGER_MS, UNUSED_MS } from "./lifetime.ts";

function lifetimeWithClock() {
  let time = 0;
  const lifetime = createLifetime(() => time);
  return { ...lifetime, overAfter: (ms) => (time += ms, lifetime.over()) };
}

Deno.test("a server ends some minutes after its last request", () => {
  const life = lifetimeWithClock();
  assert.equal(life.overAfter(UNUSED_MS), false);
  life.used();
  assert.equal(life.overAfter(UNUSED_MS), false);
  assert.equal(life.overAfter(1), true);
});

Deno.test("a server lives while its window is open, and ends when it closes", () => {
  const life = lifetimeWithClock();
  life.windowOpened();
  assert.equal(life.overAfter(100 * UNUSED_MS), false);
  life.windowClosed();
  assert.equal(life.overAfter(LINGER_MS + 1), true);
});

Deno.test("closing the window leaves the server to a browser that has its address", () => {
  const life = lifetimeWithClock();
  life.shared();
  life.windowOpened();
  life.windowClosed();
  assert.equal(life.overAfter(UNUSED_MS), false);
  assert.equal(life.overAfter(1), true);
});
