/** The key that the history is encrypted with. docs/privacy.md says where it is kept, and what that protects from. */

import { HOME_VARIABLE } from "../base/home.ts";
import type { Platform } from "../ports/platform.ts";
import { wrongKey } from "./errors.ts";
import { type HistoryKeys, Keys } from "./keys.ts";
import { readNote } from "./note.ts";
import type { Key } from "./recovery_key.ts";
import { keyFolder } from "./vault.ts";

export { KeyError } from "./errors.ts";
export type { HistoryKeys, Keys, Opens } from "./keys.ts";
export type { KeyPlace } from "./note.ts";
export { formatRecoveryKey, type Key, parseRecoveryKey, randomKey } from "./recovery_key.ts";

/** The keys of the data folder `home`, for the user that this process runs as. Nothing is read until it is needed. */
export async function openKeys(home: string, platform: Platform, promptMs?: number): Promise<Keys> {
  const userHome = Deno.env.get(HOME_VARIABLE) || readNote(home)?.userHome;
  const store = userHome ? await platform.openKeyStore(keyFolder(userHome)) : undefined;
  return new Keys(home, userHome, { store, promptMs });
}

/** Like `openKeys`, but only with the files under `userHome`, and never with the system's store. */
export function keysIn(home: string, userHome: string): Keys {
  return new Keys(home, userHome);
}

/** One key that is kept nowhere, for a history that is thrown away or a file whose key was given. */
export function fixedKeys(key: Key): HistoryKeys {
  return {
    create: () => key,
    own: () => key,
    find: (opens) => opens(key) ? key : undefined,
    unlock(opens): Key {
      if (!opens(key)) throw wrongKey("this process");
      return key;
    },
  };
}
