/** Signals `child` unless it has ended. Its `kill` throws then, even before its `status` has said so. */
export function killIfRunning(child: Deno.ChildProcess | undefined, signal: Deno.Signal = "SIGTERM"): void {
  try {
    child?.kill(signal);
  } catch (error) {
    if (!(error instanceof TypeError && /already terminated/.test(error.message))) throw error;
  }
}
