/** Repairing the history, and bringing a backup into it. */

import { call } from "../api.ts";
import { act, ask, withProgress } from "../components/feedback.tsx";

export function repairHistory(): Promise<void> {
  return act(async () => {
    const { damaged, summary } = await withProgress("Checking the history…", call("repair", {}));
    // The banner of problems goes on to say what was recovered.
    return damaged ? "The history is repaired." : summary;
  });
}

/** Asks where the file is, since a page cannot learn that from the system's file chooser. */
export function importBackup(): Promise<void> {
  return act(async () => {
    const given = { path: "", key: "" };
    const body = (
      <>
        <p>What it holds is added to your history, under your present rules. Nothing is added twice.</p>
        <label class="entry-field">
          Path of the backup or export
          <input type="text" placeholder="~/daybook.db" onInput={(event) => given.path = event.currentTarget.value} />
        </label>
        <label class="entry-field">
          Its recovery key, if it is from another computer
          <input type="password" autocomplete="off" onInput={(event) => given.key = event.currentTarget.value} />
        </label>
      </>
    );
    if (!await ask({ title: "Import a backup", body, action: "Import" })) return undefined;
    return (await withProgress("Importing…", call("importFile", given))).summary;
  });
}

export const showDataFolder = (): Promise<void> => act(() => call("showDataFolder", {}));
