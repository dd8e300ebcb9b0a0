/** Takes entries in any order and gives them back in time order, holding few of them in memory. */

import { Buffer } from "node:buffer";
import { constants, zstdCompressSync, zstdDecompressSync } from "node:zlib";
import { DAY_MS } from "../base/time/mod.ts";
import type { Span } from "../model.ts";
import type { Admitted, AdmittedVisit } from "./prepare.ts";
import { limitGarbage } from "../base/memory.ts";
import { ScratchDatabase } from "../base/sqlite.ts";

/** Neighbouring snapshots share most lines, so texts are compressed together; out of order, each costs its chunk. */
const CHUNK_BYTES = 128 * 1024;
/** A shorter text stays with its entry. */
const INLINE_CHARS = 1024;
const CHUNKS_REMEMBERED = 8;
const ENTRIES_PER_CHECK = 1000;
const QUICK = { params: { [constants.ZSTD_c_compressionLevel]: 1 } };

interface Row {
  entry: string;
  source: number;
  /** Where its text lies, if it is a long one. */
  chunk: number | null;
  offset: number;
  length: number;
}

/** An entry, and for an event the visit that the files give it. */
export interface Sorted {
  entry: Admitted;
  visit?: AdmittedVisit;
}

export class Spool {
  /** How many entries it holds. */
  size = 0;
  readonly #db: ScratchDatabase;
  readonly #read = new Map<number, Buffer>();
  #open = { id: 0, bytes: 0, texts: [] as Buffer[] };

  constructor(home: string) {
    this.#db = new ScratchDatabase(
      home,
      `CREATE TABLE entries (start, rank, source, entry, chunk, offset, length);
       CREATE TABLE keyed_visits (key, source, start, end, entry);
       CREATE TABLE chunks (id INTEGER PRIMARY KEY, zstd)`,
    );
  }

  /** `source` numbers the file that it came from. */
  add(entry: Admitted, source: number): void {
    if (++this.size % ENTRIES_PER_CHECK === 0) limitGarbage();
    const text = entry.kind === "moment" && entry.event?.text;
    const bytes = text && text.length > INLINE_CHARS ? Buffer.from(text) : undefined;
    const json = JSON.stringify(entry.kind === "moment" && bytes ? withText(entry, "") : entry);
    const place = bytes ? [this.#open.id, this.#open.bytes, bytes.length] : [null, 0, 0];
    this.#db.run(
      "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)",
      entry.start,
      entry.kind === "moment" ? 1 : 0,
      source,
      json,
      ...place,
    );
    if (entry.kind === "visit" && entry.key) {
      this.#db.run("INSERT INTO keyed_visits VALUES (?, ?, ?, ?, ?)", entry.key, source, entry.start, entry.end, json);
    }
    if (!bytes) return;
    this.#open.texts.push(bytes);
    if ((this.#open.bytes += bytes.length) >= CHUNK_BYTES) this.#closeChunk();
  }

  /** Oldest first; at one instant, visits and gaps come before events, and otherwise the files' order stands. */
  *sorted(): Generator<Sorted> {
    this.#closeChunk();
    this.#db.exec("CREATE INDEX by_time ON entries (start, rank); CREATE INDEX by_key ON keyed_visits (key, source)");
    // A visit from another file counts only if it is near, since a split export and another computer's look alike.
    const visitOf = `SELECT coalesce(
         (SELECT entry FROM keyed_visits WHERE key = ?1 AND source = ?2 ORDER BY max(start - ?3, ?3 - end) LIMIT 1),
         (SELECT entry FROM keyed_visits WHERE key = ?1 AND max(start - ?3, ?3 - end) < ${DAY_MS}
          ORDER BY max(start - ?3, ?3 - end) LIMIT 1)) AS entry`;
    for (const row of this.#db.each<Row>("SELECT * FROM entries ORDER BY start, rank, rowid")) {
      const entry: Admitted = JSON.parse(row.entry);
      if (entry.kind !== "moment") {
        yield { entry };
        continue;
      }
      const visit = entry.key && this.#db.value<string>(visitOf, entry.key, row.source, entry.start);
      const text = row.chunk !== null && this.#chunk(row.chunk).toString("utf8", row.offset, row.offset + row.length);
      yield { entry: text ? withText(entry, text) : entry, visit: visit ? JSON.parse(visit) : undefined };
    }
  }

  /** From the first start to the last end, unless it is empty. */
  span(): Span | undefined {
    const sql = "SELECT min(start) AS since, max(coalesce(entry ->> 'end', start)) AS until FROM entries";
    return this.size ? this.#db.get(sql) : undefined;
  }

  [Symbol.dispose](): void {
    this.#db.close();
  }

  #closeChunk(): void {
    this.#db.run(
      "INSERT INTO chunks VALUES (?, ?)",
      this.#open.id,
      zstdCompressSync(Buffer.concat(this.#open.texts), QUICK),
    );
    this.#open = { id: this.#open.id + 1, bytes: 0, texts: [] };
  }

  #chunk(id: number): Buffer {
    let bytes = this.#read.get(id);
    if (bytes) return bytes;
    limitGarbage();
    if (this.#read.size >= CHUNKS_REMEMBERED) this.#read.delete(this.#read.keys().next().value!);
    this.#read.set(
      id,
      bytes = zstdDecompressSync(this.#db.value<Uint8Array>("SELECT zstd FROM chunks WHERE id = ?", id)!),
    );
    return bytes;
  }
}

function withText<T extends { event?: object }>(moment: T, text: string): T {
  return { ...moment, event: { ...moment.event, text } };
}
