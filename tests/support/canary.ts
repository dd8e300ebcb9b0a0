import { Buffer } from "node:buffer";
import { basename, dirname, join } from "node:path";
import { zstdDecompressSync } from "node:zlib";
import { ifExists } from "../../core/base/files.ts";
import { SqliteConnection } from "../../core/base/sqlite.ts";
import { parseRecoveryKey } from "../../core/keys/mod.ts";
import { keyFolder } from "../../core/keys/vault.ts";
import { kindOf } from "../../core/store/mod.ts";
import { SLAB_BYTES } from "../../core/store/file/slabs.ts";
import { decryptedPages } from "./pages.ts";

const ZSTD_MAGIC = Buffer.from("28b52ffd", "hex");
const TABLE_LEAF = 13;
/** A page without its nonce and tag. */
const USABLE_BYTES = 1984;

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

/** The keys in the scratch HOME that `folder` is, or lies in. */
function keysAround(folder) {
  const keys = [...filesIn(keyFolder(folder))].flatMap((path) => parseRecoveryKey(Deno.readTextFileSync(path)) ?? []);
  if (keys.length || !basename(folder) || basename(folder).startsWith("daybook-test-")) return keys;
  return dirname(folder) === Deno.env.get("HOME") ? [] : keysAround(dirname(folder));
}

/** The compressed text in `pages` with the rows' own bytes taken out, so that a frame may go on in the next page. */
function joinedSlabs(pages) {
  const isSlab = (page) => page[0] === TABLE_LEAF && page.readUInt16BE(3) === 1;
  return Buffer.concat(pages.filter(isSlab).map((page) => page.subarray(USABLE_BYTES - SLAB_BYTES, USABLE_BYTES)));
}

/** What a history or its log holds once it is decrypted: every page, free ones too, and the text of its blocks. */
function decrypted(path, bytes, keys) {
  const isDatabase = kindOf(bytes) === "encrypted";
  if (!isDatabase && !/\.db(-wal)?$/.test(path) || kindOf(bytes) === "plain") return [];
  const pages = keys.flatMap((key) => decryptedPages(path, key));
  if (isDatabase && !keys.length) throw new Error(`${path} cannot be looked into: its key is in no file`);
  return [
    Buffer.concat(pages),
    joinedSlabs(pages),
    ...isDatabase ? keys.map((key) => storedText(path, bytes, key)) : [],
  ];
}

/** The slabs of text in their order, from a copy of the database with its log. */
function storedText(path, bytes, key) {
  const folder = Deno.makeTempDirSync({ prefix: "daybook-canary-" });
  const copy = join(folder, "copy");
  Deno.writeFileSync(copy, bytes);
  ifExists(() => Deno.copyFileSync(`${path}-wal`, `${copy}-wal`));
  try {
    using db = new SqliteConnection(copy, { key });
    return Buffer.concat(db.all("SELECT bytes FROM texts").map((row) => row.bytes));
  } catch (error) {
    // The copy may have been taken in the middle of a checkpoint, or of a file that a test has damaged.
    if (!/malformed|not a database/.test(error.message)) throw error;
    return Buffer.alloc(0);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

/**
 * The files under `folder` that hold `text`: as it is or in lower case, in UTF-8 or UTF-16, plain or inside zstd. A
 * history is decrypted with the keys of its scratch HOME, unless `keys` are given. With none, this is what a thief sees.
 */
export function filesHolding(folder, text, { keys = undefined } = {}) {
  const needles = [text, text.toLowerCase()].flatMap((form) => [Buffer.from(form), Buffer.from(form, "utf16le")]);
  const has = (bytes) => needles.some((needle) => bytes.includes(needle));
  const holds = (bytes) => has(bytes) || looseFrames(bytes).some(has);
  return filesIn(folder).filter((path) => {
    const bytes = Buffer.from(ifExists(() => Deno.readFileSync(path)) ?? []);
    return holds(bytes) || keys?.length !== 0 && decrypted(path, bytes, keys ?? keysAround(folder)).some(holds);
  }).toArray();
}
