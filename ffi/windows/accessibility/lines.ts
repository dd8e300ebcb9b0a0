import { areaOf, type Box, overlap, spacingBetween } from "../../shared/geometry.ts";

/** A block has lines of its own. A cell is set off by a blank. Prose may go on in the middle of a word. */
export type Flow = "block" | "cell" | "prose";

interface Piece {
  text: string;
  rect: Box;
  flow: Flow;
}

function separator(a: Piece, b: Piece): string {
  const seen = spacingBetween(a.rect, b.rect);
  if (seen === "\n" || a.flow === "block" || b.flow === "block") return a.text.endsWith("\n") ? "" : "\n";
  const joined = !seen && a.flow === "prose" && b.flow === "prose";
  return joined || !a.text.at(-1)!.trim() || !b.text[0]!.trim() ? "" : " ";
}

/** Joins pieces of text into lines, by where they are on the screen. */
export class LineJoiner {
  text = "";
  #last?: Piece;

  add(text: string, rect: Box, flow: Flow): void {
    const last = this.#last;
    // An item is often named after its first cell.
    if (!text.trim() || (text === last?.text && areaOf(overlap(rect, last.rect)) > 0)) return;
    this.#last = { text, rect, flow };
    this.text += (last ? separator(last, this.#last) : "") + text;
  }
}
