/**
 * The index tells a search which pages of a sealed block it need not read. The text of each page is cut into grams
 * (grams.ts and frames.ts), and each gram sets three bits in the page's Bloom filter. A page can hold a text only if
 * the bits of all that text's grams are set, so the filter may let a page through in vain, but never hides a match.
 *
 * The filters of a block's pages are interleaved, so that one cell has a bit for every page. They are cut into shards
 * with all the cells of a gram in one, so a probe reads a single database page.
 */

import type { Database } from "../file/database.ts";
import { skeleton } from "../../base/fold.ts";
import { eachFrame } from "./frames.ts";
import { eachGram, shapeOf } from "./grams.ts";
import type { LinePage } from "../blocks/page.ts";
import { PAGES } from "../blocks/parts.ts";
import type { BlockRow } from "../blocks/row.ts";
import { SLAB_BYTES, SLABS_PER_BLOCK } from "../file/slabs.ts";

const SHARD_BYTES = SLAB_BYTES;
const CELL_BYTES = PAGES / 8;
const CELL_DIGITS = 2 * CELL_BYTES;
const SHARD_CELLS = SHARD_BYTES / CELL_BYTES;
const BITS_PER_GRAM = 4.5;
const PROBES = [1, 2, 3];
/** Distinct grams are found with a table of 2 to this power places. */
const TABLE_BITS = 17;
const HEX = 16;

/** A set of pages, as bits, that has them all. */
export const ALL_PAGES = 2 ** PAGES - 1;

/** What a page must hold for a match: a gram, all of several needs, or any of them. */
export type Need = number | { all: Need[] } | { any: Need[] };

/** The need for all of `needs`, in which no gram is asked for twice. */
export function allOf(needs: Need[]): Need {
  const partsOf = (need: Need): Need[] => {
    if (typeof need === "number") return [need];
    if ("all" in need) return need.all.flatMap(partsOf);
    return need.any.length === 1 ? partsOf(need.any[0]!) : [need];
  };
  return { all: [...new Set(needs.flatMap(partsOf))] };
}

/** The finaliser of MurmurHash3. */
function mix(hash: number): number {
  hash = Math.imul(hash ^ hash >>> 16, 0x85ebca6b);
  hash = Math.imul(hash ^ hash >>> 13, 0xc2b2ae35);
  return (hash ^ hash >>> 16) >>> 1;
}

const shardOf = (gram: number, shards: number): number => mix(gram) % shards;
const cellOf = (gram: number, probe: number): number => mix(gram + probe | 0) % SHARD_CELLS * CELL_BYTES;

/** The grams of a page, with few repeats. */
function gramsOf({ ascii, wide }: LinePage, table: Int32Array): Int32Array {
  const grams: number[] = [];
  const take = (gram: number): void => {
    const place = mix(gram) & table.length - 1;
    if (table[place] !== gram || gram === 0) grams.push(gram);
    table[place] = gram;
  };
  table.fill(0);
  const text = `${skeleton(ascii)}\n${skeleton(wide)}`;
  eachGram(text, take);
  eachGram(shapeOf(text.split("\n").filter((line) => /[1-9]/.test(line)).join("\n")), take);
  eachFrame(ascii, take);
  eachFrame(wide.normalize("NFC"), take);
  return new Int32Array(grams);
}

/** The filter of a block that has these pages. Each of its shards is one slab. */
export function encodeFilter(texts: LinePage[]): Uint8Array {
  const table = new Int32Array(2 ** TABLE_BITS);
  const pages = texts.map((page) => gramsOf(page, table));
  const usual = pages.reduce((sum, grams) => sum + grams.length, 0) / pages.length;
  const shards = Math.min(SLABS_PER_BLOCK, Math.floor(usual * BITS_PER_GRAM / SHARD_CELLS) + 1);
  const bits = new Uint8Array(shards * SHARD_BYTES);
  pages.forEach((grams, page) => {
    const byte = CELL_BYTES - 1 - (page >> 3);
    const bit = 1 << (page & 7);
    for (let at = 0; at < grams.length; at++) {
      const start = shardOf(grams[at]!, shards) * SHARD_BYTES + byte;
      for (let probe = 1; probe <= PROBES.length; probe++) bits[start + cellOf(grams[at]!, probe)]! |= bit;
    }
  });
  return bits;
}

const CELLS = PROBES.map((probe) => `hex(substr(bytes, ?${probe}, ${CELL_BYTES}))`).join(" || ");
/** The cells of a gram in each of some shards, in their order. A shard that is damaged has none, and rules nothing out. */
const PROBE = `SELECT group_concat(cells) FROM (SELECT ${CELLS} AS cells FROM json_each(?${PROBES.length + 1})
  LEFT JOIN filters ON filters.id = value AND length(bytes) = ${SHARD_BYTES} ORDER BY json_each.rowid)`;

/** A block, and the set of its pages that are still in question. */
type Candidate = { row: BlockRow; pages: number };

function probe(db: Database, candidates: Candidate[], gram: number): Candidate[] {
  const ids = candidates.map(({ row }) => row.id * SLABS_PER_BLOCK + shardOf(gram, row.shards!));
  const found = db.value<string>(PROBE, ...PROBES.map((probe) => cellOf(gram, probe) + 1), `[${ids}]`)!.split(",");
  const left: Candidate[] = [];
  candidates.forEach(({ row, pages }, at) => {
    const cells = found[at]!;
    for (let from = 0; from < cells.length; from += CELL_DIGITS) {
      pages &= parseInt(cells.slice(from, from + CELL_DIGITS), HEX);
    }
    if (pages) left.push({ row, pages });
  });
  return left;
}

function narrow(db: Database, candidates: Candidate[], need: Need): Candidate[] {
  if (!candidates.length) return candidates;
  if (typeof need === "number") return probe(db, candidates, need);
  if ("all" in need) return need.all.reduce<Candidate[]>((left, part) => narrow(db, left, part), candidates);
  const met = new Map<BlockRow, number>();
  for (const part of need.any) {
    const unmet = candidates.map(({ row, pages }) => ({ row, pages: pages & ~(met.get(row) ?? 0) }));
    for (const { row, pages } of narrow(db, unmet.filter(({ pages }) => pages), part)) {
      met.set(row, pages | (met.get(row) ?? 0));
    }
  }
  return Array.from(met, ([row, pages]) => ({ row, pages }));
}

/** Those of the sealed blocks `rows` that may meet `need`, each with the set of its pages that may. */
export function pagesMeeting(db: Database, rows: BlockRow[], need: Need): Candidate[] {
  return narrow(db, rows.map((row) => ({ row, pages: ALL_PAGES })), need);
}
