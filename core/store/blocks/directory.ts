/**
 * The small part of a sealed block that is read before any of its lines. It says where each page starts, and has a copy
 * of the lines that name apps and windows, so that telling where events happened takes no page at all.
 */

import { type Entry, PLACE_FIELDS, wordsOf } from "./entry.ts";
import { PAGES } from "./parts.ts";

const STARTS_BYTES = PAGES * Int32Array.BYTES_PER_ELEMENT;

export interface Directory {
  /** The number of each page's first line. */
  starts: Int32Array;
  /** Some lines by their numbers. A block of format 1 has none here. */
  names: Map<number, string>;
}

/** The directory of a block that has `entries`, and whose pages begin at `starts`. */
export function encodeDirectory(starts: Int32Array, entries: Entry[]): Uint8Array {
  const names = new Map<number, string>();
  for (const entry of entries) {
    for (const field of PLACE_FIELDS) {
      const name = entry.name(field);
      if (name !== undefined) names.set(entry.numberOf(field), name);
    }
  }
  const json = new TextEncoder().encode(JSON.stringify([...names]));
  const bytes = new Uint8Array(STARTS_BYTES + json.length);
  new Int32Array(bytes.buffer, 0, PAGES).set(starts);
  bytes.set(json, STARTS_BYTES);
  return bytes;
}

export function decodeDirectory(bytes: Uint8Array): Directory {
  const json = new TextDecoder().decode(bytes.subarray(STARTS_BYTES));
  return { starts: wordsOf(bytes.subarray(0, STARTS_BYTES)).slice(), names: new Map(json ? JSON.parse(json) : []) };
}
