/** Showing the recovery key, and taking one back. */

import type { JSX } from "preact";
import type { Status } from "../../core/app/answers.ts";
import { call } from "../api.ts";
import { Button } from "../components/controls.tsx";
import { act, ask, copy } from "../components/feedback.tsx";
import { Row } from "../components/layout.tsx";

const PLACES: Record<Status["encryption"]["key"], string> = {
  keyring: "Its key is in the system's keyring.",
  file: "Its key is in a private file, until there is a keyring.",
};

/** Shows the key in a dialog, and ends the reminder if the user says that they have saved it. */
export function saveRecoveryKey(): Promise<void> {
  return act(async () => {
    const { key } = await call("showKey", {});
    const body = (
      <>
        <p>
          If this computer's copy of the key is lost, nothing else opens your history or its backups. Keep it somewhere
          else, such as a password manager.
        </p>
        <div class="recovery-key">
          <code>{key}</code>
          <Button onClick={() => copy(key)}>Copy</Button>
        </div>
      </>
    );
    if (await ask({ title: "Your recovery key", body, action: "I have saved it" })) await call("markKeySaved", {});
  });
}

/** Asks for the key in a dialog. */
export function restoreRecoveryKey(): Promise<void> {
  return act(async () => {
    let key = "";
    const body = (
      <div class="recovery-key">
        <input
          type="password"
          aria-label="Recovery key"
          placeholder="daybook-key-…"
          autocomplete="off"
          onInput={(event) => key = event.currentTarget.value}
        />
      </div>
    );
    if (!await ask({ title: "Enter your recovery key", body, action: "Restore" })) return;
    await call("restoreKey", { key });
    return "The key is restored.";
  });
}

export function EncryptionRow({ encryption }: Pick<Status, "encryption">): JSX.Element {
  return (
    <Row title="History is encrypted" note={PLACES[encryption.key]}>
      <Button icon="lock" onClick={saveRecoveryKey}>Show recovery key…</Button>
    </Row>
  );
}
