import type { Buffer } from "node:buffer";
import { fromWide, wide, wideBuffer } from "./abi.ts";
import * as C from "./constants.ts";
import { advapi32 } from "./libraries.ts";

/** Longer than any path or flag that is read here. */
const VALUE_CHARS = 2048;

/** The bytes of a value, or undefined if there is none that the RRF_ `flags` allow. */
export function registryValue(root: number, key: string, name: string, flags: number): Buffer | undefined {
  const data = wideBuffer(VALUE_CHARS);
  const size = Uint32Array.of(data.length);
  const status = advapi32().RegGetValueW(BigInt(root | 0), wide(key), wide(name), flags, null, data, size);
  return status === C.ERROR_SUCCESS ? data.subarray(0, size[0]) : undefined;
}

/** The strings under this name for the machine and for the user, in the 32-bit and the 64-bit registry. */
export function registryStrings(key: string, name: string): string[] {
  return [C.HKEY_LOCAL_MACHINE, C.HKEY_CURRENT_USER].flatMap((root) =>
    [C.RRF_SUBKEY_WOW6432KEY, C.RRF_SUBKEY_WOW6464KEY].flatMap((view) => {
      const value = registryValue(root, key, name, C.RRF_RT_REG_SZ | view);
      return value ? [fromWide(value)] : [];
    })
  );
}

/** Removes a value if it is there. */
export function deleteRegistryValue(root: number, key: string, name: string): void {
  advapi32().RegDeleteKeyValueW(BigInt(root | 0), wide(key), wide(name));
}
