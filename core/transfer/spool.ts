/** Takes entries in any order and gives them back in time order, holding few of them in memory. */

import { Buffer } from "node:buffer";
import { constants, zstdCompressSync, zstdDecompressSync } from "node:zlib";
import { DAY_MS } from "../base/time/mod.ts";
import { MAX_SNAPSHOT_BYTES, type Span } from "../model.ts";
import type { Admitted, AdmittedVisit } from "./prepare.ts";
import { limitGarbage } from "../base/memory.ts";
import { ScratchDatabase } from "../base/sqlite.ts";

/** Neighbouring snapshots share most lines, so texts are compressed together; out of order, each costs its chunk. */
const CHUNK_BYTES = 128 * 1024;
/** The text that fills a chunk may go beyond that. */
const CHUNK_ROOM = CHUNK_BYTES + MAX_SNAPSHOT_BYTES;
/** A shorter text stays with its entry. */
const INLINE_CHARS = 1024;
const CHUNKS_REMEMBERED = 8;
const ENTRIES_PER_CHECK = 1000;
const QUICK = { params: { [constants.ZSTD_c_compressionLevel]: 1 } };

const DISTANCE = "max(start - at, at - end)";
/**
 * The entries, each event with the nearest visit that has its key. A visit from another file counts only if it is near,
 * since a split export and another computer's look alike.
 */
const IN_ORDER = `SELECT entry, chunk, offset, length, coalesce(
    (SELECT visit FROM (SELECT visit, min(${DISTANCE}) FROM keyed_visits WHERE key = visit_key AND file = source)),
    (SELECT visit FROM (SELECT visit, min(${DISTANCE}) FROM keyed_visits WHERE key = visit_key AND ${DISTANCE} < ${DAY_MS}))
  ) AS visit FROM entries ORDER BY at, rank, rowid`;

interface Row {
  entry: string;
  visit: string | null;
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
  /** The chunk that is being filled. */
  readonly #texts = Buffer.alloc(CHUNK_ROOM);
  #open = { id: 0, bytes: 0 };

  constructor(home: string) {
    this.#db = new ScratchDatabase(
      home,
      `CREATE TABLE entries (at, rank, source, visit_key, entry, chunk, offset, length);
       CREATE TABLE keyed_visits (key, file, start, end, visit);
       CREATE TABLE chunks (id INTEGER PRIMARY KEY, zstd)`,
    );
  }

  /** `source` numbers the file that it came from. */
  add(entry: Admitted, source: number): void {
    if (++this.size % ENTRIES_PER_CHECK === 0) limitGarbage();
    const text = entry.kind === "moment" && entry.event?.text;
    const bytes = text && text.length > INLINE_CHARS ? this.#texts.write(text, this.#open.bytes) : 0;
    const json = JSON.stringify(entry.kind === "moment" && bytes ? withText(entry, "") : entry);
    const place = bytes ? [this.#open.id, this.#open.bytes, bytes] : [null, 0, 0];
    this.#db.run(
      "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
      entry.start,
      entry.kind === "moment" ? 1 : 0,
      source,
      entry.kind === "moment" && entry.key || null,
      json,
      ...place,
    );
    if (entry.kind === "visit" && entry.key) {
      this.#db.run("INSERT INTO keyed_visits VALUES (?, ?, ?, ?, ?)", entry.key, source, entry.start, entry.end, json);
    }
    this.#open.bytes += bytes;
    if (this.#open.bytes >= CHUNK_BYTES) this.#closeChunk();
  }

  /** Oldest first; at one instant, visits and gaps come before events, and otherwise the files' order stands. */
  *sorted(): Generator<Sorted> {
    this.#closeChunk();
    this.#db.exec("CREATE INDEX by_time ON entries (at, rank); CREATE INDEX by_key ON keyed_visits (key, file)");
    for (const row of this.#db.each<Row>(IN_ORDER)) {
      const entry: Admitted = JSON.parse(row.entry);
      if (entry.kind !== "moment") {
        yield { entry };
        continue;
      }
      const text = row.chunk !== null && this.#chunk(row.chunk).toString("utf8", row.offset, row.offset + row.length);
      yield { entry: text ? withText(entry, text) : entry, visit: row.visit ? JSON.parse(row.visit) : undefined };
    }
  }

  /** From the first start to the last end, unless it is empty. */
  span(): Span | undefined {
    const sql = "SELECT min(at) AS since, max(coalesce(entry ->> 'end', at)) AS until FROM entries";
    return this.size ? this.#db.get(sql) : undefined;
  }

  [Symbol.dispose](): void {
    this.#db.close();
  }

  #closeChunk(): void {
    const frame = zstdCompressSync(this.#texts.subarray(0, this.#open.bytes), QUICK);
    this.#db.run("INSERT INTO chunks VALUES (?, ?)", this.#open.id, frame);
    this.#open = { id: this.#open.id + 1, bytes: 0 };
  }

  #chunk(id: number): Buffer {
    let bytes = this.#read.get(id);
    if (bytes) return bytes;
    limitGarbage();
    if (this.#read.size >= CHUNKS_REMEMBERED) this.#read.delete(this.#read.keys().next().value!);
    const frame = this.#db.value<Uint8Array>("SELECT zstd FROM chunks WHERE id = ?", id)!;
    bytes = zstdDecompressSync(frame, { chunkSize: CHUNK_ROOM });
    this.#read.set(id, bytes);
    return bytes;
  }
}

function withText<T extends { event?: object }>(moment: T, text: string): T {
  return { ...moment, event: { ...moment.event, text } };
}
