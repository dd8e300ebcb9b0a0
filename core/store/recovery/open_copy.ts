/** Opening a copy of a history that may be damaged, of either format, and under any of the user's keys. */

import { UserError } from "../../base/errors.ts";
import { headOf, isKeyOf, kindOf } from "../file/cipher.ts";
import { damagedFile, Database, isDamage } from "../file/database.ts";
import { PAGE_BYTES } from "../file/schema.ts";
import { graftSchema } from "./schema_graft.ts";

/** Gives the first of the keys at hand that `opens` accepts. */
export type FindKey = (opens: (key: Uint8Array) => boolean) => Uint8Array | undefined;

/** The file is encrypted with none of the keys at hand. */
export class ForeignKey extends UserError {}

function tryOpen(copy: string, key?: Uint8Array): Database | undefined {
  try {
    return new Database(copy, { key, busyMs: 0, mode: "salvage" });
  } catch (error) {
    if (isDamage(error)) return undefined;
    throw error;
  }
}

/** Opens a copy of a history for salvage, even one that was cut short. The copy is changed. */
export function openForSalvage(copy: string, findKey: FindKey): Database {
  const kind = kindOf(headOf(copy));
  // SQLite would fill part of a page with zeros and read them as data, and would delete the log of an empty file.
  Deno.truncateSync(copy, Math.max(1, Math.floor(Deno.statSync(copy).size / PAGE_BYTES)) * PAGE_BYTES);
  const candidates: (Uint8Array | undefined)[] = [];
  if (kind === "encrypted") {
    const key = findKey((key) => isKeyOf(copy, key));
    if (!key) throw new ForeignKey("It is encrypted with another key.");
    candidates.push(key);
  }
  if (kind === "unknown") {
    findKey((key) => {
      candidates.push(key);
      return false;
    });
  }
  if (kind !== "encrypted") candidates.push(undefined);
  let db: Database | undefined;
  for (const key of candidates) db ??= tryOpen(copy, key);
  for (const key of candidates) if (!db && graftSchema(copy, key)) db = tryOpen(copy, key);
  if (!db) throw damagedFile(copy);
  return db;
}
