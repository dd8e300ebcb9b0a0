/** Reading and setting the keys of `daybook config`. */

import * as z from "zod";
import type { Context } from "../context.ts";
import { writerConsequence } from "../digests/consent.ts";
import { UserError } from "../base/errors.ts";
import { amountErased, isEmptyErase, sideEffects } from "./text/erase.ts";
import { operation } from "./operation.ts";
import { applySettings } from "./recorder/switches.ts";
import { readSettings } from "../settings/file.ts";
import { type Options, optionsSchema, SCREENSHOT_PRESETS } from "../settings/schema.ts";
import { check } from "../base/check.ts";

type Tree = Record<string, unknown>;

/** Not stored: it sets `screenshots.quality` and `screenshots.width` together. */
const PRESET_KEY = "screenshots.preset";
const BOOLEANS: Record<string, boolean> = { true: true, on: true, yes: true, false: false, off: false, no: false };

function optionsOf(home: string): Options {
  const { enabled: _enabled, pause: _pause, rules: _rules, ...options } = readSettings(home);
  return options;
}

/** Every key, with dots, and its value. */
export function flatten(options: Tree, prefix = ""): Tree {
  return Object.fromEntries(
    Object.entries(options).flatMap(([key, value]) =>
      typeof value === "object" && !Array.isArray(value)
        ? Object.entries(flatten(value as Tree, `${prefix}${key}.`))
        : [[prefix + key, value]]
    ),
  );
}

const DEFAULTS = flatten(optionsSchema.parse({}));

/** The key as daybook spells it. */
export function knownKey(typed: string): string {
  const bare = (key: string): string => key.replace(/[-_\s]/g, "").toLowerCase();
  const keys = [...Object.keys(DEFAULTS), PRESET_KEY];
  const key = keys.find((key) => bare(key) === bare(typed));
  if (!key) throw new UserError(`There is no setting "${typed}". The settings are: ${keys.join(", ")}.`);
  return key;
}

/** The value of a key from `knownKey`. */
export function valueOf(options: Options, key: string): unknown {
  if (key !== PRESET_KEY) return flatten(options)[key];
  const { quality, width } = options.screenshots;
  return Object.entries(SCREENSHOT_PRESETS).find(([, set]) => set.quality === quality && set.width === width)?.[0] ??
    "custom";
}

/** `value` as the type that `key` has, if it was typed as text. */
function typedValue(key: string, value: unknown): unknown {
  if (typeof value !== "string") return value;
  const usual = DEFAULTS[key];
  const word = value.trim().toLowerCase();
  if (typeof usual === "boolean") return Object.hasOwn(BOOLEANS, word) ? BOOLEANS[word] : value;
  if (typeof usual === "number") return /^-?\d*\.?\d+$/.test(word) ? Number(word) : value;
  if (!Array.isArray(usual)) return key === "digests.model" ? value.trim() : word;
  if (key === "ocr.apps" && !word.startsWith("[")) return value.split(",").filter((name) => name.trim());
  try {
    return JSON.parse(value);
  } catch {
    const example = key === "ocr.apps" ? '["kitty", "xterm"]' : '["my-writer", "--quiet"]';
    throw new UserError(`${key} is a JSON array, such as '${example}'.`);
  }
}

function assign(options: Options, key: string, value: unknown): void {
  if (key === PRESET_KEY) {
    const names = Object.keys(SCREENSHOT_PRESETS) as (keyof typeof SCREENSHOT_PRESETS)[];
    const asked = check(z.object({ [PRESET_KEY]: z.enum(names) }), { [key]: value });
    return void Object.assign(options.screenshots, SCREENSHOT_PRESETS[asked[PRESET_KEY]]);
  }
  const [first, second] = key.split(".") as [string, string?];
  if (second) ((options as Tree)[first] as Tree)[second] = value;
  else (options as Tree)[first] = value;
}

const takesPictures = ({ screenshots, ocr }: Options): boolean => screenshots.enabled || ocr.apps.length > 0;

function isLowered(before: Options, after: Options): boolean {
  const old = flatten(before);
  const fresh = flatten(after);
  return Object.keys(old).some((key) => /retentionDays|maxSizeGb/.test(key) && Number(fresh[key]) < Number(old[key]));
}

/** What the user should agree to before `before` becomes `after`. */
async function consequenceOf(context: Context, before: Options, after: Options): Promise<string | undefined> {
  if (!isLowered(before, after)) return writerConsequence(before.digests, after.digests);
  const plan = await (await import("./erase/retention.ts")).prune(context, { dryRun: true, options: after });
  if (isEmptyErase(plan)) return undefined;
  const amount = amountErased(plan);
  return `This limit removes the oldest history for good${amount && `: ${amount}`}. ${sideEffects(plan)}`.trim();
}

/** What the user should know once `before` has become `after`. */
function noticeOf(before: Options, after: Options): string | undefined {
  const turnedOn = (["digests", "screenshots"] as const).find((kind) => after[kind].enabled && !before[kind].enabled);
  return turnedOn &&
    `Unlike the history, ${turnedOn} are not encrypted. They are plain files in the data folder, for you to open.`;
}

type SetAnswer = { applied: true; notice?: string } | { applied: false; consequence: string };

export const getOptions = operation(z.object({}), ({ home }) => optionsOf(home));

export const setOption = operation(
  z.object({ key: z.string(), value: z.unknown(), confirmed: z.boolean().optional() }),
  async (context, input): Promise<SetAnswer> => {
    const key = knownKey(input.key);
    const value = typedValue(key, input.value);
    const before = optionsOf(context.home);
    const changed = structuredClone(before);
    assign(changed, key, value);
    const after = check(optionsSchema, changed);
    if (key === "ocr.apps") (await import("./ocr.ts")).refuseBrowsers(after.ocr.apps);
    const consequence = input.confirmed ? undefined : await consequenceOf(context, before, after);
    if (consequence) return { applied: false, consequence };
    await applySettings(context, (settings) => assign(settings, key, value));
    if (isLowered(before, after)) await (await import("./erase/retention.ts")).prune(context, {});
    if (takesPictures(after) && !takesPictures(before)) {
      await (await context.platform()).enableScreenshots?.();
    }
    const notice = noticeOf(before, after);
    return { applied: true, ...notice && { notice } };
  },
);
