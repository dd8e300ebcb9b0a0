/**
 * Gives numbers to strings without making the strings: each beginning of one is a node, reached from the node before it
 * by a UTF-16 unit. It is several times quicker than a Map for words that are still inside a larger text.
 */

/** The node of the empty string. */
export const ROOT = 0;

const UNITS = 0x10000;
/** A slot of the hash table holds a parent, a unit and the child that they lead to. */
const SLOT = 3;
const GOLDEN_RATIO = 0x9e3779b1;

export class Trie {
  /** Nodes are numbered from ROOT up to this. */
  size = 1;
  #slots: Int32Array;
  #bits: number;

  /** It has room for about `nodes` before it must grow. */
  constructor(nodes = 256) {
    this.#bits = Math.ceil(Math.log2(2 * Math.max(nodes, 2)));
    this.#slots = new Int32Array(SLOT << this.#bits);
  }

  /** The node that `unit` leads to from `parent`. It is made if there is none. */
  child(parent: number, unit: number): number {
    const at = this.#slotOf(parent, unit);
    return this.#slots[at + 2] || this.#add(at, parent, unit);
  }

  nodeOf(text: string): number {
    let node = ROOT;
    for (let at = 0; at < text.length; at++) node = this.child(node, text.charCodeAt(at));
    return node;
  }

  /** Visits the nodes below the root, down to `deepest`, in the order of their strings. */
  inOrder(deepest: number, visit: (node: number, unit: number, depth: number) => void): void {
    const { units, firstChild, nextSibling } = this.#linked();
    const descend = (parent: number, depth: number): void => {
      for (let node = firstChild[parent]!; node; node = nextSibling[node]!) {
        visit(node, units[node]!, depth);
        if (depth < deepest) descend(node, depth + 1);
      }
    };
    descend(ROOT, 1);
  }

  /** Chains the nodes of each unit together, and then goes down the units and puts each node before its siblings. */
  #linked(): { units: Uint16Array; firstChild: Int32Array; nextSibling: Int32Array } {
    const slots = this.#slots;
    const units = new Uint16Array(this.size);
    const parents = new Int32Array(this.size);
    const firstOfUnit = new Int32Array(UNITS);
    const nextOfUnit = new Int32Array(this.size);
    for (let at = 0; at < slots.length; at += SLOT) {
      const node = slots[at + 2]!;
      if (!node) continue;
      const unit = slots[at + 1]!;
      parents[node] = slots[at]!;
      units[node] = unit;
      nextOfUnit[node] = firstOfUnit[unit]!;
      firstOfUnit[unit] = node;
    }
    const firstChild = new Int32Array(this.size);
    const nextSibling = new Int32Array(this.size);
    for (let unit = UNITS - 1; unit >= 0; unit--) {
      for (let node = firstOfUnit[unit]!; node; node = nextOfUnit[node]!) {
        nextSibling[node] = firstChild[parents[node]!]!;
        firstChild[parents[node]!] = node;
      }
    }
    return { units, firstChild, nextSibling };
  }

  /** Where the child is, or else the free slot where it belongs. */
  #slotOf(parent: number, unit: number): number {
    const slots = this.#slots;
    let at = SLOT * (Math.imul(Math.imul(parent, GOLDEN_RATIO) + unit, GOLDEN_RATIO) >>> 32 - this.#bits);
    while (slots[at + 2] && (slots[at] !== parent || slots[at + 1] !== unit)) {
      at += SLOT;
      if (at === slots.length) at = 0;
    }
    return at;
  }

  #add(at: number, parent: number, unit: number): number {
    const node = this.size++;
    this.#fill(at, parent, unit, node);
    if (2 * this.size > 1 << this.#bits) this.#grow();
    return node;
  }

  #fill(at: number, parent: number, unit: number, node: number): void {
    this.#slots[at] = parent;
    this.#slots[at + 1] = unit;
    this.#slots[at + 2] = node;
  }

  #grow(): void {
    const old = this.#slots;
    this.#bits++;
    this.#slots = new Int32Array(SLOT << this.#bits);
    for (let at = 0; at < old.length; at += SLOT) {
      if (old[at + 2]) this.#fill(this.#slotOf(old[at]!, old[at + 1]!), old[at]!, old[at + 1]!, old[at + 2]!);
    }
  }
}
