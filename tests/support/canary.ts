import { Buffer } from "node:buffer";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { zstdDecompressSync } from "node:zlib";
import { ifExists } from "../../core/base/files.ts";

const ZSTD_MAGIC = Buffer.from("28b52ffd", "hex");

function* filesIn(folder) {
  for (const { name, isDirectory, isFile } of ifExists(() => [...Deno.readDirSync(folder)]) ?? []) {
    if (isDirectory) yield* filesIn(join(folder, name));
    else if (isFile) yield join(folder, name);
  }
}

/** What can be decompressed from each place where a zstd frame starts, whether or not anything still points to it. */
function* looseFrames(bytes) {
  for (let at = bytes.indexOf(ZSTD_MAGIC); at >= 0; at = bytes.indexOf(ZSTD_MAGIC, at + 1)) {
    try {
      yield zstdDecompressSync(bytes.subarray(at));
    } catch {
      // It is no frame, or its rest lies in other pages.
    }
  }
}

/** The blocks of a copy of a history database, as it is without its log and with it. */
function* storedFrames(path, bytes) {
  if (!bytes.subarray(0, 15).equals(Buffer.from("SQLite format 3"))) return;
  for (const log of [undefined, ifExists(() => Deno.readFileSync(`${path}-wal`))]) {
    const folder = Deno.makeTempDirSync({ prefix: "daybook-canary-" });
    Deno.writeFileSync(join(folder, "copy"), bytes);
    if (log) Deno.writeFileSync(join(folder, "copy-wal"), log);
    const copy = new DatabaseSync(join(folder, "copy"));
    try {
      if (!copy.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'parts'").get()) continue;
      for (const { zstd } of copy.prepare("SELECT zstd FROM parts").all()) yield* looseFrames(Buffer.from(zstd));
    } catch (error) {
      // The copy may have been taken in the middle of a checkpoint, or of a file that a test has damaged.
      if (!/malformed|not a database/.test(error.message)) throw error;
    } finally {
      copy.close();
      Deno.removeSync(folder, { recursive: true });
    }
  }
}

/** The files under `folder` that hold `text`: as it is or in lower case, in UTF-8 or UTF-16, plain or inside zstd. */
export function filesHolding(folder, text) {
  const needles = [text, text.toLowerCase()].flatMap((form) => [Buffer.from(form), Buffer.from(form, "utf16le")]);
  const holds = (bytes) => needles.some((needle) => bytes.includes(needle));
  return filesIn(folder).filter((path) => {
    const bytes = Buffer.from(ifExists(() => Deno.readFileSync(path)) ?? []);
    return holds(bytes) || looseFrames(bytes).some(holds) || storedFrames(path, bytes).some(holds);
  }).toArray();
}
