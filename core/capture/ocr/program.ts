/** Finding Tesseract, and what to say when it is missing. */

import { join } from "node:path";
import { findProgram } from "../../base/programs.ts";
import type { Problem } from "../../model.ts";

const WINDOWS = Deno.build.os === "windows";
/** Where installers put it. An app that starts at login may not have these in its PATH. */
const USUAL_FOLDERS = WINDOWS
  ? [join(Deno.env.get("ProgramFiles") ?? "C:\\Program Files", "Tesseract-OCR")]
  : Deno.build.os === "darwin"
  ? ["/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin"]
  : [];
const INSTALL: Partial<Record<typeof Deno.build.os, string>> = {
  darwin: "Run `brew install tesseract`.",
  windows: "Run `winget install UB-Mannheim.TesseractOCR`.",
};

export const NO_TESSERACT: Problem = {
  cause: "OCR is on, but Tesseract is not installed.",
  remedy: INSTALL[Deno.build.os] ??
    "On Debian or Ubuntu, run `sudo apt-get install tesseract-ocr`; elsewhere, install tesseract with its English data.",
};

/** The path of the program, if it is installed. */
export function findTesseract(): string | undefined {
  return findProgram("tesseract", USUAL_FOLDERS);
}
