/**
 * Splits a terminal's screen into the panes that tmux, zellij, GNU screen or an editor drew on it.
 *
 * The longest upright border is found, and the screen is cut into what lies above, left, right and below it. Each part
 * is split again in the same way. A table has such borders too, and must stay whole, since its rows pair labels with
 * values. It is told by the space that pads its cells: in a pane, text touches the border. GNU screen's border is
 * blank, and is told by the captions under its panes.
 */

import { gutterWidth, withoutGutter } from "./gutters.ts";
import { isPrompt } from "../own_output/commands.ts";

export interface Pane {
  rows: string[];
  /** It has a border, so a row that reaches its widest is likely to go on in the next. */
  bordered: boolean;
  /** The width of the line numbers that were taken off its left. */
  gutter: number;
  /** Its rows are those of a web page, so any of them may be as wide as a terminal in that page. */
  ragged?: boolean;
}

interface Border {
  column: number;
  top: number;
  /** The row after its last. */
  bottom: number;
}

const UPRIGHT = /[│┃║|]/;
const BORDER = /[│┃║|├┤┼┣┫╋╠╣╬+]/g;
const LEVEL_BORDER = /^[─━═]{2}.{14,}[─━═]{4}$/;
const TMUX_STATUS = /^\[[^\]]+\] ?\d+:/;
/** What GNU screen writes under a pane: the number of its window, four wide, and its title. */
const CAPTION = / {2}(?:[ \d]\d|--)(?: \S+)*/.source;
const STARTS_WITH_CAPTION = new RegExp(`^${CAPTION}(?: |$)`);
/** A row of captions. The first group ends where the second pane begins. */
const CAPTIONS = new RegExp(`^(${CAPTION} {4,})${CAPTION}(?: {4,}${CAPTION})*$`);
const TOUCHING = /[^\s\u2500-\u257f|+\\/_-]/;
const MIN_HEIGHT = 3;
/** `|` is common in text, so more of them must line up. */
const MIN_PLAIN_HEIGHT = 5;
const MIN_WIDTH = 10;
/** A pane is not cut again once this many cuts have led to it. */
const MAX_DEPTH = 8;
const TAB_STOP = 8;

/** Fills the second column of a wide character, so that an offset in a row is a column. It is a noncharacter. */
const FILLER = "\ufdd0";
const WIDE =
  /(?![\uff61-\uffdc])[\p{sc=Han}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u30ff\uff01-\uff60\uffe0-\uffe6]/u;
const NOT_ONE_COLUMN = /[^\x20-\x7e\u2500-\u257f]/gu;

/** `row` with one UTF-16 unit for each column that it takes. Marks that take none are left out. */
function inColumns(row: string): string {
  let shift = 0;
  return row.normalize().replace(NOT_ONE_COLUMN, (character, offset: number) => {
    let drawn = character;
    if (character === "\t") drawn = " ".repeat(TAB_STOP - (offset + shift) % TAB_STOP);
    else if (/[\p{Mn}\p{Cf}]/u.test(character)) drawn = "";
    else if (WIDE.test(character)) drawn = character.padEnd(2, FILLER);
    else if (character.length > 1) drawn = "\ufffd";
    shift += drawn.length - character.length;
    return drawn;
  });
}

/** Every run of border characters down one column, the longest first. */
function uprightRuns(rows: string[]): Border[] {
  const runs: Border[] = [];
  let open = new Map<number, Border>();
  rows.forEach((row, at) => {
    const continued = new Map<number, Border>();
    for (const { index: column } of row.matchAll(BORDER)) {
      const run = open.get(column) ?? { column, top: at, bottom: at };
      run.bottom++;
      if (run.bottom - run.top === MIN_HEIGHT) runs.push(run);
      continued.set(column, run);
    }
    open = continued;
  });
  return runs.sort((a, b) => (b.bottom - b.top) - (a.bottom - a.top));
}

