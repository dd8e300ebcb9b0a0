/** JSONL, a line at a time. */

import { Buffer } from "node:buffer";

const MAX_RECORD_MIB = 16;
/** The longest line, or record in a JSON document, that is read. */
export const MAX_RECORD_BYTES = MAX_RECORD_MIB * 1024 * 1024;
export const TOO_LONG = `is longer than the limit of ${MAX_RECORD_MIB} MiB`;

/** A value or why there is none, with the number of its line. A fault never quotes the file. */
export type Line = { line: number } & ({ value: unknown } | { fault: string });

const decoder = new TextDecoder("utf-8", { fatal: true });

/** The values of the lines in `chunks`. Empty lines are passed over, and one that is too long is not held. */
export function* jsonLines(chunks: Iterable<Uint8Array>): Generator<Line> {
  let line = 1;
  let size = 0;
  let parts: Uint8Array[] = [];
  for (const chunk of chunks) {
    // Bytes are searched one at a time, and a string many at a time.
    const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length).toString("latin1");
    for (let start = 0; start < chunk.length;) {
      const found = bytes.indexOf("\n", start);
      const end = found < 0 ? chunk.length : found;
      const fitted = size <= MAX_RECORD_BYTES;
      size += end - start;
      if (size <= MAX_RECORD_BYTES) parts.push(chunk.subarray(start, end));
      else if (fitted) {
        parts = [];
        yield { line, fault: TOO_LONG };
      }
      if (found < 0) break;
      yield* parse(line++, parts);
      parts = [];
      size = 0;
      start = end + 1;
    }
  }
  yield* parse(line, parts);
}

function* parse(line: number, parts: Uint8Array[]): Generator<Line> {
  let text: string;
  try {
    text = decoder.decode(parts.length === 1 ? parts[0] : Buffer.concat(parts)).trim();
  } catch {
    return yield { line, fault: "is not UTF-8 text; save the file as UTF-8, uncompressed" };
  }
  // An array written with one record a line reads as JSONL, which lets a bad record cost only itself.
  const record = text.replace(/^\[\s*(?=\{|$)/, "");
  const bare = /[,\]]/.test(record.slice(-1)) ? record.slice(0, -1) : record;
  if (!bare) return;
  if (!bare.startsWith("{")) return yield { line, fault: "is not a JSON object" };
  try {
    yield { line, value: JSON.parse(bare) };
  } catch {
    yield { line, fault: bare.endsWith("}") ? "is not valid JSON" : "is not valid JSON: it is cut short" };
  }
}
