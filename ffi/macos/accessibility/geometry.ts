import { bottomOf, type Box, overlap } from "../../shared/geometry.ts";

/** Chromium reports what is scrolled away as a sliver at the edge, at most this thick after rounding. */
const SLIVER = 2;

/** Whether more than a sliver of `frame` lies in `view`. */
export function shows(frame: Box, view: Box): boolean {
  const { width, height } = overlap(frame, view);
  return width > SLIVER && height > SLIVER;
}

/** Whether it has no size at all, as a wrapper of positioned content may. */
export function isPoint(frame: Box): boolean {
  return frame.width === 0 && frame.height === 0;
}

/** Which way `frame` has been scrolled out of `view`, if it has. */
export function sideOf(frame: Box | undefined, view: Box): "above" | "below" | undefined {
  if (!frame || isPoint(frame)) return undefined;
  if (bottomOf(frame) <= view.y + SLIVER) return "above";
  return frame.y >= bottomOf(view) - SLIVER ? "below" : undefined;
}