function dividesPanes(rows: string[], { column, top, bottom }: Border): boolean {
  const band = rows.slice(top, bottom).filter((row) => UPRIGHT.test(row[column]!));
  const plain = band[0]?.[column] === "|";
  if (band.length < (plain ? MIN_PLAIN_HEIGHT : MIN_HEIGHT)) return false;
  const left = band.map((row) => row.slice(0, column));
  const right = band.map((row) => row.slice(column + 1));
  const rightEvidence = right.some((row) => TOUCHING.test(row.charAt(0))) || gutterWidth(right) > 0;
  if (column === 0) return !plain && rightEvidence;
  if (column < MIN_WIDTH) return false;
  const roomy = right.some((row) => row.length >= MIN_WIDTH) || right.every((row) => !row.trim());
  if (plain && !roomy) return false;
  return rightEvidence || left.some((row) => TOUCHING.test(row.at(-1)!) || isPrompt(row));
}

/** The blank border that ends in a row of GNU screen's captions. Several such rows together are a table. */
function blankBorder(rows: string[]): Border | undefined {
  const last = rows.findLastIndex((row) => CAPTIONS.test(row));
  if (last < MIN_HEIGHT - 1 || CAPTIONS.test(rows[last - 1]!)) return undefined;
  const column = CAPTIONS.exec(rows[last]!)![1]!.length - 1;
  const crossing = rows.slice(0, last).findLastIndex((row) => row.charAt(column).trim());
  // Text that crosses the column is in a wider pane above, which ends at its own caption.
  const above = crossing < 0 ? -1 : rows.findIndex((row, at) => at >= crossing && STARTS_WITH_CAPTION.test(row));
  const top = 1 + (above < last ? above : crossing);
  return column >= MIN_WIDTH && last - top >= MIN_HEIGHT - 1 ? { column, top, bottom: last + 1 } : undefined;
}

/** `rows` without the upright of a frame at their right edge. */
function unframed(rows: string[]): string[] {
  const framed = rows.every((row) => row.length === rows[0]!.length && /[│┃║┤]$/.test(row));
  return framed ? rows.map((row) => row.slice(0, -1)) : rows;
}

/** Cuts at each border that runs from edge to edge, as between panes that lie one above the other. */
function splitLevel(rows: string[], bordered: boolean): Pane[] {
  const widest = rows.reduce((most, row) => Math.max(most, row.length), 0);
  // A terminal may give a wrapped line as one row, which is then wider than the screen.
  const width = rows.findLast((row) => TMUX_STATUS.test(row))?.length ?? widest;
  const parts: string[][] = [[]];
  for (const row of rows) {
    if (row.length >= width && LEVEL_BORDER.test(row)) parts.push([row], []);
    else parts.at(-1)!.push(row);
  }
  return parts.filter((part) => part.length).map((part) => ({ ...withoutGutter(part), bordered }));
}

function split(rows: string[], depth: number, bordered: boolean): Pane[] {
  const border = depth < MAX_DEPTH && (blankBorder(rows) ?? uprightRuns(rows).find((run) => dividesPanes(rows, run)));
  if (!border) return splitLevel(rows, bordered);
  const { column, top, bottom } = border;
  const band = rows.slice(top, bottom);
  const left = band.map((row) => row.slice(0, column).trimEnd());
  const right = unframed(band.map((row) => row.slice(column + 1))).map((row) => row.trimEnd());
  return [
    ...split(rows.slice(0, top), depth + 1, bordered),
    ...split(column ? left : [], depth + 1, true),
    ...split(right, depth + 1, true),
    ...split(rows.slice(bottom), depth + 1, bordered),
  ];
}

/** The panes of `screen` in reading order, without their borders and line numbers. A plain screen is one pane. */
export function splitPanes(screen: string): Pane[] {
  const rows = screen.split(/\r?\n/);
  const maySplit = UPRIGHT.test(screen) || rows.some((row) => STARTS_WITH_CAPTION.test(row));
  const panes = maySplit ? split(rows.map((row) => inColumns(row.trimEnd())), 0, false) : [];
  return panes.some(({ bordered }) => bordered) ? panes : splitLevel(rows, false);
}

/** The text of a pane's `rows`. */
export function paneText(rows: string[]): string {
  return rows.join("\n").replaceAll(FILLER, "");
}
