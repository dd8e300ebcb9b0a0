/** key.json in the data folder, which says which key the history has. It holds nothing secret, and can be made again. */

import { readText, replaceFile } from "../base/files.ts";
import { isKeyId } from "./recovery_key.ts";

export type KeyPlace = "keyring" | "file";

export interface KeyNote {
  id: string;
  /** Where the key was last found. */
  place: KeyPlace;
  /** The user has been given the recovery key. */
  saved: boolean;
  /** The user's home directory, for a process that is not told of it. */
  userHome?: string;
}

export const notePath = (home: string): string => `${home}/key.json`;

/** The note, unless there is none that makes sense. */
export function readNote(home: string): KeyNote | undefined {
  try {
    const note = JSON.parse(readText(notePath(home)) ?? "null");
    return isKeyId(note?.id) ? note : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

export function writeNote(home: string, note: KeyNote): void {
  replaceFile(notePath(home), `${JSON.stringify(note, null, 2)}\n`);
}
