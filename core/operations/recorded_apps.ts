/** The apps on the Capture page, each with one switch that stands for whatever rules are about it. */

import * as z from "zod";
import type { Context } from "../context.ts";
import { UserError } from "../base/errors.ts";
import { apps } from "./history/usage.ts";
import type { App } from "../model.ts";
import { operation } from "./operation.ts";
import { addRule, removeRule } from "./rules.ts";
import { compileRules, ruleMatches } from "../privacy/rules/mod.ts";
import { isBrowser, ocrEntriesFor } from "../privacy/windows/ocr_apps.ts";
import { knownApps } from "./recorder/desktop.ts";
import { readSettings } from "../settings/file.ts";

export interface CaptureApp extends App {
  aliases: string[];
  /** In the last 30 days. */
  seconds: number;
  recorded: boolean;
  /** Names the built-in rule that excludes it, which no switch can lift. */
  builtIn?: string;
  /** Whether OCR reads it. Absent unless it does, or the app gives no text and OCR could. */
  ocr?: boolean;
}

const BUILT_IN_RULES = compileRules({ mode: "exclude", siteMode: "exclude", list: [] });

/** Asking the desktop takes a process, which is too slow to repeat at each turn of a switch. */
const KNOWN_MS = 10_000;
const asked = new WeakMap<Context, { at: number; answer: ReturnType<typeof knownApps> }>();

/** With no desktop to ask, as over SSH, the apps in history are still listed. */
function recentlyKnown(context: Context): ReturnType<typeof knownApps> {
  if (performance.now() - (asked.get(context)?.at ?? -Infinity) > KNOWN_MS) {
    asked.set(context, { at: performance.now(), answer: knownApps(context, {}).catch(() => ({ apps: [] })) });
  }
  return asked.get(context)!.answer;
}

/** The apps of the last 30 days, most used first, and then those that are running or were seen since start. */
export const captureApps = operation(z.strictObject({}), async (context): Promise<{ apps: CaptureApp[] }> => {
  const [used, known] = await Promise.all([apps(context, { since: "30d" }), recentlyKnown(context)]);
  const settings = readSettings(context.home);
  const rules = compileRules(settings.rules);
  const unused = known.apps.filter(({ id }) => !used.apps.some((app) => app.id === id))
    .map((app) => ({ ...app, seconds: 0 })).sort((a, b) => a.name.localeCompare(b.name));
  return {
    apps: [...used.apps, ...unused].map(({ id, name, seconds }) => {
      const { aliases = [], textless = false } = known.apps.find((app) => app.id === id) ?? {};
      const subject = { app: { id, name }, aliases };
      const ocr = ocrEntriesFor(settings, subject).length > 0;
      return {
        id,
        name,
        aliases,
        seconds,
        recorded: !rules.blocksWindow(subject),
        builtIn: BUILT_IN_RULES.blocksWindow(subject),
        ocr: ocr || (textless && !isBrowser(subject)) ? ocr : undefined,
      };
    }),
  };
});

/** Turns one app's switch. Only the list of the present mode gains or loses it, but no block outlasts an "on". */
export const setAppRecorded = operation(
  z.strictObject({ id: z.string(), name: z.string(), aliases: z.array(z.string()), recorded: z.boolean() }),
  async (context, { id, name, aliases, recorded }): Promise<void> => {
    const subject = { app: { id, name }, aliases };
    if (recorded && BUILT_IN_RULES.blocksWindow(subject)) throw new UserError("This app is never recorded.");
    const { mode, list } = readSettings(context.home).rules;
    const include = mode === "include";
    const contrary = list.filter((rule) =>
      rule.kind === "app" && ruleMatches(rule, subject) && (recorded ? !rule.include : include && rule.include)
    );
    for (const rule of contrary) await removeRule(context, { id: rule.id });
    if (recorded === include) await addRule(context, { kind: "app", value: id, include });
  },
);
