/** The store as a test's own process opens it: with the keys of the scratch HOME, and never the real one's. */

import { dirname } from "node:path";
import { Keys } from "../../core/keys/keys.ts";
import { keyFolder } from "../../core/keys/vault.ts";
import { KeyStoreError } from "../../core/ports/key_store.ts";
import { openStore } from "../../core/store/mod.ts";

const dpapi = Deno.build.os === "windows" ? await import("../../ffi/windows/dpapi.ts") : undefined;

/**
 * Windows always has a store for keys, so the commands that a test runs put theirs there. Its files lie in the scratch
 * HOME, and this process reads them. The keys that it makes itself go to plain files, as on the other systems.
 */
function commandsStore(userHome) {
  if (!dpapi) return undefined;
  return {
    ...dpapi.openDpapi(keyFolder(userHome)),
    isRunning: () => false,
    write() {
      throw new KeyStoreError("absent");
    },
  };
}

/** The keys of the data folder `home`, which lies directly in its scratch HOME. */
export function keysOf(home) {
  const userHome = dirname(home);
  return new Keys(home, userHome, { store: commandsStore(userHome) });
}

export const openTestStore = (home, options = {}) => openStore(home, { keys: keysOf(home), ...options });
