import { addressOf, guid, memory, POINTER_BYTES } from "./abi.ts";
import * as C from "./constants.ts";
import { type Interface, IUnknown, type Method } from "./interfaces.ts";

/** A method's arguments, with a buffer given as its address. It returns an HRESULT, or nothing for S_OK. */
// deno-lint-ignore no-explicit-any
export type Implementation = (...args: any[]) => number | void;

const GUID_BYTES = 16;

/** A COM object that Windows can call, on this thread, until `scope` ends. */
export function serve<Name extends string>(
  scope: DisposableStack,
  type: Interface<Name>,
  implementations: Record<Name, Implementation>,
): { address: bigint } {
  const methods: Record<string, Method> = { ...IUnknown.methods, ...type.methods };
  const vtable = new BigUint64Array(new ArrayBuffer(Object.keys(methods).length * POINTER_BYTES));
  const object = new BigUint64Array(new ArrayBuffer(POINTER_BYTES)).fill(addressOf(vtable));
  const address = addressOf(object);
  const all: Record<string, Implementation> = {
    ...implementations,
    QueryInterface(iid: bigint, out: bigint): number {
      const known = [IUnknown, type].some((each) => memory(iid, GUID_BYTES).equals(guid(each.iid)));
      memory(out, POINTER_BYTES).writeBigUInt64LE(known ? address : 0n);
      return known ? C.S_OK : C.E_NOINTERFACE;
    },
    // The scope decides how long it lives, so nothing is counted.
    AddRef: () => 1,
    Release: () => 1,
  };
  for (const [name, [slot, ...types]] of Object.entries(methods)) {
    const parameters = ["usize", ...types.map((each) => each === "buffer" ? "usize" : each)] as Deno.NativeType[];
    const callback = new Deno.UnsafeCallback(
      { parameters, result: "i32" },
      (_this, ...args) => (all[name]!(...args) ?? C.S_OK) | 0,
    );
    vtable[slot] = BigInt(Deno.UnsafePointer.value(callback.pointer));
    scope.defer(() => callback.close());
  }
  scope.adopt([vtable, object], () => {});
  return { address };
}
