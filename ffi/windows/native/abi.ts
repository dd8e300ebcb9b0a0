/** How values cross to and from Windows: libraries, structures, strings and GUIDs. */

import { Buffer } from "node:buffer";

/** A window or any other handle. Zero is none. */
export type Handle = bigint;

/** What a library's functions are called through. `symbols` is there for the check against the headers. */
export type Library<Symbols extends Deno.ForeignLibraryInterface> =
  & (() => Deno.StaticForeignLibraryInterface<Symbols>)
  & { symbols: Symbols };

/** A system library that is loaded at its first use, from the system folder and nowhere else. */
export function library<const Symbols extends Deno.ForeignLibraryInterface>(
  file: string,
  symbols: Symbols,
): Library<Symbols> {
  let loaded: Deno.DynamicLibrary<Symbols> | undefined;
  return Object.assign(() => (loaded ??= Deno.dlopen(systemPath(file), symbols)).symbols, { symbols });
}

/** The path of a file in System32. */
export function systemPath(file: string): string {
  return `${Deno.env.get("SystemRoot") ?? "C:\\Windows"}\\System32\\${file}`;
}

/** A function's signature, with its result first as in C. */
export function fn<const Result extends Deno.NativeResultType, const Parameters extends Deno.NativeType[]>(
  result: Result,
  ...parameters: Parameters
): { result: Result; parameters: Parameters } {
  return { result, parameters };
}

/** The size of a C structure, and the offset and size of each field that is used. */
export interface Layout<Field extends string> {
  size: number;
  fields: Record<Field, readonly [offset: number, size: number]>;
}

/** The bytes of one structure. Numbers of up to four bytes are read as signed. */
export class Struct<Field extends string> {
  readonly bytes: Buffer<ArrayBuffer>;
  /** What its pointers point at, which must live as long as it does. */
  #referents: unknown[] = [];

  constructor(private readonly layout: Layout<Field>, values: Partial<Record<Field, FieldValue>> = {}) {
    this.bytes = Buffer.from(new ArrayBuffer(layout.size));
    for (const [field, value] of Object.entries(values)) this.set(field as Field, value as FieldValue);
  }

  /** A copy of the structure at `address`. */
  static at<Field extends string>(layout: Layout<Field>, address: bigint): Struct<Field> {
    const struct = new Struct(layout);
    struct.bytes.set(memory(address, layout.size));
    return struct;
  }

  number(field: Field): number {
    const [offset, size] = this.layout.fields[field];
    return this.bytes.readIntLE(offset, size);
  }

  handle(field: Field): Handle {
    return this.bytes.readBigUInt64LE(this.layout.fields[field][0]);
  }

  text(field: Field): string {
    const [offset, size] = this.layout.fields[field];
    return fromWide(this.bytes.subarray(offset, offset + size));
  }

  /** A string is copied in, cut to fit; a buffer is pointed at. */
  set(field: Field, value: FieldValue): void {
    const [offset, size] = this.layout.fields[field];
    if (typeof value === "string") {
      this.bytes.fill(0, offset, offset + size).write(value, offset, size - WCHAR_BYTES, "utf16le");
    } else if (typeof value === "object") {
      this.#referents.push(value);
      this.bytes.writeBigUInt64LE(addressOf(value), offset);
    } else if (size === POINTER_BYTES) this.bytes.writeBigUInt64LE(BigInt.asUintN(64, BigInt(value)), offset);
    else this.bytes.writeUIntLE(Number(BigInt.asUintN(size * 8, BigInt(value))), offset, size);
  }
}

type FieldValue = number | bigint | string | Uint8Array<ArrayBuffer>;

export const POINTER_BYTES = 8;
export const WCHAR_BYTES = 2;

/** Where `buffer` is in memory. The caller keeps it alive. */
export function addressOf(buffer: BufferSource): bigint {
  return BigInt(Deno.UnsafePointer.value(Deno.UnsafePointer.of(buffer)));
}

/** A view of native memory, good for as long as that memory is. */
export function memory(address: bigint, size: number): Buffer<ArrayBuffer> {
  const pointer = Deno.UnsafePointer.create(address);
  return Buffer.from(pointer && size ? Deno.UnsafePointerView.getArrayBuffer(pointer, size) : new ArrayBuffer(0));
}

/** `text` as UTF-16 with a closing NUL. */
export function wide(text: string): Buffer<ArrayBuffer> {
  const bytes = wideBuffer(text.length + 1);
  bytes.write(text, "utf16le");
  return bytes;
}

/** Room for `chars` UTF-16 units. */
export function wideBuffer(chars: number): Buffer<ArrayBuffer> {
  return Buffer.from(new ArrayBuffer(chars * WCHAR_BYTES));
}

/** The UTF-16 text before the first NUL. */
export function fromWide(bytes: Buffer): string {
  let end = 0;
  while (end + 1 < bytes.length && (bytes[end] || bytes[end + 1])) end += WCHAR_BYTES;
  return bytes.toString("utf16le", 0, end).toWellFormed();
}

/** The NUL-terminated UTF-16 text at `address`. */
export function wideAt(address: bigint): string {
  const view = new Deno.UnsafePointerView(Deno.UnsafePointer.create(address)!);
  let size = 0;
  while (view.getUint16(size)) size += WCHAR_BYTES;
  return fromWide(memory(address, size));
}

/** The 16 bytes of a GUID, whose first three groups are little-endian. */
export function guid(text: string): Uint8Array<ArrayBuffer> {
  const groups = text.split("-").map((group) => Buffer.from(group, "hex"));
  return new Uint8Array(Buffer.concat(groups.map((bytes, index) => index < 3 ? bytes.reverse() : bytes)));
}
