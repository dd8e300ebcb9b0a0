import assert from "node:assert/strict";
import * as fc from "fast-check";
import { recorderWithFakeDesktop } from "../../../tests/support/fake_desktop.ts";

const MINUTE_MS = 60_000;

/** Twenty rows that no other `tick` has. */
const quotes = (tick) => Array.from({ length: 20 }, (_, row) => `Share ${row} is at ${tick}.${row} points`).join("\n");

/** Shows `screenAt(tick)` for half a second each, in the front window or with `terminal` in its terminal. */
function play(rig, ms, screenAt, { terminal = false } = {}) {
  for (let tick = 0; tick < ms / 500; tick++) {
    if (terminal) rig.desktop.set("Terminal", screenAt(tick));
    else rig.desktop.change({ text: screenAt(tick) });
    rig.clock.advance(500);
  }
}

/** A recorder in front of a ticker that has been running for long enough to count as flickering. */
function beforeTicker() {
  const rig = recorderWithFakeDesktop();
  rig.desktop.open("ticker");
  play(rig, 1.5 * MINUTE_MS, (tick) => quotes(-tick));
  return rig;
}

Deno.test("a ticker is stored whole every two minutes, when it comes to rest, and on leaving", async () => {
  await using rig = beforeTicker();
  const before = rig.snapshots().length;
  play(rig, 4 * MINUTE_MS, quotes);
  assert.deepEqual(rig.snapshots().slice(before).map((text) => text.split("\n").length), [20, 20]);
  play(rig, 10_000, () => quotes(1000));
  assert.equal(rig.snapshots().at(-1), quotes(1000));

  play(rig, 1.5 * MINUTE_MS, quotes);
  play(rig, 4500, () => quotes(2000));
  rig.desktop.open("editor");
  rig.clock.advance(100);
  assert.equal(rig.snapshots().at(-1), quotes(2000));
});

Deno.test("whatever stood for 10 s is stored, however the screen around it changes", async () => {
  const step = fc.record({
    ms: fc.oneof(
      { weight: 30, arbitrary: fc.integer({ min: 100, max: 2500 }) },
      { weight: 1, arbitrary: fc.integer({ min: 2500, max: 12_000 }) },
    ),
    /** Which of the slower rows is replaced, if there is one of that number. */
    row: fc.nat(7),
  });
  const steps = fc.array(step, { minLength: 150, maxLength: 200 });
  let thinned = 0;
  const property = fc.asyncProperty(fc.noBias(steps), async (steps) => {
    await using rig = recorderWithFakeDesktop();
    rig.desktop.open("ticker");
    const rows = [];
    const stood = new Set();
    for (const [tick, { ms, row }] of steps.entries()) {
      if (row < 4) rows[row] = { name: `item${tick}x`, since: rig.clock.now() };
      // Two of the rows stand whole, and in the others only the name does.
      const lines = rows.map(({ name }, row) => row < 2 ? `${name} is new` : `${name} is at ${tick}`);
      rig.desktop.change({ text: [...lines, quotes(tick)].join("\n") });
      rig.clock.advance(ms);
      rows.forEach(({ name, since }) => rig.clock.now() - since >= 10_000 && stood.add(name));
      if (ms >= 10_000) stood.add(quotes(tick));
    }
    // Without a chance to store more, as in a crash.
    const stored = rig.snapshots().join("\n");
    assert.deepEqual([...stood].filter((text) => !stored.includes(text)), []);
    thinned += rig.events("content.snapshot").filter(({ truncated }) => truncated).length;
  });
  await fc.assert(property, { seed: 26, numRuns: 20, endOnFailure: true });
  assert.ok(thinned > 20);
});

Deno.test("a line that stands is still known for a secret by a passing line above it", async () => {
  await using rig = beforeTicker();
  const screen = (tick) => `${quotes(tick)}\n${tick}. Your password is:\nZebra7731x\nA headline`;
  play(rig, 15_000, screen);
  assert.match(rig.snapshots().at(-1), /A headline/);
  assert.doesNotMatch(rig.snapshots().join("\n"), /Zebra7731x/);
});

Deno.test("a clock, or a log whose lines stay for a while, takes nothing from a snapshot", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.open("log");
  const line = (number) => `request ${number} was answered from the cache of the second server in good time`;
  const screen = (tick) => [`time ${tick}`, ...Array.from({ length: 30 }, (_, row) => line(tick + row))].join("\n");
  play(rig, 2 * MINUTE_MS, screen);
  assert.deepEqual(new Set(rig.snapshots().map((text) => text.split("\n").length)), new Set([31]));
});

Deno.test("the end of a long flood in a terminal is kept, also what scrolled past", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.open("terminal");
  rig.desktop.focus("Terminal", { role: "terminal", value: "$ " });
  play(rig, 100_000, (tick) => tick === 197 ? "error: no such rule" : quotes(tick), { terminal: true });
  const during = rig.snapshots().length;
  rig.clock.advance(10_000);
  assert.ok(during < 16);
  assert.match(rig.snapshots().at(-1), /error: no such rule/);
});
