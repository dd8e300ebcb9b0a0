import { until } from "../support/scratch.ts";

/** The first answer of `status` that passes `test`. `box.json` runs the command. */
export function statusWhere(box, what, test, timeoutMs = undefined) {
  return until(what, async () => {
    const status = await box.json("status");
    return test(status) && status;
  }, timeoutMs);
}

export function isAlive(pid) {
  try {
    return !/\) Z /.test(Deno.readTextFileSync(`/proc/${pid}/stat`));
  } catch {
    return false;
  }
}
