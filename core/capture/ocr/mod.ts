/** What the capture worker loads once an app is listed for OCR. */

import type { Observer, Platform } from "../../ports/platform.ts";
import { type OcrParts, OcrSource } from "./source.ts";
import { findTesseract } from "./program.ts";
import { tesseractAt } from "./tesseract.ts";

export type { OcrSource };

export async function openOcr(
  platform: Platform,
  observer: Observer,
  settings: OcrParts["settings"],
): Promise<OcrSource> {
  return new OcrSource({
    observer,
    settings,
    camera: await platform.openCamera(),
    recognise: (strips, signal) => tesseractAt(findTesseract() ?? "tesseract")(strips, signal),
    ownMs() {
      const { user, system } = process.threadCpuUsage();
      return (user + system) / 1000;
    },
    // One thread cannot use more of the processor than the time that passes.
    tesseractMs: platform.childrenCpuMs ?? (() => performance.now()),
  });
}
