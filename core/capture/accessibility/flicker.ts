/**
 * Keeps a screen that never stops changing, such as a ticker or a fast log, from filling the history.
 *
 * A screen flickers when, read after read, it has lines that neither the read before nor the one after has. Once that
 * has gone on for a minute, its snapshots hold only what has stood from one read to the next. Those reads are less than
 * five seconds apart, so whatever stands for ten is in two of them. The whole screen is still stored now and then, when
 * it comes to rest, and when the user leaves.
 */

/** Until a screen flickers, reads that follow each other more closely than this say nothing about it. */
const TURN_MS = 4000;
/** Fewer characters than this that come and go, as those of a clock do, are cheap enough to keep. */
const FLEETING_CHARS = 200;
const PATIENCE_MS = 60_000;
const WHOLE_EVERY_MS = 120_000;
const REMEMBERED_WORDS = 10_000;
const WORD = /\p{L}[\p{L}\p{N}]+/gu;

/** The words of `text`, without its numbers. */
export const wordsOf = (text: string): string[] => text.match(WORD) ?? [];

export class Flicker {
  /** The lines of the last two reads. */
  #earlier = new Set<string>();
  #latest = new Set<string>();
  #readAt = -Infinity;
  /** The last read that found the screen at rest. */
  #restedAt = Infinity;
  #wholeAt = -Infinity;
  /** The lines of the last snapshot. */
  #storedLines = new Set<string>();
  /** The words that have been stored since the screen began to flicker. */
  #storedWords = new Set<string>();

  get active(): boolean {
    return this.#readAt - this.#restedAt >= PATIENCE_MS;
  }

  noteRead(text: string, at: number): void {
    if (!this.active && at - this.#readAt < TURN_MS) return;
    const lines = new Set(text.split("\n"));
    const fleeting = [...this.#latest].filter((line) => !lines.has(line) && !this.#earlier.has(line));
    if (fleeting.join("").length < FLEETING_CHARS || at - this.#readAt > 2 * TURN_MS) this.#restedAt = at;
    this.#earlier = this.#latest;
    this.#latest = lines;
    this.#readAt = at;
  }

  /**
   * Decides what to store of the last read, and counts that as stored. It is the `whole`, or `nothing` if all that has
   * stood is stored already, or else all but a set of passing lines.
   */
  sift(at: number): "whole" | "nothing" | { passing: Set<string> } {
    if (!this.active || this.#storedWords.size > REMEMBERED_WORDS) this.#storedWords.clear();
    if (!this.active || at - this.#wholeAt >= WHOLE_EVERY_MS) {
      this.#wholeAt = at;
      this.#noteStored(this.active ? this.#latest : new Set());
      return "whole";
    }
    const standing = this.#standingLines();
    if (standing.isSubsetOf(this.#storedLines)) return "nothing";
    this.#noteStored(standing);
    return { passing: this.#latest.difference(standing) };
  }

  /** A line that keeps changing counts too if a new word has stood in it, as a name does beside its figures. */
  #standingLines(): Set<string> {
    const awaited = new Set(wordsOf([...this.#earlier].join("\n"))).difference(this.#storedWords);
    const stands = (line: string): boolean =>
      this.#earlier.has(line) || wordsOf(line).some((word) => awaited.has(word));
    return new Set(this.#latest.values().filter(stands));
  }

  #noteStored(lines: Set<string>): void {
    this.#storedLines = lines;
    for (const word of wordsOf([...lines].join("\n"))) this.#storedWords.add(word);
  }
}
