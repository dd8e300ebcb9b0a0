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

/**
 * The symbols of `library`, each of which is bound when it is first used. Deno compiles code for every symbol that it
 * binds, which would cost a command that calls few or none of them as much as its search.
 */
export function bindOnUse<Symbols extends Deno.ForeignLibraryInterface>(
  library: string,
  symbols: Symbols,
): Deno.DynamicLibrary<Symbols>["symbols"] {
  const bound = {} as Deno.DynamicLibrary<Symbols>["symbols"];
  for (const [name, signature] of Object.entries(symbols)) {
    const get = (): unknown => {
      const value = Deno.dlopen(library, { [name]: signature }).symbols[name];
      Object.defineProperty(bound, name, { value });
      return value;
    };
    Object.defineProperty(bound, name, { get, configurable: true });
  }
  return bound;
}
