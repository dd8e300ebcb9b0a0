/** What processes cost, from /proc. */

import { ifExists } from "../../core/base/files.ts";

const TICK_MS = 10;

function read(path) {
  try {
    return Deno.readTextFileSync(`/proc/${path}`);
  } catch {
    return "";
  }
}

/** The fields of /proc/PID/stat from the state on. */
const stat = (pid) => read(`${pid}/stat`).replace(/^.*\) /s, "").split(" ").map(Number);
const sum = (values) => values.reduce((total, value) => total + (value || 0), 0);
const allPids = () => [...Deno.readDirSync("/proc")].map(({ name }) => Number(name)).filter(Boolean);

/** `roots` and all their descendants. */
export function family(...roots) {
  const parents = allPids().map((pid) => [pid, stat(pid)[1]]);
  const found = new Set(roots);
  for (const member of found) for (const [pid, parent] of parents) if (parent === member) found.add(pid);
  return [...found];
}

/** The processes whose HOME is `home` and whose name matches. */
export function named(home, name) {
  return allPids().filter((pid) => name.test(read(`${pid}/comm`)) && read(`${pid}/environ`).includes(`HOME=${home}\0`));
}

/** CPU time so far, with that of the children that have ended. */
export function cpuMs(pids) {
  const threads = (pid) => ifExists(() => [...Deno.readDirSync(`/proc/${pid}/task`)]) ?? [];
  const own = (pid) => sum(threads(pid).map(({ name }) => parseInt(read(`${pid}/task/${name}/schedstat`)))) / 1e6;
  return sum(pids.map((pid) => own(pid) + sum(stat(pid).slice(13, 15)) * TICK_MS));
}

const field = (pids, file, name) =>
  sum(pids.map((pid) => Number(read(`${pid}/${file}`).match(`(?:^|\n)${name}: *(\\d+)`)?.[1])));

export const memoryMb = (pids) => ({
  pss: field(pids, "smaps_rollup", "Pss") / 1024,
  anonymous: field(pids, "smaps_rollup", "Pss_Anon") / 1024,
});

export const writtenMb = (pids) => field(pids, "io", "write_bytes") / 1e6;

export const handedOverMb = (pids) => field(pids, "io", "wchar") / 1e6;

export const descriptors = (pids) => sum(pids.map((pid) => [...Deno.readDirSync(`/proc/${pid}/fd`)].length));

/** The share of one core, in percent, that each group of processes takes while `work` runs. */
export async function cpuShares(groups, work) {
  const [before, began] = [groups.map(cpuMs), performance.now()];
  await work();
  return groups.map((pids, i) => 100 * (cpuMs(pids) - before[i]) / (performance.now() - began));
}
