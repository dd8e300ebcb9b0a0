import { UserError } from "../base/errors.ts";
import type { Problem } from "../model.ts";
import type { KeyStoreError, KeyStoreFault } from "../ports/key_store.ts";

const GOES_ON = "Nothing has been changed, and a running daybook goes on by itself.";
const RESTORE = "`daybook key restore` takes the recovery key.";
const START_ANEW = "To begin a new history instead, move the data folder away.";

/** The key cannot be had just now. This says nothing of the history, which is left as it is. */
export class KeyError extends UserError {
  constructor(readonly reason: KeyStoreFault | "missing" | "wrong", readonly problem: Problem) {
    super(`${problem.cause} ${problem.remedy}`);
  }
}

/** Puts into words a fault of the system's store, which users know as `name`. */
export function unreachableKey({ fault, message }: KeyStoreError, name: string): KeyError {
  const [state, remedy] = {
    locked: ["is locked", `Unlock it. ${GOES_ON}`],
    slow: ["does not answer", `Try again, or log out and in. ${GOES_ON}`],
    absent: ["cannot be reached", `Start it, or run daybook in your desktop session. If it is gone, ${RESTORE}`],
    refused: [`refused (${message})`, `If that lasts, ${RESTORE}`],
  }[fault] as [string, string];
  return new KeyError(fault, { cause: `The history's key is kept by ${name}, which ${state}.`, remedy });
}

/** `where` is the file or the store that should have held the key. */
export function missingKey(where: string): KeyError {
  const cause = `The history is encrypted, and its key was not found in ${where}.`;
  return new KeyError("missing", { cause, remedy: `${RESTORE} ${START_ANEW}` });
}

export function wrongKey(where: string): KeyError {
  const cause = `The history is encrypted, and the key in ${where} does not open it.`;
  return new KeyError("wrong", { cause, remedy: `${RESTORE} ${START_ANEW}` });
}
