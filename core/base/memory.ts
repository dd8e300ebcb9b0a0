/** How the two processes that run all day stay small. */

/** Deno's options for them: no helper threads or optimising compiler, a small young generation, no cache of compiled code held in memory, and `gc`. */
export const LOW_MEMORY_OPTIONS = [
  "--no-code-cache",
  "--v8-flags=--expose-gc,--single-threaded,--no-opt,--no-maglev,--max-semi-space-size=1,--optimize-for-size",
];

/** Collects this thread's garbage and gives the memory back, which V8 would put off for as long as it can. */
export function tidyMemory(): void {
  (globalThis as { gc?: (options: object) => void }).gc?.({ type: "major", execution: "sync", flavor: "last-resort" });
}

/** Tidying also throws compiled code away, so it waits for a lull unless the heap has grown a lot. */
const LULL_MS = 4000;
const TIDY_MS = 20_000;
/** Half of this is the young generation, which grows back as soon as there is work. */
const GROWN_BYTES = 4e6;

/** A function to call at each step, saying whether there was work. It tidies after work, in the next lull. */
export function tidier(release?: () => void): (worked: boolean) => void {
  let [workedAt, checkAt, tidiedAt, tidyBytes] = [0, 0, -Infinity, 0];
  return (worked) => {
    const at = performance.now();
    if (worked) workedAt = at;
    if (at < checkAt) return;
    checkAt = at + LULL_MS;
    const lull = workedAt > tidiedAt && at - workedAt >= LULL_MS && at - tidiedAt >= TIDY_MS;
    if (!lull && Deno.memoryUsage().heapTotal < tidyBytes + GROWN_BYTES) return;
    tidyMemory();
    release?.();
    [tidiedAt, tidyBytes] = [at, Deno.memoryUsage().heapTotal];
  };
}
