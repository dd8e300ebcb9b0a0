/** A set of line numbers that tells at once whether a run of lines has any of them. */
export class Marks {
  readonly #lowest: number;
  /** For each number from the lowest mark on, how many marks lie below it. */
  readonly #below: Int32Array;

  constructor(numbers: number[]) {
    const sorted = new Int32Array(numbers).sort();
    this.#lowest = sorted[0]!;
    this.#below = new Int32Array(sorted.at(-1)! - this.#lowest + 2);
    for (let at = 0; at < sorted.length; at++) {
      this.#below.fill(at + 1, sorted[at]! - this.#lowest + 1, (sorted[at + 1] ?? Infinity) - this.#lowest + 1);
    }
  }

  /** Whether any of the `count` lines from `first` on is marked. */
  has(first: number, count = 1): boolean {
    const from = first - this.#lowest, last = this.#below.length - 1;
    return from < last && from + count > 0 &&
      this.#below[Math.min(from + count, last)]! > this.#below[Math.max(from, 0)]!;
  }

  /** Whether any of the numbers in a stretch of `words` is marked. */
  hasAny(words: Int32Array, start: number, end: number): boolean {
    for (let at = start; at < end; at++) if (words[at]! >= this.#lowest && this.has(words[at]!)) return true;
    return false;
  }

  /** The same for a stretch of runs, each a first line and a count. */
  meetsRuns(words: Int32Array, start: number, end: number): boolean {
    // This loop is most of a search, and a new process runs it unoptimised, where a call costs more than a comparison.
    const lowest = this.#lowest, highest = lowest + this.#below.length - 2;
    for (let at = start; at < end; at += 2) {
      const first = words[at]!;
      if (first <= highest && first + words[at + 1]! > lowest && this.has(first, words[at + 1])) return true;
    }
    return false;
  }
}
