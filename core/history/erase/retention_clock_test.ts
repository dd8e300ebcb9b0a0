import assert from "node:assert/strict";
import { seededRandom } from "../../../tests/support/history_generator.ts";
import { nextReading } from "./retention_clock.ts";
import { DAY_MS, HOUR_MS } from "../../base/time/mod.ts";

/** A machine that reads its clock when it starts or wakes, when the clock is set, and every hour. */
function machine() {
  const it = { real: 0, offset: 0, uptime: 60_000, reading: { trusted: 0, uptime: null, jumps: [] } };
  const read = () => it.reading = nextReading(it.reading, it.real + it.offset, it.uptime);
  const sleep = (ms) => {
    it.real += ms;
    it.uptime += ms;
    read();
  };
  read();
  return Object.assign(it, {
    sleep,
    run: (hours) => Array.from({ length: hours }, () => sleep(HOUR_MS)),
    off(ms) {
      it.real += ms;
      it.uptime = 0;
      sleep(60_000);
    },
    setClock(offset) {
      it.offset = offset;
      sleep(9000);
    },
    lag: () => it.real - it.reading.trusted,
  });
}

Deno.test("no wrong clock that is put right within two days ages history beyond the real time", () => {
  for (let seed = 0; seed < 200; seed++) {
    const random = seededRandom(seed);
    const it = machine();
    for (let round = 0; round < 10; round++) {
      for (let step = 0; step < 6; step++) {
        const choice = random();
        if (choice < 0.5) it.setClock(Math.round((random() - 0.3) * 10 ** (5 + 6 * random())));
        else if (choice < 0.7) it.run(4);
        else if (choice < 0.9) it.sleep(Math.round(random() * 8 * HOUR_MS));
        else it.off(Math.round(random() * 8 * HOUR_MS));
        assert.ok(it.lag() >= -5000, `seed ${seed}: ${-it.lag()} ms ahead`);
      }
      it.setClock(0);
      it.run(73);
      assert.equal(it.lag(), 0, `seed ${seed}`);
    }
  }
});

Deno.test("nightly shutdowns keep retention a few days behind at most, and sleep not at all", () => {
  for (let seed = 0; seed < 20; seed++) {
    const random = seededRandom(seed);
    const shutDown = machine();
    const suspended = machine();
    for (let day = 0; day < 200; day++) {
      const hours = 1 + Math.floor(random() * 12);
      shutDown.run(hours);
      shutDown.off((24 - hours) * HOUR_MS);
      suspended.run(hours);
      suspended.sleep((24 - hours) * HOUR_MS);
      assert.ok(shutDown.lag() < 3 * DAY_MS, `seed ${seed}, day ${day}`);
      assert.equal(suspended.lag(), 0);
    }
  }
});

Deno.test("weeks with the machine off count once the clock has held for three days", () => {
  const it = machine();
  it.run(1);
  it.off(40 * DAY_MS);
  it.run(71);
  assert.equal(it.lag(), 40 * DAY_MS);
  it.run(1);
  assert.equal(it.lag(), 0);
});
