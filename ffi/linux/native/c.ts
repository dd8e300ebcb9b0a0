const encoder = new TextEncoder();

/** `text` as UTF-8 with a NUL after it. */
export function cString(text: string): Uint8Array<ArrayBuffer> {
  return encoder.encode(`${text}\0`);
}

/** The C string at `pointer`, or "" for NULL. */
export function stringAt(pointer: Deno.PointerValue): string {
  return pointer ? Deno.UnsafePointerView.getCString(pointer) : "";
}

/** The address of `buffer`, for a struct that points to it. The caller keeps the buffer alive. */
export function addressOf(buffer: BufferSource): bigint {
  return Deno.UnsafePointer.value(Deno.UnsafePointer.of(buffer));
}
