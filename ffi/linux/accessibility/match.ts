/**
 * Which accessible window a window of the display server is. Nothing links the two, and a wrong guess would pass a
 * private window off as its ordinary neighbour, so when the signs do not single one out there is no match.
 */

import { likeness } from "../../shared/geometry.ts";
import type { DisplayWindow } from "../display/window.ts";
import type { Frame } from "./directory.ts";

/** Decorations make a frame a little larger than its window. */
const SAME_PLACE = 0.8;

const plain = (text: string): string => text.replace(/[\p{DI}\s*•]/gu, "").toLowerCase();

/** A browser adds to the title in the name, and Qt adds the app's name in the title. */
export function namesAgree(title: string, name: string): boolean {
  const a = plain(title);
  const b = plain(name);
  return a === b || (a !== "" && b !== "" && (a.includes(b) || b.includes(a)));
}

/** Whether the names that the display server and the bus have for the app agree. */
export function isOfApp(window: DisplayWindow, frame: Frame): boolean {
  return frame.appName !== "" && window.classes.some((name) => namesAgree(name, frame.appName));
}

/** Those of `frames` that pass `test`, or all of them if none does. */
function prefer(frames: Frame[], test: (frame: Frame) => boolean): Frame[] {
  const passing = frames.filter(test);
  return passing.length ? passing : frames;
}

/** The frame of `window`, which is in front, among `frames`, which no other window has claimed. */
export function matchFrame(window: DisplayWindow, frames: Frame[]): Frame | undefined {
  const named = (frame: Frame): boolean => namesAgree(window.title, frame.name);
  const placed = (frame: Frame): boolean => likeness(window.box, frame.box) >= SAME_PLACE;
  const possible = frames.filter((frame) => {
    if (frame.pid !== window.pid) return named(frame) && (frame.active || isOfApp(window, frame));
    return named(frame) || (frame.toolkit.engine ? frame.active && placed(frame) : frame.active || placed(frame));
  });
  const best = [named, (frame: Frame) => frame.active, placed].reduce(prefer, possible);
  return best.length === 1 ? best[0] : undefined;
}

/**
 * Whether the frame has the focus, by its own word. Plasma's desktop, which is named after its screen's rectangle, is
 * not believed: if it comes up behind a window, as it may at login, it calls itself active from then on.
 */
export function claimsFocus({ active, appName, name }: Frame): boolean {
  return active && !(appName === "plasmashell" && name.includes(" @ QRect("));
}
