import { type Box, spacingBetween } from "../../shared/geometry.ts";

/** Joins runs of text into lines. WebKit leaves many blocks out of its tree, so their places count as well. */
export class LineJoiner {
  readonly #done: string[] = [];
  #line = "";
  #last?: Box;
  /** The characters so far. */
  length = 0;

  add(text: string, frame?: Box): void {
    if (text === "") return;
    const last = this.#last;
    if (last && frame && this.#line && !/\s/.test(this.#line.at(-1)! + text[0])) {
      const spacing = spacingBetween(last, frame);
      if (spacing === "\n") this.end();
      else if (spacing) this.space();
    }
    this.#line += text;
    this.#last = frame;
    this.length += text.length;
  }

  /** Keeps the next run from touching the last. */
  space(): void {
    if (this.#line === "" || /\s/.test(this.#line.at(-1)!)) return;
    this.#line += " ";
    this.length++;
  }

  /** Ends the line. */
  end(): void {
    const line = this.#line.trimEnd();
    if (line) this.#done.push(line);
    this.length += line ? line.length + 1 - this.#line.length : -this.#line.length;
    this.#line = "";
  }

  text(): string {
    this.end();
    return this.#done.join("\n");
  }
}
