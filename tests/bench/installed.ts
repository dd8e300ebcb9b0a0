/** What the benchmarks of a new process share: the command as npm installs it, and a fair way to compare times. */

import { join } from "node:path";
import { bundlePrograms } from "../../core/app/bundle.ts";
import { BUNDLE, installPath } from "../../core/base/install.ts";
import { copyPaths } from "../../packaging/contents.ts";

const LAUNCHER = "packaging/npm/daybook";

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Lays out the npm package in `folder`, and returns the path of its command. */
export async function installIn(folder) {
  await bundlePrograms(join(folder, BUNDLE));
  copyPaths(installPath(""), folder, ["assets", LAUNCHER]);
  return layOutAround(folder);
}

/** Gives the bundled programs in `folder` their Deno, and returns the path of the command. */
export function layOutAround(folder) {
  const denoFolder = join(folder, "node_modules", "@deno", "build");
  Deno.mkdirSync(denoFolder, { recursive: true });
  Deno.symlinkSync(Deno.execPath(), join(denoFolder, "deno"));
  return join(folder, LAUNCHER);
}

/** The median milliseconds of each of `jobs`. They take turns, so that other load on the machine slows all alike. */
export async function timeInTurns(jobs, rounds) {
  const times = Object.fromEntries(Object.keys(jobs).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, job] of Object.entries(jobs)) {
      const began = performance.now();
      await job();
      times[name].push(performance.now() - began);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, median(all)]));
}
