/** The system's zstd. It loads in well under a millisecond, where node:zlib takes as long as starting Deno. */

import type { Decompress } from "../../core/store/blocks/parts.ts";

export const ZSTD = {
  ZSTD_createDCtx: { parameters: [], result: "pointer" },
  ZSTD_decompressDCtx: { parameters: ["pointer", "buffer", "usize", "buffer", "usize"], result: "usize" },
} as const satisfies Deno.ForeignLibraryInterface;

function load(): Decompress | undefined {
  let zstd: Deno.DynamicLibrary<typeof ZSTD>["symbols"];
  try {
    zstd = Deno.dlopen("libzstd.so.1", ZSTD).symbols;
  } catch {
    return undefined;
  }
  const context = zstd.ZSTD_createDCtx();
  // Fresh memory for each frame would cost more than decompressing it.
  let bytes = new Uint8Array();
  return (frame, size) => {
    if (bytes.length < size) bytes = new Uint8Array(2 * size);
    // An error is a number far above any size.
    const written = zstd.ZSTD_decompressDCtx(context, bytes, BigInt(size), frame, BigInt(frame.length));
    return written === BigInt(size) ? bytes.subarray(0, size) : undefined;
  };
}

let loaded: { decompress?: Decompress } | undefined;

/** Undefined on a system without the library. */
export const systemZstd = (): Decompress | undefined => (loaded ??= { decompress: load() }).decompress;
