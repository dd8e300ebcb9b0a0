/** Keeping memory small, in the two processes that run all day and in long jobs. */

/** For those that run all day: no helper threads, top-tier compiler or code cache, and a small young generation. */
export const LOW_MEMORY_OPTIONS = [
  "--no-code-cache",
  "--v8-flags=--expose-gc,--single-threaded,--no-opt,--max-semi-space-size=1,--optimize-for-size",
];

let { gc } = globalThis as { gc?: (options?: object) => void };

/** V8's garbage collector. A process that was not started with --expose-gc gets it from a new context. */
function collector(): NonNullable<typeof gc> {
  if (gc) return gc;
  globalThis.process.getBuiltinModule("node:v8").setFlagsFromString("--expose-gc");
  gc = globalThis.process.getBuiltinModule("node:vm").runInNewContext("gc");
  return gc!;
}

/** Collects this thread's garbage and gives the memory back, which V8 would put off for as long as it can. */
export function tidyMemory(): void {
  collector()({ type: "major", execution: "sync", flavor: "last-resort" });
}

/** Tidying takes some 20 ms and throws compiled code away, so it waits for a lull unless the heap has grown a lot. */
const LULL_MS = 20_000;
const CHECK_MS = 4000;
/** A third of this is the young generation, which grows back as soon as there is work. */
const GROWN_BYTES = 8e6;

/** A function to call at each step, saying whether there was work. It tidies after work, in the next lull. */
export function tidier(release?: () => void): (worked: boolean) => void {
  let workedAt = 0;
  let checkAt = 0;
  let tidiedAt = -Infinity;
  let tidyBytes = 0;
  return (worked) => {
    const at = performance.now();
    if (worked) workedAt = at;
    if (at < checkAt) return;
    checkAt = at + CHECK_MS;
    const lull = workedAt > tidiedAt && at - workedAt >= LULL_MS;
    if (!lull && Deno.memoryUsage().heapTotal < tidyBytes + GROWN_BYTES) return;
    tidyMemory();
    release?.();
    tidiedAt = at;
    tidyBytes = Deno.memoryUsage().heapTotal;
  };
}

const MAX_GARBAGE_BYTES = 48 * 1024 * 1024;
let alive = 0;

function usedBytes(): number {
  const { heapUsed, external } = Deno.memoryUsage();
  return heapUsed + external;
}

/**
 * Call it often in a job that streams much text. Left to itself, V8 lets dead text pile up to several times what is
 * alive; this collects it as soon as there is more than a little.
 */
export function limitGarbage(): void {
  if (usedBytes() - alive < MAX_GARBAGE_BYTES) return;
  collector()();
  alive = usedBytes();
}
