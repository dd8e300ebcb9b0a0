import type { Area, Control } from "../../core/ports/observer.ts";

/** A rectangle by its top left corner, in whatever units the system measures the screen. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Runs of text that are further apart than this are separate words. */
const WORD_GAP = 2;
/** Tightly set lines overlap by less than this, and runs that wrap share a whole line, which is more. */
const ROW_OVERLAP = 8;

const rightOf = (box: Box): number => box.x + box.width;
export const bottomOf = (box: Box): number => box.y + box.height;
export const areaOf = (box?: Box): number => box ? Math.max(0, box.width) * Math.max(0, box.height) : 0;

/** What two boxes share. Where they are apart, its width or height is the gap, as a negative number. */
export function overlap(a: Box, b: Box): Box {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  return { x, y, width: Math.min(rightOf(a), rightOf(b)) - x, height: Math.min(bottomOf(a), bottomOf(b)) - y };
}

/** Where `part` lies in `whole`, in fractions of its width and height. */
export function areaWithin(part: Box, whole: Box): Area {
  const across = (x: number): number => (x - whole.x) / whole.width;
  const down = (y: number): number => (y - whole.y) / whole.height;
  return { left: across(part.x), top: down(part.y), right: across(rightOf(part)), bottom: down(bottomOf(part)) };
}

/** What the eye sees between two runs of text, in either direction of writing: a new line, a blank or nothing. */
export function spacingBetween(a: Box, b: Box): "\n" | " " | "" {
  const { width, height } = overlap(a, b);
  if (height <= 0 || height < Math.min(a.height / 2, b.height / 2, ROW_OVERLAP)) return "\n";
  return -width > WORD_GAP ? " " : "";
}

/** How alike two boxes are, from 0 for apart to 1 for the same. */
export function likeness(a?: Box, b?: Box): number {
  const shared = a && b ? areaOf(overlap(a, b)) : 0;
  return shared && shared / (areaOf(a) + areaOf(b) - shared);
}

/** The smallest box that holds all of `boxes`, of which there is at least one. */
export function around(boxes: Box[]): Box {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map(rightOf));
  return { x, y, width: right - x, height: Math.max(...boxes.map(bottomOf)) - y };
}

/** The box in units that are `by` times smaller. */
export function scaled({ x, y, width, height }: Box, by: number): Box {
  return { x: x * by, y: y * by, width: width * by, height: height * by };
}

/** What core is told of the size of a control that is inside the web documents `frames`. */
export function sizeInPage(box: Box | undefined, frames: string[]): Pick<Control, "size"> {
  return box && frames.length > 0 ? { size: { width: box.width, height: box.height } } : {};
}
