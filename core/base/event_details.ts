import type { EventExtras } from "../model.ts";
import { shortDuration } from "./wording.ts";

/** What an event's source told of it besides its text, each in a few words. Names are as they were captured. */
export function detailsOf({ source, exit, durationMs, cwd, file, branch }: EventExtras): string[] {
  return [
    exit === undefined ? "" : `exit ${exit}`,
    durationMs && durationMs >= 1000 ? shortDuration(Math.round(durationMs / 1000)) : "",
    file ?? cwd ?? "",
    branch ? `branch ${branch}` : "",
    source === "ocr" ? "read by OCR" : "",
  ].filter(Boolean);
}
