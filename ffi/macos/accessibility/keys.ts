import type { Cf } from "../native/core_foundation.ts";
import type { Ref } from "../native/symbols.ts";

const REMEMBERED = 256;

/**
 * Names for elements, which have none of their own: each read gives a new reference, equal to the earlier ones. A name
 * is made from the hash, so it outlives being forgotten here; the recent elements are kept to tell equal hashes apart.
 */
export class ElementKeys {
  readonly #recent = new Map<string, Ref>();

  constructor(readonly cf: Cf) {}

  of(pid: number, element: Ref): string {
    const hash = this.cf.c.CFHash(element);
    for (let twin = 0;; twin++) {
      const key = `${pid}:${hash}:${twin}`;
      const known = this.#recent.get(key);
      if (known !== undefined && !this.cf.equal(known, element)) continue;
      this.#recent.delete(key);
      this.#recent.set(key, known ?? this.cf.c.CFRetain(element));
      this.#trim(REMEMBERED);
      return key;
    }
  }

  close(): void {
    this.#trim(0);
  }

  #trim(size: number): void {
    for (const [key, element] of this.#recent) {
      if (this.#recent.size <= size) return;
      this.#recent.delete(key);
      this.cf.c.CFRelease(element);
    }
  }
}
