/**
 * Cuts a picture into strips: one row of one pane each, as ink on no background. The same text gives the same strip
 * wherever it has scrolled to, so it need be read only once.
 */

import { createHash } from "node:crypto";
import type { Pixels } from "../../ports/platform.ts";
import { columnsOf, findLayout, type UprightLine } from "./layout.ts";
import { type Band, CONTRAST, difference, type Picture, pictureOf } from "./picture.ts";

/** A taller band is an image, and a lower one a speck or a line. */
const TALLEST_BAND = 240;
const LOWEST_STRIP = 4;
/** A box, such as a cursor or a selection, is at least this wide for its height, and this much of it is its colour. */
const BOX_SHAPE = 0.3;
const BOX_FILL = 0.55;

export interface Strip {
  /** A hash of the ink. */
  key: string;
  /** Where it begins in the picture. */
  left: number;
  width: number;
  height: number;
  /** Row by row, from 0 for paper to 255. */
  ink: Uint8Array;
}

/** One row of the window. `lines` cross it from left to right, and there is a place for a strip on either side of each. */
export interface PictureRow extends Band {
  lines: UprightLine[];
  strips: (Strip | undefined)[];
}

type Area = Band & { left: number; right: number };

function commonestColour({ width, colours }: Picture, { top, bottom, left, right }: Area): number {
  const counts = new Map<number, number>();
  for (const y of [top, (top + bottom) >> 1, bottom - 1]) {
    for (let x = left; x < right; x += 3) {
      const colour = colours[y * width + x]!;
      counts.set(colour, (counts.get(colour) ?? 0) + 1);
    }
  }
  return [...counts].reduce((most, entry) => entry[1] > most[1] ? entry : most)[0];
}

function shareOf({ width, colours }: Picture, { top, bottom, left, right }: Area, colour: number): number {
  let count = 0;
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) if (colours[y * width + x] === colour) count++;
  }
  return count / ((bottom - top) * (right - left));
}

/** The background of each column of `area`: the commonest colour, or that of a box which fills the band's height. */
function paperOf(picture: Picture, area: Area): Int32Array {
  const { width, colours } = picture;
  const usual = commonestColour(picture, area);
  const paper = new Int32Array(area.right - area.left).fill(usual);
  const boxColour = (x: number): number => {
    const colour = colours[area.top * width + x]!;
    return colour === colours[(area.bottom - 1) * width + x] ? colour : usual;
  };
  for (let left = area.left, right = left; left < area.right; left = right) {
    const colour = boxColour(left);
    while (right < area.right && boxColour(right) === colour) right++;
    if (colour === usual) continue;
    // The frame of a window or of a scroll bar is narrow, but goes on above and below the row.
    const goesOn = [area.top - 2, area.bottom + 1].every((y) => colours[y * width + left] === colour);
    const wide = right - left >= BOX_SHAPE * (area.bottom - area.top);
    if (goesOn || (wide && shareOf(picture, { ...area, left, right }, colour) >= BOX_FILL)) {
      paper.fill(colour, left - area.left, right - area.left);
    }
  }
  return paper;
}

/** The ink in `area`, cut to its bounds. */
function stripOf(picture: Picture, area: Area): Strip | undefined {
  if (area.right <= area.left) return undefined;
  const paper = paperOf(picture, area);
  const bounds = { top: Infinity, bottom: 0, left: Infinity, right: 0 };
  for (let y = area.top; y < area.bottom; y++) {
    for (let x = area.left; x < area.right; x++) {
      if (difference(picture.colours[y * picture.width + x]!, paper[x - area.left]!) <= CONTRAST) continue;
      bounds.top = Math.min(bounds.top, y);
      bounds.bottom = y + 1;
      bounds.left = Math.min(bounds.left, x);
      bounds.right = Math.max(bounds.right, x + 1);
    }
  }
  const width = bounds.right - bounds.left;
  const height = bounds.bottom - bounds.top;
  if (height < LOWEST_STRIP) return undefined;
  const ink = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    const from = (bounds.top + y) * picture.width + bounds.left;
    for (let x = 0; x < width; x++) {
      ink[y * width + x] = difference(picture.colours[from + x]!, paper[bounds.left - area.left + x]!);
    }
  }
  const key = `${width} ${createHash("sha1").update(ink).digest("base64")}`;
  return { key, left: bounds.left, width, height, ink };
}

/** The rows of `pixels` that hold any ink, from the top. */
export function cutIntoRows(pixels: Pixels): PictureRow[] {
  const picture = pictureOf(pixels);
  const layout = findLayout(picture);
  return layout.bands.filter(({ top, bottom }) => bottom - top <= TALLEST_BAND).map((band) => {
    const middle = (band.top + band.bottom) / 2;
    const lines = layout.lines.filter(({ top, bottom }) => top <= middle && middle < bottom);
    const lefts = [0, ...lines.map((line) => columnsOf(line).right)];
    const rights = [...lines.map((line) => columnsOf(line).left), picture.width];
    const strips = lefts.map((left, at) => stripOf(picture, { ...band, left, right: rights[at]! }));
    return { ...band, lines, strips };
  }).filter(({ strips }) => strips.some(Boolean));
}

/** The strips of `rows`, by their keys. */
export function stripsOf(rows: PictureRow[]): Map<string, Strip> {
  return new Map(rows.flatMap(({ strips }) => strips).flatMap((strip) => strip ? [[strip.key, strip]] : []));
}
