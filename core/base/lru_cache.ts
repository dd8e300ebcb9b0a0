/** A map of bounded size that drops the entry used longest ago. */
export class LruCache<Value> {
  readonly #entries = new Map<string, Value>();

  constructor(private readonly capacity: number) {}

  get(key: string): Value | undefined {
    const value = this.#entries.get(key);
    if (value !== undefined) this.set(key, value);
    return value;
  }

  set(key: string, value: Value): void {
    this.#entries.delete(key);
    this.#entries.set(key, value);
    if (this.#entries.size > this.capacity) this.#entries.delete(this.#entries.keys().next().value!);
  }
}

const EXACT_KEYS = 4096;
const OVERFLOW_BYTES = 1 << 20;
const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** A set of bounded size that never forgets. Past a few thousand keys it may, rarely, claim one it was not given. */
export class LastingSet {
  readonly #exact = new Set<string>();
  #overflow?: Uint8Array;

  add(key: string): void {
    if (this.#exact.size < EXACT_KEYS || this.#exact.has(key)) return void this.#exact.add(key);
    const [byte, bit] = placeOf(key);
    (this.#overflow ??= new Uint8Array(OVERFLOW_BYTES))[byte]! |= bit;
  }

  has(key: string): boolean {
    if (this.#exact.has(key)) return true;
    if (!this.#overflow) return false;
    const [byte, bit] = placeOf(key);
    return (this.#overflow[byte]! & bit) !== 0;
  }
}

function placeOf(key: string): [byte: number, bit: number] {
  let hash = FNV_OFFSET;
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), FNV_PRIME);
  return [(hash >>> 3) % OVERFLOW_BYTES, 1 << (hash & 7)];
}
