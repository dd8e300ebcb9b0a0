/** Cutting an answer into pages. */

import { UserError } from "../../base/errors.ts";
import {
  ALL_TIME,
  type App,
  type ElementInfo,
  type EventExtras,
  EXTRA_NAMES,
  type Span,
  type WindowInfo,
} from "../../model.ts";
import type { Paging } from "../answers.ts";

const RADIX = 36;
const SHORTEST_NAME = 40;
/** Room for the name under which the items stand in an answer, with its punctuation. */
const LIST_KEY = ',"events":[]';

/** A place in the order of events or visits. */
export interface Position {
  ts: number;
  id: number;
}

/** Where a page ended. It keeps the span, so that "the last hour" does not move between pages. */
export interface Cursor extends Span, Position {}

/** A cursor as text. */
export function writeCursor(numbers: number[]): string {
  return `c${numbers.map((number) => number.toString(RADIX)).join(".")}`;
}

/** The `count` numbers that `writeCursor` made `text` from. */
export function readNumbers(text: string, count: number): number[] {
  const numbers = text.slice(1).split(".").map((part) => parseInt(part, RADIX));
  const fits = numbers.length === count && numbers.every((number) => Math.abs(number) <= ALL_TIME.until);
  if (fits && writeCursor(numbers) === text) return numbers;
  throw new UserError("cursor: it is not one that an earlier answer gave. Pass it unchanged, or leave it out.");
}

/** The cursor of a page of `span` that ends at `position`. */
export function cursorAt({ since, until }: Span, { ts, id }: Position): string {
  return writeCursor([since, until, ts, id]);
}

/** The opposite of `cursorAt`. */
export function readCursor(text: string | undefined): Cursor | undefined {
  if (text === undefined) return undefined;
  const [since, until, ts, id] = readNumbers(text, 4) as [number, number, number, number];
  return { since, until, ts, id };
}

/** At most `chars` characters of `text`, marked if it was cut. */
export function cut(text: string, chars: number): string {
  return text.length <= chars ? text : `${text.slice(0, chars).replace(/\p{Surrogate}$/u, "")}…`;
}

/** `item` with none of its names much longer than `chars`. */
export function withShortNames<T extends { app: App; window: WindowInfo; element?: ElementInfo } & EventExtras>(
  item: T,
  chars: number,
): T {
  if (chars === Infinity) return item;
  const shorten = <Names extends object>(names: Names): Names =>
    Object.fromEntries(
      Object.entries(names).map(([key, name]) => [key, cut(name, Math.max(chars, SHORTEST_NAME))]),
    ) as Names;
  const element = item.element && { element: shorten(item.element) };
  const extras = shorten(Object.fromEntries(EXTRA_NAMES.flatMap((name) => item[name] ? [[name, item[name]]] : [])));
  return { ...item, app: shorten(item.app), window: shorten(item.window), ...element, ...extras };
}

/** Something that may go on a page. */
export interface Candidate<Item> {
  /** The cursor of a page that ends with it. */
  cursor(): string;
  /** The cursor of a page that begins with it. Only what can be merged with another device's pages has this. */
  cursorBefore?(): string;
  /** With no text in it longer than about `chars`. */
  item(chars: number): Item;
}

export interface PageOptions {
  /** The rest of the answer. */
  frame: object;
  limit: number;
  maxChars?: number;
  /** How much text an item may have when there is room. */
  chars: number;
}

const sources = new WeakMap<object, Candidate<unknown>[]>();

/** For the items that `fillPage` gave: the cursor that goes on before the first, and then the one after each. */
export function cursorsAround(items: unknown[]): string[] {
  const candidates = sources.get(items)?.slice(0, items.length) ?? [];
  const start = candidates[0]?.cursorBefore?.();
  return start === undefined ? [] : [start, ...candidates.map((candidate) => candidate.cursor())];
}

/** As many of `candidates` as the limit and the budget allow. The first is always there, cut if it must be. */
export function fillPage<Item>(candidates: Candidate<Item>[], options: PageOptions): { items: Item[]; page: Paging } {
  const { frame, limit, maxChars, chars } = options;
  const items: Item[] = [];
  sources.set(items, candidates);
  const pageOf = (count: number, shortened: boolean): Paging =>
    count < candidates.length
      ? { count, limited: true, next: candidates[count - 1]!.cursor() }
      : { count, limited: shortened };
  let room = (maxChars ?? Infinity) - JSON.stringify(frame).length - LIST_KEY.length;
  for (const candidate of candidates.slice(0, limit)) {
    let item = candidate.item(chars);
    if (maxChars !== undefined) {
      const size = (): number => JSON.stringify(item).length + 1;
      const fits = (): boolean => size() + JSON.stringify(pageOf(items.length + 1, false)).length <= room;
      if (!fits() && items.length) break;
      if (!fits()) {
        for (let less = Math.min(chars, maxChars); !fits() && less > 0;) {
          item = candidate.item(less = Math.floor(less * 3 / 4));
        }
        items.push(item);
        return { items, page: pageOf(1, true) };
      }
      room -= size();
    }
    items.push(item);
  }
  return { items, page: pageOf(items.length, false) };
}
