/**
 * Cutting all the lines of a block into words. Most of a text is runs of letters that it has had before, so runs are
 * looked up by a hash where they stand, and only a new one is made a string and taken apart.
 */

import { Buffer } from "node:buffer";
import { Trie } from "../../base/trie.ts";
import { mayBeInChunk, wordTextsIn } from "../../base/words.ts";

/** Text gives about one node of the trie, and less than one new run, for this many characters. */
const CHARS_PER_NODE = 16;
const FNV_PRIME = 0x01000193;

/** The words of line n are those from `starts[n]` up to `starts[n + 1]`. Each is a node of the trie. */
export interface LineWords {
  trie: Trie;
  words: number[];
  starts: number[];
}

/** The places in a run's record, which its words follow. `next` is the record before it that has the same bucket. */
const RUN = { next: 0, start: 1, length: 2, wordCount: 3, words: 4 } as const;

/** The distinct runs of a text, each with its words. */
class Runs {
  readonly trie: Trie;
  readonly units: Uint16Array;
  readonly #buckets: Int32Array;
  /** No record is at 0. */
  readonly #records: number[] = [0];

  constructor(private readonly text: string) {
    this.trie = new Trie(text.length / CHARS_PER_NODE);
    this.units = new Uint16Array(text.length);
    Buffer.from(this.units.buffer).write(text, "utf16le");
    this.#buckets = new Int32Array(2 ** Math.ceil(Math.log2(1 + text.length / CHARS_PER_NODE)));
  }

  /** Adds to `words` those of the run from `start` up to `end`. */
  addWords(start: number, end: number, hash: number, words: number[]): void {
    const records = this.#records;
    const bucket = (hash ^ hash >>> 15) & this.#buckets.length - 1;
    let record = this.#buckets[bucket]!;
    while (record && !this.#isRun(record, start, end)) record = records[record + RUN.next]!;
    record ||= this.#add(bucket, start, end);
    for (let at = 0; at < records[record + RUN.wordCount]!; at++) words.push(records[record + RUN.words + at]!);
  }

  #isRun(record: number, start: number, end: number): boolean {
    if (this.#records[record + RUN.length] !== end - start) return false;
    const distance = start - this.#records[record + RUN.start]!;
    for (let at = start; at < end; at++) if (this.units[at] !== this.units[at - distance]) return false;
    return true;
  }

  #add(bucket: number, start: number, end: number): number {
    const record = this.#records.length;
    const texts = wordTextsIn(this.text.slice(start, end));
    this.#records.push(this.#buckets[bucket]!, start, end - start, texts.length);
    for (const text of texts) this.#records.push(this.trie.nodeOf(text));
    this.#buckets[bucket] = record;
    return record;
  }
}

/** The words of each of `lines`. */
export function wordsOfLines(lines: string[]): LineWords {
  const runs = new Runs(`${lines.join("\n")}\n`);
  const { units, trie } = runs;
  const words: number[] = [];
  const starts = [0];
  let end = 0;
  for (const line of lines) {
    const lineEnd = end + line.length;
    while (end <= lineEnd) {
      const start = end;
      let hash = 0;
      while (mayBeInChunk(units[end]!)) hash = Math.imul(hash ^ units[end++]!, FNV_PRIME);
      if (end > start) runs.addWords(start, end, hash, words);
      end++;
    }
    starts.push(words.length);
  }
  return { trie, words, starts };
}
