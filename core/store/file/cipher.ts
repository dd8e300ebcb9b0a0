/**
 * Telling a wrong key from damage. Either makes the first page fail its check, so an encrypted history begins with a
 * hash of its key, in the place of a salt, which a raw key does not need. If that hash is the key's, the page is damaged.
 */

import { SqliteError } from "../../base/sqlite_addon.ts";
import { Database, isDamage } from "./database.ts";

const SALT_BYTES = 16;
const PLAIN_START = "SQLite format 3\0";
/** Bytes 16 to 23 stay plain: the page size, two versions, the room for the cipher, and three constants. */
// deno-lint-ignore no-control-regex
const ENCRYPTED_START = /^[^]{16}\x08\x00[\x01\x02]{2}[^\x00]@ {2}/;
const HEADER_BYTES = 24;

/** What the history that `key` encrypts begins with. */
export function saltOf(key: Uint8Array): Uint8Array {
  // Loading node:crypto is slow, and only a new or an unreadable file needs it.
  const { hash } = globalThis.process.getBuiltinModule("node:crypto");
  return hash("sha256", `daybook history ${key.toHex()}`, "buffer").subarray(0, SALT_BYTES);
}

/** What a file is that begins with `head`. */
export function kindOf(head: Uint8Array): "plain" | "encrypted" | "unknown" {
  const start = String.fromCharCode(...head.subarray(0, HEADER_BYTES));
  if (start.startsWith(PLAIN_START)) return "plain";
  return ENCRYPTED_START.test(start) ? "encrypted" : "unknown";
}

/** The first bytes of a file. Closing a file ends all of this process's locks on it, so no connection may have it open. */
export function headOf(path: string): Uint8Array {
  using file = Deno.openSync(path);
  const head = new Uint8Array(HEADER_BYTES);
  file.readSync(head);
  return head;
}

/** Whether `error`, which opening the encrypted file at `path` threw, says that `key` is not its key. */
export function isWrongKey(error: unknown, path: string, key: Uint8Array): boolean {
  if (!(error instanceof SqliteError) || error.code !== "SQLITE_NOTADB") return false;
  return !headOf(path).toHex().startsWith(saltOf(key).toHex());
}

/** Whether `key` is the key of the encrypted file at `path`, be that sound or damaged. */
export function isKeyOf(path: string, key: Uint8Array): boolean {
  try {
    new Database(path, { key, mode: "salvage" }).close();
    return true;
  } catch (error) {
    if (!isDamage(error)) throw error;
    return !isWrongKey(error, path, key);
  }
}
