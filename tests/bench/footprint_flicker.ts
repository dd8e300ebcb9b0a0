/** What a screen that never stops changing adds to the history. Both recorders run on a fake desktop and clock. */

import { join } from "node:path";
import { recorderWithFakeDesktop } from "../support/fake_desktop.ts";
import { seededRandom } from "../support/history_generator.ts";
import { compare, words } from "./footprint_work.ts";

const HOURS = 1;
const TICK_MS = 1000;
const ROWS = 40;

const random = seededRandom(4);
const price = () => (1000 * random()).toFixed(2);
const SHARES = Array.from({ length: ROWS }, () => words(2).toUpperCase());
const quote = (name) => [name, price(), price(), price(), price()].join("\t");
const logLine = (second) => `${second}.${price()} INFO request ${random().toString(16).slice(2, 10)} ${words(6)}`;

/** Each makes the next screen from the rows of the last. */
const SCREENS = {
  "a ticker": (rows) => SHARES.map((name, at) => rows[at] && random() < 0.5 ? rows[at] : quote(name)),
  "a log of 10 lines a second": (rows, second) =>
    [...rows, ...Array.from({ length: 10 }, () => logLine(second))].slice(-ROWS),
};

/** The megabytes that a day of `screens` takes once it is compressed. */
async function dailyMb(openRig, screens) {
  await using rig = openRig();
  const { store, desktop, clock } = rig;

  /** A block is compressed once it is no longer of the newest day. */
  function sealedBytes() {
    desktop.open();
    clock.jump(24 * 3_600_000);
    desktop.open("page", { text: "tomorrow" });
    clock.advance(TICK_MS);
    // A backup has no free pages.
    const copy = join(rig.root, crypto.randomUUID());
    store.backup(copy);
    return Deno.statSync(copy).size;
  }

  const before = sealedBytes();
  for (const text of screens) {
    desktop.change({ text });
    clock.advance(TICK_MS);
  }
  return (sealedBytes() - before) / 1e6 * 24 / HOURS;
}

export async function flicker(loadFormer) {
  const former = await loadFormer("../tests/support/fake_desktop.ts");
  for (const [name, next] of Object.entries(SCREENS)) {
    let rows = [];
    const screens = Array.from({ length: HOURS * 3600 }, (_, second) => {
      rows = next(rows, second);
      return rows.join("\n");
    });
    const sizes = [
      await dailyMb(former.recorderWithFakeDesktop, screens),
      await dailyMb(recorderWithFakeDesktop, screens),
    ];
    compare(`stored in 24 hours of ${name}`, sizes, " MB", 0.2);
  }
}
