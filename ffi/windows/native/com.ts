/** Calls COM objects. Each reference belongs to a scope, and is released when that scope is disposed of. */

import { ReadError } from "../../../core/ports/observer.ts";
import { guid, memory, POINTER_BYTES, Struct } from "./abi.ts";
import * as C from "./constants.ts";
import { type Interface, IUnknown, type Method } from "./interfaces.ts";
import { ole32 } from "./libraries.ts";
import { VARIANT } from "./structs.ts";
import { takeBstr, takeVariant, type VariantValue } from "./variant.ts";

/** A failed call. Its message holds the method's name and the HRESULT, and nothing that was read. */
export class ComError extends ReadError {
  readonly code: number;

  constructor(method: string, result: number) {
    super(`${method} failed with 0x${(result >>> 0).toString(16)}`);
    this.code = result >>> 0;
  }
}

/** Throws if the HRESULT `result` is a failure. */
export function check(method: string, result: number): void {
  if (result < 0) throw new ComError(method, result);
}

/** What `work` returns, or undefined if it fails with one of `codes`. */
export function unless<T>(codes: readonly number[], work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof ComError && codes.includes(error.code)) return undefined;
    throw error;
  }
}

/** A reference to an object with the interface `Type`. */
export type ComRef<Type> = Type extends Interface<infer Name> ? Com<Name> : never;

type Argument = { address: bigint } | number | bigint | BufferSource | null;
type Callable = { call(...args: unknown[]): unknown };

/** Functions by method and address: there are few, since all objects of a class share one vtable. */
const callables = new Map<Method, Map<bigint, Callable>>();

function invoke(address: bigint, method: Method, args: Argument[]): number {
  const [slot, ...parameters] = method;
  const vtable = memory(address, POINTER_BYTES).readBigUInt64LE();
  const target = memory(vtable + BigInt(slot * POINTER_BYTES), POINTER_BYTES).readBigUInt64LE();
  const known = callables.get(method) ?? callables.set(method, new Map()).get(method)!;
  if (!known.has(target)) {
    const signature = { parameters: ["usize", ...parameters], result: "i32" } as Deno.ForeignFunction;
    known.set(target, new Deno.UnsafeFnPointer(Deno.UnsafePointer.create(target)! as never, signature) as Callable);
  }
  const plain = args.map((arg) => arg && typeof arg === "object" && "address" in arg ? arg.address : arg);
  return known.get(target)!.call(address, ...plain) as number;
}

/** One counted reference. What is got from it joins its scope. */
export class Com<Name extends string> {
  /** Takes over a reference that has already been counted. */
  constructor(readonly scope: DisposableStack, private readonly type: Interface<Name>, readonly address: bigint) {
    scope.defer(() => invoke(address, IUnknown.methods.Release, []));
  }

  /** The object that `produce` writes to its out parameter, or null if it writes none. */
  static from<Name extends string>(
    scope: DisposableStack,
    type: Interface<Name>,
    produce: (out: BigUint64Array<ArrayBuffer>) => void,
  ): Com<Name> | null {
    const out = new BigUint64Array(1);
    produce(out);
    return out[0] ? new Com(scope, type, out[0]) : null;
  }

  /** Counts a new reference to an object that is only lent. */
  static borrow<Name extends string>(scope: DisposableStack, type: Interface<Name>, address: bigint): Com<Name> {
    invoke(address, IUnknown.methods.AddRef, []);
    return new Com(scope, type, address);
  }

  /** The same object, held by `scope`. */
  in(scope: DisposableStack): Com<Name> {
    return Com.borrow(scope, this.type, this.address);
  }

  /** Another interface of the same object, if it has it. */
  as<Other extends string>(type: Interface<Other>): Com<Other> | null {
    const { QueryInterface } = IUnknown.methods;
    return Com.from(this.scope, type, (out) => invoke(this.address, QueryInterface, [guid(type.iid), out]));
  }

  call(method: Name, ...args: Argument[]): void {
    if (this.scope.disposed) throw new Error(`${method} was called on a released object`);
    check(method, invoke(this.address, this.type.methods[method], args));
  }

  /** Calls a method whose last parameter gives an integer. */
  number(method: Name, ...args: Argument[]): number {
    const out = new Int32Array(1);
    this.call(method, ...args, out);
    return out[0]!;
  }

  /** Calls a method whose last parameter gives a BSTR. */
  string(method: Name, ...args: Argument[]): string {
    const out = new BigUint64Array(1);
    this.call(method, ...args, out);
    return takeBstr(out[0]!);
  }

  /** Calls a method whose last parameter gives a VARIANT. */
  variant(method: Name, ...args: Argument[]): VariantValue | ComRef<typeof IUnknown> {
    const out = new Struct(VARIANT);
    this.call(method, ...args, out.bytes);
    return takeVariant(out, (address) => new Com(this.scope, IUnknown, address));
  }

  /** Calls a method whose last parameter gives an object or none. */
  maybe<Other extends string>(type: Interface<Other>, method: Name, ...args: Argument[]): Com<Other> | null {
    return Com.from(this.scope, type, (out) => this.call(method, ...args, out));
  }

  /** Calls a method whose last parameter must give an object. */
  object<Other extends string>(type: Interface<Other>, method: Name, ...args: Argument[]): Com<Other> {
    const result = this.maybe(type, method, ...args);
    if (!result) throw new ComError(method, C.E_POINTER);
    return result;
  }
}

/** The first `limit` objects of one of UI Automation's arrays. */
export function itemsOf<Name extends string>(
  array: Com<"get_Length" | "GetElement"> | null,
  type: Interface<Name>,
  limit: number,
): Com<Name>[] {
  const length = Math.min(array?.number("get_Length") ?? 0, limit);
  return Array.from({ length }, (_, index) => array!.object(type, "GetElement", index));
}

/** Lets this thread use COM until `scope` ends. A thread that is already in the other kind of apartment stays there. */
export function enterApartment(scope: DisposableStack, kind: number): void {
  const result = ole32().CoInitializeEx(0n, kind);
  if (result >>> 0 === C.RPC_E_CHANGED_MODE) return;
  check("CoInitializeEx", result);
  scope.defer(() => ole32().CoUninitialize());
}

/** A new object of the class `clsid`. */
export function create<Name extends string>(scope: DisposableStack, clsid: string, type: Interface<Name>): Com<Name> {
  return Com.from(
    scope,
    type,
    (out) =>
      check("CoCreateInstance", ole32().CoCreateInstance(guid(clsid), 0n, C.CLSCTX_INPROC_SERVER, guid(type.iid), out)),
  )!;
}
