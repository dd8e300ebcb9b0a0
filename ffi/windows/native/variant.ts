import { memory, Struct, WCHAR_BYTES } from "./abi.ts";
import * as C from "./constants.ts";
import { oleaut32 } from "./libraries.ts";
import { SAFEARRAY, VARIANT } from "./structs.ts";

export type Variant = Struct<keyof typeof VARIANT.fields>;

/** Undefined stands for an empty VARIANT, for "not supported" and for every type that is not used here. */
export type VariantValue = string | number | boolean | number[] | undefined;

/** A VARIANT that holds a 32-bit integer or a boolean. */
export function variantOf(value: number | boolean): Uint8Array<ArrayBuffer> {
  const fields = typeof value === "number"
    ? { vt: C.VT_I4, lVal: value }
    : { vt: C.VT_BOOL, boolVal: value ? C.VARIANT_TRUE : 0 };
  return new Struct(VARIANT, fields).bytes;
}

function readBstr(address: bigint): string {
  return address
    ? memory(address, oleaut32().SysStringLen(address) * WCHAR_BYTES).toString("utf16le").toWellFormed()
    : "";
}

/** The text of a BSTR, which is then freed. */
export function takeBstr(address: bigint): string {
  try {
    return readBstr(address);
  } finally {
    if (address) oleaut32().SysFreeString(address);
  }
}

function readArray(address: bigint, View: Int32ArrayConstructor | Float64ArrayConstructor): number[] {
  if (!address) return [];
  const array = Struct.at(SAFEARRAY, address);
  const size = array.number("rgsabound[0].cElements") * View.BYTES_PER_ELEMENT;
  return [...new View(memory(array.handle("pvData"), size).buffer)];
}

/** The value of a VARIANT, which is then cleared. `adopt` takes over the reference to an IDispatch. */
export function takeVariant<T>(variant: Variant, adopt: (address: bigint) => T): VariantValue | T {
  const type = variant.number("vt");
  const address = variant.handle("byref");
  if (type === C.VT_EMPTY) return undefined;
  if (type === C.VT_I4) return variant.number("lVal");
  if (type === C.VT_BOOL) return variant.number("boolVal") !== 0;
  if (type === C.VT_R8) return variant.bytes.readDoubleLE(VARIANT.fields.byref[0]);
  if (type === C.VT_DISPATCH && address) return adopt(address);
  try {
    if (type === C.VT_BSTR) return readBstr(address);
    if (type === (C.VT_ARRAY | C.VT_I4)) return readArray(address, Int32Array);
    if (type === (C.VT_ARRAY | C.VT_R8)) return readArray(address, Float64Array);
    return undefined;
  } finally {
    oleaut32().VariantClear(variant.bytes);
  }
}
