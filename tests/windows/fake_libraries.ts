/** Stands in for Windows' DLLs, by taking the place of `Deno.dlopen` in the test that imports it. */

import { Buffer } from "node:buffer";
import { addressOf, Struct, wide } from "../../ffi/windows/native/abi.ts";
import * as C from "../../ffi/windows/native/constants.ts";
import { SAFEARRAY, VARIANT } from "../../ffi/windows/native/structs.ts";

let functions = {};

Deno.dlopen = (_path, symbols) => ({
  symbols: Object.fromEntries(
    Object.entries(symbols).map(([name, { result }]) => [
      name,
      (...args) => functions[name]?.(...args) ?? (result.endsWith("size") ? 0n : 0),
    ]),
  ),
});

/** From now on these answer the calls into Windows. A function that is not given does nothing and returns zero. */
export function install(given) {
  functions = given;
}

export const bytesOf = (view) => Buffer.from(view.buffer, view.byteOffset, view.byteLength);

/** BSTRs, SAFEARRAYs and other memory that Windows hands out and the caller must give back. */
export function fakeMemory() {
  const blocks = new Map();
  const faults = [];

  function hand(bytes, ...referents) {
    blocks.set(addressOf(bytes), [bytes, ...referents]);
    return addressOf(bytes);
  }

  function free(address) {
    if (!blocks.delete(address)) faults.push("memory was freed twice");
  }

  return {
    faults,
    blocks,
    hand,
    string: (text) => hand(wide(text)),
    array(values) {
      const pvData = new Uint8Array(values.buffer);
      return hand(new Struct(SAFEARRAY, { pvData, "rgsabound[0].cElements": values.length }).bytes, pvData);
    },
    functions: {
      SysStringLen: (address) => blocks.get(address)[0].length / 2 - 1,
      SysFreeString: free,
      LocalFree: free,
      WTSFreeMemory: free,
      VariantClear(bytes) {
        const variant = Struct.at(VARIANT, addressOf(bytes));
        if (variant.number("vt") === C.VT_BSTR || variant.number("vt") & C.VT_ARRAY) free(variant.handle("byref"));
      },
    },
  };
}
