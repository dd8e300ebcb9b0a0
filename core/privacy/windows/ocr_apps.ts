/** Which windows OCR may read. */

import type { App } from "../../model.ts";
import type { Settings } from "../../settings/schema.ts";
import { appKey, appKeys } from "../rules/names.ts";
import { familyOf } from "./browsers.ts";
import type { Verdict } from "./gate.ts";

type NamedApp = { app: App; aliases?: string[] };

/** The entries of `ocr.apps` that name this app. */
export function ocrEntriesFor({ ocr }: Pick<Settings, "ocr">, named: NamedApp): string[] {
  const keys = appKeys(named);
  return ocr.apps.filter((name) => keys.includes(appKey(name)));
}

/** Pixels do not tell a private window, or the site of a frame, so a browser is never read by OCR. */
export function isBrowser(named: NamedApp): boolean {
  return familyOf(appKeys(named)) !== undefined;
}

export function mayReadPixels(settings: Settings, front: NamedApp, verdict: Verdict): boolean {
  const keepsScreens = settings.content && settings.snapshots;
  return keepsScreens && verdict.kind === "open" && !verdict.browser && ocrEntriesFor(settings, front).length > 0;
}
