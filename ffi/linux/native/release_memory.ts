/** Only glibc has them. */
export const TRIM = {
  malloc_trim: { parameters: ["usize"], result: "i32", optional: true },
  mallopt: { parameters: ["i32", "i32"], result: "i32", optional: true },
} as const satisfies Deno.ForeignLibraryInterface;

/** Returns to the system what the C allocator holds free. Deno leaves megabytes there after loading its modules. */
export function releaseMemory(): void {
  const libc = Deno.dlopen("libc.so.6", TRIM);
  libc.symbols.malloc_trim?.(0n);
  libc.close();
}

/** Values from glibc's malloc.h. */
export const MALLOC = { M_MMAP_THRESHOLD: -3 } as const;
const LARGE_BYTES = 1 << 20;

/** Has large blocks go back to the system when freed. Otherwise glibc, having seen one, keeps room for the next. */
export function returnLargeBlocks(): void {
  const libc = Deno.dlopen("libc.so.6", TRIM);
  libc.symbols.mallopt?.(MALLOC.M_MMAP_THRESHOLD, LARGE_BYTES);
  libc.close();
}
