import { ReadError } from "../../../core/ports/observer.ts";
import type { Box } from "../../shared/geometry.ts";
import * as K from "./constants.ts";
import type { Cf, Scalar } from "./core_foundation.ts";
import { type Library, load, NIL, type Ref } from "./symbols.ts";
import type { NativeSystem } from "./system.ts";

const MESSAGE_TIMEOUT_SECONDS = 0.4;
/** Without kAXCopyMultipleAttributeOptionStopOnError, each attribute's error takes its place in the answer. */
const GO_ON_AFTER_ERRORS = 0;
const FATAL = new Map([
  [K.kAXErrorInvalidUIElement, "The element is gone."],
  [K.kAXErrorCannotComplete, "The app did not answer."],
  [K.kAXErrorAPIDisabled, "macOS refused the read: there is no Accessibility permission."],
]);
const ABSENT = new Set([
  K.kAXErrorNoValue,
  K.kAXErrorAttributeUnsupported,
  K.kAXErrorParameterizedAttributeUnsupported,
]);

/** The element is gone, the app did not answer, or the permission is missing. */
export class AxError extends ReadError {
  constructor(readonly code: number) {
    super(FATAL.get(code));
  }
}

/** Whether `error` is an AxError with this code. */
export function hasCode(error: unknown, code: number): boolean {
  return error instanceof AxError && error.code === code;
}

/** In UTF-16 units. */
export interface AxRange {
  start: number;
  length: number;
}

/** Stands for an attribute that the app failed to give, as against one that it does not have. */
export const FAILED = Symbol("failed");

/** A bare Ref is an element. Points and sizes are rectangles whose other half is zero. */
export type AxValue = Scalar | Ref | AxValue[] | Box | AxRange | { markers: Ref } | typeof FAILED | undefined;

export const asText = (value: AxValue): string => typeof value === "string" ? value : "";
export const asElement = (value: AxValue): Ref | undefined => typeof value === "bigint" ? value : undefined;
export const asElements = (value: AxValue): Ref[] =>
  Array.isArray(value) ? value.filter((item) => typeof item === "bigint") : [];
export const asRect = (value: AxValue): Box | undefined =>
  typeof value === "object" && "x" in value ? value : undefined;
export const asRange = (value: AxValue): AxRange | undefined =>
  typeof value === "object" && "start" in value ? value : undefined;

/** Reads accessibility elements. What it returns lasts for the scope of `cf`. */
export class Ax {
  readonly c: Library<"ApplicationServices">;
  readonly #decoders: Map<bigint, (ref: Ref) => AxValue>;

