/**
 * Finds the rows of text in a picture, and the upright lines between them.
 *
 * Text is where the colour changes from one pixel to the next along a row. The side of a scroll bar and the border of a
 * pane are such edges too, and would join all rows into one. So each column is first followed downwards, and the edges
 * that run further than any letter are set aside. Those that are thin lines are reported, since they divide panes or,
 * when dashed, mark daybook's own answers.
 */

import { type Band, CONTRAST, difference, median, type Picture } from "./picture.ts";

/** No letter of a terminal or an editor is this tall, in pixels. */
const TALLER_THAN_TEXT = 44;
/** A stroke this tall may be the side of a cursor or a selection, which touches the next row. It begins no row. */
const TALL_STROKE = 13;
const LONGEST_DASH_GAP = 6;
/** A line is at most this thick, and has this much paper on either side. */
const LINE_WIDTH = 3;
const LINE_CLEARANCE = 2;
/** A band this much lower than most is an underscore or the dot of an i, which belongs to the row beside it. */
const SLIVER_SHARE = 0.4;

export interface UprightLine extends Band {
  x: number;
  /** How many strokes it is made of. */
  dashes: number;
}

export interface Layout {
  bands: Band[];
  lines: UprightLine[];
}

/** The rows at which each column differs from the one to its left, from the top down. */
function edgesByColumn({ width, height, colours }: Picture): number[][] {
  const edges = Array.from({ length: width }, (): number[] => []);
  for (let y = 0; y < height; y++) {
    const start = y * width;
    let left = colours[start]!;
    for (let x = 1; x < width; x++) {
      const colour = colours[start + x]!;
      if (colour !== left && difference(colour, left) > CONTRAST) edges[x]!.push(y);
      left = colour;
    }
  }
  return edges;
}

/** Whether the edge at this pixel is the left or right side of a stroke that stands alone. */
function isThin({ width, colours }: Picture, x: number, y: number): boolean {
  const reach = LINE_WIDTH + LINE_CLEARANCE;
  const first = y * width + Math.max(0, x - reach);
  const last = y * width + Math.min(width - 1, x + reach - 1);
  const paper = colours[first]!;
  let inkFrom = Infinity;
  let inkTo = 0;
  for (let at = first; at <= last; at++) {
    if (difference(colours[at]!, paper) <= CONTRAST / 2) continue;
    inkFrom = Math.min(inkFrom, at);
    inkTo = at + 1;
  }
  return inkTo - inkFrom <= LINE_WIDTH && inkTo <= last;
}

/** The unbroken stretches of `rows`, which are in order. */
function strokesOf(rows: Iterable<number>): Band[] {
  const strokes: Band[] = [];
  for (const y of rows) {
    const last = strokes.at(-1);
    if (last?.bottom === y) last.bottom++;
    else strokes.push({ top: y, bottom: y + 1 });
  }
  return strokes;
}

/** The runs of one column's strokes that are too long for a letter. Only thin strokes are followed across a gap. */
function longRuns(picture: Picture, x: number, strokes: Band[]): (UprightLine & { thin: boolean })[] {
  const runs: (UprightLine & { thin: boolean })[] = [];
  for (const { top, bottom } of strokes) {
    const thin = [top, (top + bottom) >> 1, bottom - 1].every((y) => isThin(picture, x, y));
    const last = runs.at(-1);
    if (thin && last?.thin && top - last.bottom <= LONGEST_DASH_GAP) {
      last.bottom = bottom;
      last.dashes++;
    } else runs.push({ x, top, bottom, dashes: 1, thin });
  }
  return runs.filter(({ top, bottom }) => bottom - top >= TALLER_THAN_TEXT);
}

/** Whether the middle of a run is thin. Its ends may be joined to other lines. */
function isLine(picture: Picture, { x, top, bottom, thin }: UprightLine & { thin: boolean }): boolean {
  return thin || [1, 2].some((third) => isThin(picture, x, top + Math.floor((bottom - top) * third / 3)));
}

function withSliversJoined(bands: Band[]): Band[] {
  const sliver = SLIVER_SHARE * (median(bands.map(({ top, bottom }) => bottom - top)) ?? 0);
  const joined: Band[] = [];
  bands.forEach((band, at) => {
    const above = joined.at(-1);
    const below = bands[at + 1];
    const gapAbove = above ? band.top - above.bottom : Infinity;
    const gapBelow = below ? below.top - band.bottom : Infinity;
    if (band.bottom - band.top > sliver || Math.min(gapAbove, gapBelow) > sliver) joined.push(band);
    else if (gapAbove <= sliver && gapAbove <= 2 * gapBelow + 1) above!.bottom = band.bottom;
    else below!.top = band.top;
  });
  return joined;
}

/** `bands`, grown to take in the tall strokes that cross them, as far as halfway to the next. */
function withTallStrokes(bands: Band[], tall: Band[]): Band[] {
  return bands.map((band, at) => {
    const crossing = [band, ...tall.filter(({ top, bottom }) => top < band.bottom - 2 && bottom > band.top + 2)];
    const highest = ((bands[at - 1]?.bottom ?? -band.top) + band.top) >> 1;
    const lowest = Math.floor((band.bottom + (bands[at + 1]?.top ?? Infinity)) / 2);
    return {
      top: Math.max(highest, crossing.reduce((least, { top }) => Math.min(least, top), Infinity)),
      bottom: Math.min(lowest, crossing.reduce((most, { bottom }) => Math.max(most, bottom), 0)),
    };
  });
}

export function findLayout(picture: Picture): Layout {
  const hasText = new Uint8Array(picture.height);
  const lines: UprightLine[] = [];
  const tall: Band[] = [];
  edgesByColumn(picture).forEach((rows, x) => {
    const strokes = strokesOf(rows);
    const runs = longRuns(picture, x, strokes);
    for (const stroke of strokes) {
      if (runs.some(({ top, bottom }) => top <= stroke.top && stroke.top < bottom)) continue;
      if (stroke.bottom - stroke.top >= TALL_STROKE) tall.push(stroke);
      else hasText.fill(1, stroke.top, stroke.bottom);
    }
    for (const run of runs.filter((run) => isLine(picture, run))) {
      const isOtherSide = lines.some((line) =>
        x - line.x <= LINE_WIDTH && line.top < run.bottom && run.top < line.bottom
      );
      if (!isOtherSide) lines.push(run);
    }
  });
  const bands = strokesOf(hasText.keys().filter((y) => hasText[y]));
  return { bands: withTallStrokes(withSliversJoined(bands), tall), lines };
}

/** The columns that a line covers, with the pixel on either side that smoothing may have tinted. */
export function columnsOf({ x }: UprightLine): { left: number; right: number } {
  return { left: x - 1, right: x + LINE_WIDTH };
}
