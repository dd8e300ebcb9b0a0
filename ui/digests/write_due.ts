import { call } from "../api.ts";
import { act, withProgress } from "../components/feedback.tsx";
import { refresh, status } from "../live.ts";

/** Writes the digests that are due, and says how that went. */
export function writeDue(): Promise<void> {
  return act(async () => {
    const before = status.value?.digests.lastSuccess;
    const { success } = await withProgress("Writing digests…", call("runDigests", {}));
    await refresh();
    const { error, lastSuccess } = status.value!.digests;
    if (!success) throw new Error(error ?? "The digests could not be written.");
    return lastSuccess === before ? "No digest is due yet." : "The digests that were due are written.";
  });
}
