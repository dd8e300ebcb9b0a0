/** JavaScript values in and out of D-Bus messages. Structs, arrays and dictionary entries are all arrays. */

import { addressOf, cString, stringAt } from "../c.ts";
import { dbus, ITERATOR_BYTES } from "./library.ts";

/**
 * An argument and its type code: "h" is a file descriptor, "r" a struct, "e" an entry of a dictionary, "v" a variant of one value, and "a" an array whose `of` is the
 * signature of its elements.
 */
export type Argument =
  | { type: "s" | "o"; value: string }
  | { type: "y" | "i" | "u" | "b" | "h"; value: number }
  | { type: "r" | "e"; items: Argument[] }
  | { type: "a" | "v"; of: string; items: Argument[] };

export const string = (value: string): Argument => ({ type: "s", value });
export const int = (value: number): Argument => ({ type: "i", value });
export const uint = (value: number): Argument => ({ type: "u", value });
export const boolean = (value: boolean): Argument => ({ type: "b", value: Number(value) });
export const descriptor = (value: number): Argument => ({ type: "h", value });
export const entry = (key: string, item: Argument): Argument => ({ type: "e", items: [string(key), variant(item)] });
export const struct = (...items: Argument[]): Argument => ({ type: "r", items });
export const array = (of: string, ...items: Argument[]): Argument => ({ type: "a", of, items });
export const variant = (item: Argument): Argument => ({ type: "v", of: signatureOf(item), items: [item] });
export const objectPath = (value: string): Argument => ({ type: "o", value });
export const bytes = (values: Iterable<number>): Argument =>
  array("y", ...Array.from(values, (value): Argument => ({ type: "y", value })));
export const stringMap = (map: Record<string, string>): Argument =>
  array("{ss}", ...Object.entries(map).map((pair): Argument => ({ type: "e", items: pair.map(string) })));

const signatureOf = (item: Argument): string => item.type === "a" ? `a${item.of}` : item.type;

const basic = new DataView(new ArrayBuffer(BigUint64Array.BYTES_PER_ELEMENT));
const basicBytes = new Uint8Array(basic.buffer);
const iterators: Uint8Array<ArrayBuffer>[] = [];
/** The string being appended, held so that it is not collected while only its address is in use. */
let appending: Uint8Array<ArrayBuffer>;

function iteratorAt(depth: number): Uint8Array<ArrayBuffer> {
  iterators[depth] ??= new Uint8Array(new ArrayBuffer(ITERATOR_BYTES));
  return iterators[depth];
}

function append(items: Argument[], depth: number): void {
  const iterator = iteratorAt(depth);
  for (const item of items) {
    const code = item.type.charCodeAt(0);
    if ("items" in item) {
      const inner = iteratorAt(depth + 1);
      dbus.dbus_message_iter_open_container(iterator, code, "of" in item ? cString(item.of) : null, inner);
      append(item.items, depth + 1);
      dbus.dbus_message_iter_close_container(iterator, inner);
      continue;
    }
    if (typeof item.value === "string") {
      appending = cString(item.value);
      basic.setBigUint64(0, addressOf(appending), true);
    } else basic.setInt32(0, item.value, true);
    dbus.dbus_message_iter_append_basic(iterator, code, basicBytes);
  }
}

/** Adds `items` to the end of `message`. */
export function writeArguments(message: Deno.PointerValue, items: Argument[]): void {
  dbus.dbus_message_iter_init_append(message, iteratorAt(0));
  append(items, 0);
}

function readOne(type: string, depth: number): unknown {
  const iterator = iteratorAt(depth);
  if ("arev".includes(type)) {
    dbus.dbus_message_iter_recurse(iterator, iteratorAt(depth + 1));
    const items = readAll(depth + 1);
    return type === "v" ? items[0] : items;
  }
  // Any other type is of no use here, and reading a file descriptor would open one.
  if (!"soyiubdt".includes(type)) return undefined;
  dbus.dbus_message_iter_get_basic(iterator, basicBytes);
  if (type === "y") return basic.getUint8(0);
  if (type === "i") return basic.getInt32(0, true);
  if (type === "u") return basic.getUint32(0, true);
  if (type === "d") return basic.getFloat64(0, true);
  if (type === "t") return Number(basic.getBigUint64(0, true));
  if (type === "b") return basic.getUint32(0, true) !== 0;
  return stringAt(Deno.UnsafePointer.create(basic.getBigUint64(0, true)));
}

function readAll(depth: number): unknown[] {
  const iterator = iteratorAt(depth);
  const values = [];
  for (;;) {
    const code = dbus.dbus_message_iter_get_arg_type(iterator);
    if (!code) return values;
    values.push(readOne(String.fromCharCode(code), depth));
    dbus.dbus_message_iter_next(iterator);
  }
}

/** The arguments of `message`, with variants unwrapped. */
export function readArguments(message: Deno.PointerValue): unknown[] {
  return dbus.dbus_message_iter_init(message, iteratorAt(0)) ? readAll(0) : [];
}
