/** A run of a block's lines. */

import { foldForSearch, isAscii } from "../../base/fold.ts";

/**
 * Lines are kept as two texts with the same numbering: one has the lines that are all ASCII, which are far quicker to
 * decode and search, and the other has the rest. Each has an empty line where the other has a full one.
 */
export type Plane = "ascii" | "wide";

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Line `at` of `text`, which is empty if there is none. It adds to `starts` as many as it has to find. */
function lineOf(text: string, starts: number[], at: number): string {
  for (let start = starts[starts.length - 1]!; starts.length <= at + 1; starts.push(start)) {
    if (start > text.length) return "";
    start = text.indexOf("\n", start) + 1 || text.length + 1;
  }
  return text.slice(starts[at], starts[at + 1]! - 1);
}

export class LinePage {
  readonly #folded: Partial<Record<Plane, string>> = {};
  /** Where the lines of each text begin, as far as any has been asked for. */
  readonly #asciiStarts = [0];
  readonly #wideStarts = [0];

  /** `wide` may be empty if it has no full line. */
  constructor(readonly ascii: string, readonly wide: string) {}

  static of(lines: string[]): LinePage {
    const wide = lines.map((line) => isAscii(line) ? "" : line);
    return new LinePage(
      lines.map((line, at) => wide[at] ? "" : line).join("\n"),
      wide.some(Boolean) ? wide.join("\n") : "",
    );
  }

  static decode(bytes: Uint8Array): LinePage {
    const middle = bytes.lastIndexOf(0);
    return new LinePage(decoder.decode(bytes.subarray(0, middle)), decoder.decode(bytes.subarray(middle + 1)));
  }

  /** No stored text has a NUL. */
  encode(): Uint8Array {
    return new TextEncoder().encode(`${this.ascii}\0${this.wide}`);
  }

  folded(plane: Plane): string {
    return this.#folded[plane] ??= plane === "ascii" ? this.ascii.toLowerCase() : foldForSearch(this.wide);
  }

  lines(): string[] {
    const wide = this.wide.split("\n");
    return this.ascii.split("\n").map((line, at) => line || wide[at] || "");
  }

  line(at: number): string {
    return lineOf(this.ascii, this.#asciiStarts, at) || lineOf(this.wide, this.#wideStarts, at);
  }
}
