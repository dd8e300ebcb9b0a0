/**
 * The pages of an encrypted history as they are once decrypted, whether anything still points to them or not.
 *
 * A page decrypts by the key and its number alone. So pages are laid over those of a database of zeros with the same
 * key, and the library is asked for that database's bytes, which it gives without looking into them.
 */

import { Buffer } from "node:buffer";
import { join } from "node:path";
import { ifExists } from "../../core/base/files.ts";
import { openNative } from "../../core/base/sqlite_addon.ts";
import { PAGE_BYTES } from "../../core/store/file/schema.ts";

const LOG_HEADER_BYTES = 32;
const FRAME_HEADER_BYTES = 24;

function withKey(path, key, work) {
  const db = openNative(path, 0);
  try {
    db.exec(`PRAGMA cipher = 'aegis'; PRAGMA key = 'raw:${key.toHex()}'`);
    return work(db);
  } finally {
    db.close();
  }
}

/** Every whole page of a database or of its log, as [number, bytes]. */
function* pagesIn(bytes, isLog) {
  const step = PAGE_BYTES + (isLog ? FRAME_HEADER_BYTES : 0);
  for (let at = isLog ? LOG_HEADER_BYTES : 0; at + step <= bytes.length; at += step) {
    yield [isLog ? bytes.readUInt32BE(at) : at / step + 1, bytes.subarray(at + step - PAGE_BYTES, at + step)];
  }
}

/** The pages of the database or log at `path` that `key` decrypts. Page 1, which holds only the schema, is left out. */
export function decryptedPages(path, key) {
  const bytes = Buffer.from(ifExists(() => Deno.readFileSync(path)) ?? []);
  const pages = pagesIn(bytes, path.endsWith("-wal"))
    .filter(([number, page]) => number > 1 && number < 2 ** 20 && page.some(Boolean)).toArray();
  if (!pages.length) return [];
  const folder = Deno.makeTempDirSync({ prefix: "daybook-pages-" });
  try {
    const host = join(folder, "host");
    const count = pages.reduce((most, [number]) => Math.max(most, number), 0) + 2;
    Deno.writeFileSync(host, new Uint8Array());
    withKey(
      host,
      key,
      (db) =>
        db.exec(`PRAGMA page_size = ${PAGE_BYTES}; PRAGMA synchronous = OFF; CREATE TABLE zeros (bytes);
        INSERT INTO zeros VALUES (zeroblob(${count * PAGE_BYTES})); INSERT INTO zeros VALUES (randomblob(${
          2 * PAGE_BYTES
        }))`),
    );
    const empty = Deno.readFileSync(host);

    const decrypt = (some) => {
      const laid = empty.slice();
      for (const [number, page] of some) laid.set(page, (number - 1) * PAGE_BYTES);
      Deno.writeFileSync(host, laid);
      const plain = withKey(host, key, (db) => db.serialize("main"));
      // After a page that fails its check all others read as zeros, the random last one too.
      if (plain.subarray(-PAGE_BYTES).some(Boolean)) {
        return some.map(([number]) => plain.subarray((number - 1) * PAGE_BYTES, number * PAGE_BYTES));
      }
      const half = some.length >> 1;
      return half ? [...decrypt(some.slice(0, half)), ...decrypt(some.slice(half))] : [];
    };

    // A log has many versions of one page, which are decrypted in turns.
    const versions = new Map();
    const turns = Map.groupBy(pages, ([number]) => versions.set(number, (versions.get(number) ?? 0) + 1).get(number));
    return [...turns.values()].flatMap(decrypt);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}
