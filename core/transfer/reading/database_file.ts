/** A backup, or a history that was set aside as damaged, as records. */

import { Buffer } from "node:buffer";
import { UserError } from "../../base/errors.ts";
import { ifExists } from "../../base/files.ts";
import { explain, type FindKey, ForeignKey, salvageCopy, StoreError } from "../../store/mod.ts";
import { reserveCopy } from "../import_copies.ts";
import type { FileFinding } from "../entry.ts";
import { KeyError } from "../../keys/mod.ts";

/** Where SQLite's header has these two fields. */
const HEADER = { pageSize: 16, applicationId: 68, bytes: 100 };

const NEEDS_KEY =
  "is encrypted, and no key at hand opens it. `daybook key show` on the computer that made it prints its " +
  "recovery key: give that on standard input, or with --key-file";

export interface DatabaseAccess {
  /** The data folder, which holds the copy that is read. */
  home: string;
  findKey: FindKey;
}

/** Whether a file that begins with `head` is another program's database. That is not scrubbed, and is never copied. */
export function isForeignDatabase(head: Uint8Array): boolean {
  const header = Buffer.from(head.subarray(0, HEADER.bytes)).toString("latin1");
  if (header.length < HEADER.bytes || !header.startsWith("SQLite format 3")) return false;
  const pageSize = new DataView(head.buffer, head.byteOffset).getUint16(HEADER.pageSize);
  const isDamaged = !Number.isInteger(Math.log2(pageSize));
  // A young history is one empty page, with all else still in its log.
  const isEmpty = head.length === pageSize;
  return !isDamaged && !isEmpty && !header.startsWith("dybk", HEADER.applicationId);
}

/** What can be read of the database whose bytes are `chunks`. If it is the file `path`, its log is read too. */
export function* readDatabase(
  chunks: Iterable<Uint8Array>,
  { home, findKey }: DatabaseAccess,
  path?: string,
): Generator<FileFinding> {
  try {
    using stack = new DisposableStack();
    // Opening a database can change it, so a copy is opened.
    const copy = reserveCopy(home, stack);
    for (const chunk of chunks) Deno.writeFileSync(copy.path, chunk, { append: true, mode: 0o600 });
    if (path) ifExists(() => Deno.copyFileSync(`${path}-wal`, `${copy.path}-wal`));
    // Where open files can lose their names, an import that is killed then leaves no copy behind.
    for (const found of salvageCopy(copy.path, findKey, Deno.build.os === "windows" ? () => {} : copy.remove)) {
      if ("lost" in found) yield { at: "", fault: `is damaged: ${found.lost} could not be read` };
      else if ("event" in found) yield { at: `event ${found.event.id}`, record: found.event };
      else if ("gap" in found) yield { at: "a gap", record: { kind: "gap", ...found.gap } };
      else yield { at: `visit ${found.visit.id}`, record: { kind: "visit", ...found.visit } };
    }
  } catch (cause) {
    const error = explain(cause, "Its temporary copy (in the data folder)");
    if (error instanceof ForeignKey) return yield { at: "", fault: NEEDS_KEY };
    if (error instanceof KeyError) throw error;
    if (!(error instanceof UserError) || (error instanceof StoreError && error.fault !== "damaged")) throw error;
    const why = error instanceof StoreError ? "too damaged to open" : "not daybook's, or is from a newer daybook";
    yield { at: "", fault: `is a database that is ${why}` };
  }
}