  constructor(system: NativeSystem, readonly cf: Cf) {
    const c = this.c = load(system, "ApplicationServices");
    this.#decoders = new Map<bigint, (ref: Ref) => AxValue>([
      [c.AXUIElementGetTypeID(), (ref) => ref],
      [c.AXValueGetTypeID(), (ref) => this.#unwrap(ref)],
      [c.AXTextMarkerRangeGetTypeID(), (markers) => ({ markers })],
      [cf.c.CFArrayGetTypeID(), (ref) => cf.items(ref).map((item) => this.decode(item))],
    ]);
    // Only on the system-wide element does the time-out hold for the whole process.
    cf.scope(() => c.AXUIElementSetMessagingTimeout(this.systemWide(), MESSAGE_TIMEOUT_SECONDS));
  }

  systemWide(): Ref {
    return this.cf.own(this.c.AXUIElementCreateSystemWide());
  }

  application(pid: number): Ref {
    return this.cf.own(this.c.AXUIElementCreateApplication(pid));
  }

  get(element: Ref, attribute: string): AxValue {
    return this.#copy((out) => this.c.AXUIElementCopyAttributeValue(element, this.cf.name(attribute), out));
  }

  /** Several attributes in one message to the app. */
  batch<const A extends string>(element: Ref, attributes: readonly A[]): Record<A, AxValue> {
    const names = this.cf.names(attributes);
    const values = this.#copy((out) =>
      this.c.AXUIElementCopyMultipleAttributeValues(element, names, GO_ON_AFTER_ERRORS, out)
    );
    const entries = attributes.map((name, i) => [name, Array.isArray(values) ? values[i] : this.get(element, name)]);
    return Object.fromEntries(entries);
  }

  /** An attribute that takes a parameter. */
  ask(element: Ref, attribute: string, parameter: Ref): AxValue {
    const name = this.cf.name(attribute);
    return this.#copy((out) => this.c.AXUIElementCopyParameterizedAttributeValue(element, name, parameter, out));
  }

  /** At most `count` children from `start` on, without making the app list the rest. */
  children(element: Ref, start: number, count: number): Ref[] {
    const name = this.cf.name("AXChildren");
    return asElements(
      this.#copy((out) => this.c.AXUIElementCopyAttributeValues(element, name, BigInt(start), BigInt(count), out)),
    );
  }

  childCount(element: Ref): number {
    const out = new BigInt64Array(1);
    this.check(this.c.AXUIElementGetAttributeValueCount(element, this.cf.name("AXChildren"), out));
    return Number(out[0]);
  }

  isSettable(element: Ref, attribute: string): boolean {
    const out = new Uint8Array(1);
    return this.check(this.c.AXUIElementIsAttributeSettable(element, this.cf.name(attribute), out)) && out[0] !== 0;
  }

  pid(element: Ref): number | undefined {
    const out = new Int32Array(1);
    return this.c.AXUIElementGetPid(element, out) === K.kAXErrorSuccess ? out[0] : undefined;
  }

  /** The window server's number for a window. */
  windowNumber(window: Ref): number | undefined {
    const out = new Uint32Array(1);
    return this.check(this.c._AXUIElementGetWindow(window, out)) && out[0] !== K.kCGNullWindowID ? out[0] : undefined;
  }

  /** A range as a parameter. */
  range({ start, length }: AxRange): Ref {
    return this.cf.own(this.c.AXValueCreate(K.kAXValueCFRangeType, BigInt64Array.of(BigInt(start), BigInt(length))));
  }

  /** Whether a call succeeded. Throws if the element cannot be read at all. */
  check(code: number): boolean {
    if (FATAL.has(code)) throw new AxError(code);
    return code === K.kAXErrorSuccess;
  }

  decode(ref: Ref): AxValue {
    if (ref === NIL) return undefined;
    const decoder = this.#decoders.get(this.cf.c.CFGetTypeID(ref));
    return decoder ? decoder(ref) : this.cf.scalar(ref);
  }

  #copy(call: (out: BigUint64Array<ArrayBuffer>) => number): AxValue {
    const out = new BigUint64Array(1);
    const code = call(out);
    return code === K.kAXErrorSuccess ? this.decode(this.cf.own(out[0]!)) : this.#failure(code);
  }

  #failure(code: number): AxValue {
    this.check(code);
    return ABSENT.has(code) ? undefined : FAILED;
  }

  #unwrap(value: Ref): AxValue {
    const type = this.c.AXValueGetType(value);
    const out = new Float64Array(4);
    if (!this.c.AXValueGetValue(value, type, out)) return FAILED;
    const [a = 0, b = 0, width = 0, height = 0] = out;
    if (type === K.kAXValueCGPointType || type === K.kAXValueCGRectType) return { x: a, y: b, width, height };
    if (type === K.kAXValueCGSizeType) return { x: 0, y: 0, width: a, height: b };
    if (type === K.kAXValueAXErrorType) return this.#failure(new Int32Array(out.buffer)[0]!);
    const [start = -1, length = 0] = Array.from(new BigInt64Array(out.buffer), Number);
    // "Not found" is -1 in Core Foundation and the largest integer in Cocoa.
    return Number.isSafeInteger(start + length) && start >= 0 && length >= 0 ? { start, length } : undefined;
  }
}
