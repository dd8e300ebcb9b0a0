/** The list of apps that are read by OCR. */

import * as z from "zod";
import { UserError } from "../base/errors.ts";
import { findTesseract, NO_TESSERACT } from "../capture/ocr/program.ts";
import type { Context } from "../context.ts";
import type { Problem } from "../model.ts";
import { isBrowser, ocrEntriesFor } from "../privacy/windows/ocr_apps.ts";
import { readSettings } from "../settings/file.ts";
import { operation } from "./operation.ts";
import { applySettings } from "./recorder/switches.ts";

export interface OcrApps {
  apps: string[];
  /** Why none of them can be read. */
  problem?: Problem;
}

function listed({ home }: Context): OcrApps {
  const { apps } = readSettings(home).ocr;
  return { apps, problem: apps.length && !findTesseract() ? NO_TESSERACT : undefined };
}

/** Throws a UserError if any of `names` is a browser's. */
export function refuseBrowsers(names: string[]): void {
  const browser = names.find((name) => isBrowser({ app: { id: name, name } }));
  if (browser) throw new UserError(`OCR never reads a browser such as ${browser}: it cannot tell a private window.`);
}

export const ocrApps = operation(z.strictObject({}), listed);

/** Turns OCR on or off for the app called `id`. Off removes it under its `aliases` too. */
export const setAppOcr = operation(
  z.strictObject({ id: z.string().trim().min(1), aliases: z.array(z.string()).default([]), on: z.boolean() }),
  async (context, { id, aliases, on }): Promise<OcrApps> => {
    const named = { app: { id, name: id }, aliases };
    if (on) refuseBrowsers([id, ...aliases]);
    await applySettings(context, (settings) => {
      const entries = ocrEntriesFor(settings, named);
      if (on && !entries.length) settings.ocr.apps.push(id);
      if (on) return;
      if (!entries.length) throw new UserError(`OCR is not on for "${id}". \`daybook ocr\` lists the apps.`);
      settings.ocr.apps = settings.ocr.apps.filter((name) => !entries.includes(name));
    });
    if (on) await (await context.platform()).enableScreenshots?.();
    return listed(context);
  },
);
