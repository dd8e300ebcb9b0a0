/**
 * The user's default keychain. It trusts the program that made an item, and daybook runs as several programs, which
 * change at each upgrade. So items are made and read by the system's `security` tool, and the user is never asked.
 */

import { fileIdentity } from "../../core/base/files.ts";
import { type KeyStore, KeyStoreError } from "../../core/ports/key_store.ts";
import { errSecItemNotFound, kSecUnlockStateStatus, noErr } from "./native/constants.ts";
import { load, NIL } from "./native/symbols.ts";
import type { NativeSystem } from "./native/system.ts";

const SECURITY = "/usr/bin/security";
const TIMEOUT_MS = 5000;
/** The tool exits with the low byte of the error. */
const NOT_FOUND = errSecItemNotFound & 0xff;

export function openKeychain(system: NativeSystem): KeyStore {
  /** It is asked first, since the tool would put up a prompt for a locked keychain at every try. */
  function state(): "absent" | "locked" | "open" {
    // A process with another HOME must not reach the user's keychain.
    const home = Deno.env.get("HOME");
    if (home && fileIdentity(`${home}/Library/Keychains`) === undefined) return "absent";
    const status = new Uint32Array(1);
    if (load(system, "Security").SecKeychainGetStatus(NIL, status) !== noErr) return "absent";
    return status[0]! & kSecUnlockStateStatus ? "open" : "locked";
  }

  function security(args: string[], input = ""): string | undefined {
    const found = state();
    if (found !== "open") throw new KeyStoreError(found);
    const { code, output } = system.converse(SECURITY, args, input, TIMEOUT_MS);
    if (code === null) throw new KeyStoreError("slow");
    if (code === NOT_FOUND) return undefined;
    if (code !== 0) throw new KeyStoreError("refused", `security exited with ${code}`);
    return output.trim();
  }

  return {
    name: "the login keychain",
    isRunning: () => state() !== "absent",
    read: (id) => security(["find-generic-password", "-s", "daybook", "-a", id, "-w"]),
    write(id, secret) {
      // With -i the command is read from standard input, which keeps the secret out of the list of processes.
      security(["-i"], `add-generic-password -U -s daybook -a ${id} -w ${secret}\n`);
    },
  };
}
