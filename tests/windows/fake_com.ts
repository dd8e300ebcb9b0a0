/** COM objects with real vtables, written in JavaScript, that count their references. */

import { Buffer } from "node:buffer";
import { addressOf, guid, memory, Struct } from "../../ffi/windows/native/abi.ts";
import * as C from "../../ffi/windows/native/constants.ts";
import { IUnknown } from "../../ffi/windows/native/interfaces.ts";
import { VARIANT } from "../../ffi/windows/native/structs.ts";

const SLOTS = 64;

/** Thrown by a fake method to make it return an HRESULT. */
export class Failure {
  constructor(readonly code) {}
}

export const putPointer = (out, address) => void memory(out, 8).writeBigUInt64LE(address ?? 0n);
export const putInt = (out, value) => void memory(out, 4).writeInt32LE(value);

/** Nothing is really freed, so that a use after release is reported and does not crash. */
export function comHeap() {
  const objects = new Map();
  const vtables = new Map();
  const callbacks = [];
  const faults = [];

  const unknown = {
    AddRef: (object) => ++object.references,
    Release: (object) => --object.references,
    QueryInterface(object, iid, out) {
      const asked = (type) => memory(iid, 16).equals(guid(type.iid));
      const [first = object] = object.faces ?? [];
      const face = asked(IUnknown) ? first : (object.faces ?? [object]).find(({ type }) => asked(type));
      putPointer(out, face?.address);
      if (!face) return C.E_NOINTERFACE;
      face.references++;
    },
  };

  function call(name, address, args) {
    const object = objects.get(address);
    try {
      if (object.references <= 0 && !object.faces) throw new Error(`${name} was called on a released object`);
      if (name in unknown) return unknown[name](object, ...args) ?? 0;
      heap.before?.(name, object.methods);
      return object.methods[name] ? object.methods[name](...args) ?? 0 : C.E_NOTIMPL;
    } catch (error) {
      if (error instanceof Failure) return error.code;
      faults.push(error.stack);
      return C.E_NOTIMPL;
    }
  }

  function vtableOf(type) {
    if (vtables.has(type)) return vtables.get(type);
    const vtable = new BigUint64Array(new ArrayBuffer(SLOTS * 8));
    for (const [name, [slot, ...types]] of Object.entries({ ...IUnknown.methods, ...type.methods })) {
      const parameters = ["usize", ...types.map((each) => each === "buffer" ? "usize" : each)];
      callbacks.push(
        new Deno.UnsafeCallback({ parameters, result: "i32" }, (self, ...args) => call(name, self, args) | 0),
      );
      vtable[slot] = BigInt(Deno.UnsafePointer.value(callbacks.at(-1).pointer));
    }
    return vtables.set(type, vtable).get(type);
  }

  function make(type, methods) {
    const bytes = new BigUint64Array(new ArrayBuffer(8)).fill(addressOf(vtableOf(type)));
    const address = addressOf(bytes);
    objects.set(address, { address, bytes, type, methods, references: 1 });
    return address;
  }

  const heap = {
    faults,
    /** Called with the name of each method before it runs; it may throw a Failure. */
    before: undefined,
    /** The address of a new object with one reference. */
    make,
    /** One object with several interfaces, as the address of each. It has one reference, to the first. */
    makeAll(types, methods) {
      const faces = types.map((type) => objects.get(make(type, methods)));
      for (const face of faces) Object.assign(face, { faces, references: face === faces[0] ? 1 : 0 });
      return faces.map(({ address }) => address);
    },
    /** The `methods` that the object was made with. */
    at: (address) => objects.get(address).methods,
    release: (address) => void objects.get(address).references--,
    /** The method names of each object that is still referred to. */
    held: () =>
      [...objects.values()].filter(({ references }) => references).map(({ type }) => Object.keys(type.methods).join()),
    [Symbol.dispose]: () => callbacks.splice(0).forEach((callback) => callback.close()),
  };
  return heap;
}

/** Writes `value` as a VARIANT at `out`. `allocator` makes BSTRs and SAFEARRAYs. */
export function putVariant(out, value, allocator) {
  const fields = () => {
    if (value === undefined) return {};
    if (typeof value === "boolean") return { vt: C.VT_BOOL, boolVal: -value };
    if (typeof value === "string") return { vt: C.VT_BSTR, byref: allocator.string(value) };
    if (typeof value === "bigint") return { vt: C.VT_DISPATCH, byref: value };
    if (value instanceof Int32Array) return { vt: C.VT_ARRAY | C.VT_I4, byref: allocator.array(value) };
    if (value instanceof Float64Array) return { vt: C.VT_ARRAY | C.VT_R8, byref: allocator.array(value) };
    if (Number.isInteger(value)) return { vt: C.VT_I4, lVal: value };
    return { vt: C.VT_R8, byref: Buffer.from(Float64Array.of(value).buffer).readBigUInt64LE() };
  };
  memory(out, VARIANT.size).set(new Struct(VARIANT, fields()).bytes);
}
