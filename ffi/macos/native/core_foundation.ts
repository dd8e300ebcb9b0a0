import { kCFNumberFloat64Type } from "./constants.ts";
import { type Library, load, NIL, type Ref } from "./symbols.ts";
import type { NativeSystem } from "./system.ts";

const UTF16 = new TextDecoder("utf-16le", { ignoreBOM: true });

export type Scalar = string | number | boolean;

/** Core Foundation values, and who releases them. */
export class Cf {
  readonly c: Library<"CoreFoundation">;
  readonly #pools: Library<"libobjc">;
  readonly #scalars: Map<bigint, (ref: Ref) => Scalar>;
  readonly #owned: Ref[] = [];
  readonly #constants = new Map<string, Ref>();

  constructor(system: NativeSystem) {
    const c = this.c = load(system, "CoreFoundation");
    this.#pools = load(system, "libobjc");
    this.#scalars = new Map<bigint, (ref: Ref) => Scalar>([
      [c.CFStringGetTypeID(), (ref) => this.#characters(ref)],
      [c.CFAttributedStringGetTypeID(), (ref) => this.#characters(c.CFAttributedStringGetString(ref))],
      [c.CFURLGetTypeID(), (ref) => this.#characters(c.CFURLGetString(ref))],
      [c.CFBooleanGetTypeID(), (ref) => c.CFBooleanGetValue(ref) !== 0],
      [c.CFNumberGetTypeID(), (ref) => this.#number(ref)],
    ]);
  }

  /** Runs `work` in an autorelease pool, then releases what it gave to `own`. */
  scope<T>(work: () => T): T {
    const mark = this.#owned.length;
    const pool = this.#pools.objc_autoreleasePoolPush();
    try {
      return work();
    } finally {
      for (const ref of this.#owned.splice(mark).reverse()) this.c.CFRelease(ref);
      this.#pools.objc_autoreleasePoolPop(pool);
    }
  }

  /** Gives the result of a Create, Copy or init call to the innermost scope. */
  own(ref: Ref): Ref {
    if (ref !== NIL) this.#owned.push(ref);
    return ref;
  }

  equal(a: Ref, b: Ref): boolean {
    return this.c.CFEqual(a, b) !== 0;
  }

  /** A string that lasts for the scope. It is an NSString too. */
  string(text: string): Ref {
    // One unit more, so that an empty string still has an address.
    const units = new Uint16Array(text.length + 1);
    for (let i = 0; i < text.length; i++) units[i] = text.charCodeAt(i);
    return this.own(this.c.CFStringCreateWithCharacters(NIL, units, BigInt(text.length)));
  }

  /** A string that lasts until `close`, for names that the headers define as macros. */
  name(text: string): Ref {
    return this.#constant(text, () => this.string(text));
  }

  /** An array of names that lasts until `close`. */
  names(texts: readonly string[]): Ref {
    return this.#constant(`[${texts}]`, () => {
      const items = BigUint64Array.from(texts, (text) => this.name(text));
      return this.own(this.c.CFArrayCreate(NIL, items, BigInt(items.length), this.c.kCFTypeArrayCallBacks));
    });
  }

  /** A dictionary of one entry that lasts for the scope. */
  dictionary(key: Ref, value: Ref): Ref {
    const { kCFTypeDictionaryKeyCallBacks: forKeys, kCFTypeDictionaryValueCallBacks: forValues } = this.c;
    const keys = BigUint64Array.of(key);
    const values = BigUint64Array.of(value);
    return this.own(this.c.CFDictionaryCreate(NIL, keys, values, 1n, forKeys, forValues));
  }

  /** The value of a string, URL, number or boolean; undefined for anything else. */
  scalar(ref: Ref): Scalar | undefined {
    return ref === NIL ? undefined : this.#scalars.get(this.c.CFGetTypeID(ref))?.(ref);
  }

  /** The text of a string; empty for nil. */
  text(ref: Ref): string {
    return String(this.scalar(ref) ?? "");
  }

  entry(dictionary: Ref, key: Ref): Scalar | undefined {
    return this.scalar(this.c.CFDictionaryGetValue(dictionary, key));
  }

  /** The items of an array, which last as long as it does; none for nil. */
  items(array: Ref): Ref[] {
    const length = array === NIL ? 0 : Number(this.c.CFArrayGetCount(array));
    return Array.from({ length }, (_, index) => this.c.CFArrayGetValueAtIndex(array, BigInt(index)));
  }

  close(): void {
    for (const ref of this.#constants.values()) this.c.CFRelease(ref);
    this.#constants.clear();
  }

  #constant(key: string, make: () => Ref): Ref {
    const ref = this.#constants.get(key) ?? this.c.CFRetain(make());
    this.#constants.set(key, ref);
    return ref;
  }

  #characters(string: Ref): string {
    const length = this.c.CFStringGetLength(string);
    if (length === 0n) return "";
    const units = new Uint16Array(Number(length));
    this.c.CFStringGetCharacters(string, BigInt64Array.of(0n, length), units);
    return UTF16.decode(units);
  }

  #number(number: Ref): number {
    const out = new Float64Array(1);
    this.c.CFNumberGetValue(number, BigInt(kCFNumberFloat64Type), out);
    return out[0]!;
  }
}

/** Runs `work` in a scope of a Cf of its own. */
export function withCf<T>(system: NativeSystem, work: (cf: Cf) => T): T {
  const cf = new Cf(system);
  try {
    return cf.scope(() => work(cf));
  } finally {
    cf.close();
  }
}
