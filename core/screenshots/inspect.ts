/** Whether a window may be pictured as it is now. A picture cannot be scrubbed, so any doubt means none. */

import { attempt } from "../ports/attempt.ts";
import type { JudgedWindow } from "../capture/accessibility/judged_window.ts";
import { MAX_SNAPSHOT_BYTES } from "../model.ts";
import type { Area, Observer, ReadFilter } from "../ports/observer.ts";
import { withoutOwnOutput } from "../privacy/own_output/mod.ts";
import { hasSecret, scrub, type Scrubbed } from "../privacy/scrub/mod.ts";

/** Enough for a large screen full of small print. */
const MAX_CHARS = 2 * MAX_SNAPSHOT_BYTES;
/** All of a window. */
export const WHOLE: Area = { left: 0, top: 0, right: 1, bottom: 1 };

/** The part of a window that may be pictured, and all the text that was found in it. */
export interface Scene {
  area: Area;
  text: Scrubbed;
}

/** "unsure" may clear up. "forbidden" means that the window showed something that must not be kept. */
export type Finding = Scene | "unsure" | "forbidden";

function isForbidden(text: string): boolean {
  return hasSecret(text) || withoutOwnOutput(text) !== text;
}

function liesInWindow({ left, top, right, bottom }: Area): boolean {
  return left >= 0 && left < right && right <= 1 && top >= 0 && top < bottom && bottom <= 1;
}

/** Reads the window. Of a browser only the page is read, so only the page may be pictured. */
export function inspect(observer: Observer, { front, verdict }: JudgedWindow): Finding {
  if (verdict.kind !== "open" || !front.accessible) return "unsure";
  if ([front.title, verdict.title, verdict.url ?? ""].some(isForbidden)) return "forbidden";
  if (!verdict.browser && verdict.title !== front.title) return "forbidden";
  const reader = verdict.reader();
  let halfTyped = false;
  const filter: ReadFilter = {
    ...reader.filter,
    toolbars: true,
    field(control, read) {
      const value = reader.filter.field(control, read);
      halfTyped ||= scrub(value, { typing: true }) !== scrub(value);
      return value;
    },
  };
  const seen = attempt(() => observer.visible(front.key, filter, MAX_CHARS));
  if (halfTyped || isForbidden(seen?.text ?? "")) return "forbidden";
  if (!seen?.text.trim() || seen.partial || reader.clean(seen.text) !== seen.text || reader.withheld()) return "unsure";
  const area = verdict.browser ? attempt(() => observer.pageArea(front.key)) : WHOLE;
  return area && liesInWindow(area) ? { area, text: scrub(seen.text) } : "unsure";
}
