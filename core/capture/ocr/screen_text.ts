/**
 * Puts the words that were read back on the grid of a terminal or an editor, so that the text has the indents, columns
 * and pane borders that accessibility would give.
 */

import { GUTTER } from "../../base/fence.ts";
import type { UprightLine } from "./layout.ts";
import { CONTRAST, median } from "./picture.ts";
import { columnPeaks } from "./sheet.ts";
import type { PictureRow, Strip } from "./strips.ts";
import type { ReadWord } from "./tesseract.ts";

/** The width of a word tells that of a character from this length on. */
const TELLING_LETTERS = 5;
/** In a font of fixed width, most words have characters within this share of the usual width. */
const FIXED_WIDTH_SPREAD = 0.04;
/** A space leaves at least this share of a character's width empty. */
const SPACE_SHARE = 0.95;
/** Each of these leaves this much more of its own width empty on either side. */
const NARROW = ".,:;'";
const NARROW_SHARE = 0.25;
/** Programs draw straight quotes and hyphens, which Tesseract often takes for a book's. */
const TYPOGRAPHY: [RegExp, string][] = [
  [/[‘’]/g, "'"],
  [/[“”]/g, '"'],
  [/[—–]+-?|-[—–]/g, "--"],
  // A prompt must be known for one, since it tells where the output of daybook or of a password manager ends.
  [/(?<=^[\w.@-]+): ?["'°*-](?=(?:\/\S*)?[$#](?: |$))/, ":~"],
];

/** A word, and the widest stretch of paper between it and the word before. */
interface SpacedWord extends ReadWord {
  gap: number;
  /** Something that was not read stands on the baseline before it. */
  underscore: boolean;
}

/** What was read in one strip. */
export type StripText = SpacedWord[][];

/** Adds to each word what the pixels say of the space before it. Tesseract sees spaces in tokens that have none. */
export function measureGaps(strip: Strip, lines: ReadWord[][]): StripText {
  const peaks = columnPeaks(strip);
  return lines.map((words) =>
    words.map((word, at) => {
      const before = words[at - 1];
      if (!before || lines.length > 1) return { ...word, gap: Infinity, underscore: false };
      // The boxes of words are inexact, so the paper is looked for from a little inside each.
      const reach = strip.height / 2;
      const from = Math.max(0, Math.round(Math.min(before.right, word.left) - reach));
      const to = Math.round(Math.max(before.right, word.left) + reach);
      let gap = 0;
      let run = 0;
      for (const peak of peaks.subarray(from, to)) {
        run = peak > CONTRAST ? 0 : run + 1;
        gap = Math.max(gap, run);
      }
      return { ...word, gap, underscore: word.left - before.right > gap + reach / 2 };
    })
  );
}

interface Font {
  /** The width of a character, in pixels. */
  cell: number;
  fixed: boolean;
}

function fontOf(words: ReadWord[]): Font | undefined {
  const long = words.filter(({ text }) => text.length >= TELLING_LETTERS);
  // A word's box lacks the paper on either side, which is about a fifth of a character.
  const widths = (long.length ? long : words).map(({ text, left, right }) => (right - left) / (text.length - 0.2));
  const cell = median(widths);
  if (!cell || cell < 1) return undefined;
  const spread = median(widths.map((width) => Math.abs(width / cell - 1)))!;
  return { cell, fixed: long.length > 0 && spread < FIXED_WIDTH_SPREAD };
}

function lineText(words: SpacedWord[], font: Font): string {
  const { cell } = font;
  // A menu or a status bar may be in another font, whose spaces are narrower.
  const fixed = font.fixed && Math.abs((fontOf(words)?.cell ?? 0) / cell - 1) < 2 * FIXED_WIDTH_SPREAD;
  const text = words.reduce((line, { text, gap, underscore, left }, at) => {
    if (at === 0) return text;
    const narrow = [line.at(-1)!, text[0]!].filter((character) => NARROW.includes(character)).length;
    if (fixed && gap < (SPACE_SHARE + narrow * NARROW_SHARE) * cell - 1) {
      return line + (underscore && /^[^\W_]{2}$/.test(line.at(-1)! + text[0]) ? "_" : "") + text;
    }
    const paper = Number.isFinite(gap) ? gap : left - words[at - 1]!.right;
    return line + " ".repeat(Math.max(1, Math.floor(paper / cell - 0.3))) + text;
  }, "");
  return TYPOGRAPHY.reduce((plain, [pattern, straight]) => plain.replace(pattern, straight), text);
}

/** A dashed line has several strokes to a row, and a column of bars has one. */
function characterOf({ top, bottom, dashes }: UprightLine, cell: number): string {
  if (dashes === 1) return "│";
  return (bottom - top) / dashes < 1.4 * cell ? GUTTER.trim() : "|";
}

/** The text of a window, given what was read in each of its strips. */
export function screenText(rows: PictureRow[], textOf: (strip: Strip) => StripText): string {
  const strips = rows.flatMap((row) => row.strips).filter((strip) => strip !== undefined);
  const font = fontOf(strips.flatMap((strip) => textOf(strip).flat()));
  if (!font) return "";
  const { cell } = font;
  const hasWords = (strip?: Strip): boolean => strip !== undefined && textOf(strip).length > 0;
  // A solid line that lacks text on one side is a frame or a scroll bar, and divides nothing.
  const sides = (pick: (strips: PictureRow["strips"], at: number) => PictureRow["strips"]): Set<UprightLine> =>
    new Set(rows.flatMap(({ lines, strips }) => lines.filter((_, at) => pick(strips, at + 1).some(hasWords))));
  const dividing = sides((strips, at) => strips.slice(0, at)).intersection(sides((strips, at) => strips.slice(at)));
  const shown = (line: UprightLine): boolean => line.dashes > 1 || dividing.has(line);

  const origin = Math.min(
    ...strips.filter(hasWords).map(({ left }) => left),
    ...rows.flatMap(({ lines }) => lines.filter(shown).map(({ x }) => x - cell / 2)),
  );
  const textRows = rows.flatMap((row) => {
    const count = Math.max(...row.strips.map((strip) => strip ? textOf(strip).length : 0));
    return Array.from({ length: count }, (_, line) => ({ row, line, text: "", placed: 0, at: origin }));
  });

  /** Adds the next strip of a row, indented from the last line or from the margin. */
  function addStrip(textRow: typeof textRows[number]): void {
    const strip = textRow.row.strips[textRow.placed++];
    const words = strip && textOf(strip)[textRow.line];
    if (!words) return;
    const indent = Math.floor((strip.left + words[0]!.left - textRow.at) / cell + 0.4);
    textRow.text += " ".repeat(Math.max(0, indent)) + lineText(words, font!);
    textRow.at = strip.left + strip.width;
  }

  textRows.forEach(addStrip);
  // Each line gets one column in all the rows that it crosses, however many characters were read to its left.
  for (const line of [...new Set(rows.flatMap(({ lines }) => lines))].sort((a, b) => a.x - b.x)) {
    const crossed = textRows.filter(({ row }) => row.lines.includes(line));
    const column = Math.max(Math.floor((line.x - origin) / cell), ...crossed.map(({ text }) => text.length));
    for (const textRow of crossed) {
      if (shown(line)) {
        textRow.text = textRow.text.padEnd(column) + characterOf(line, cell);
        textRow.at = line.x + cell / 2;
      }
      addStrip(textRow);
    }
  }
  return textRows.map(({ row, text }, at) => {
    const paperAbove = row.top - (textRows[at - 1]?.row.bottom ?? row.top);
    return paperAbove > 2 * cell ? `\n${text}` : text;
  }).join("\n");
}
