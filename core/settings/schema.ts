import * as z from "zod";

/** One of `words`, in any letter case. */
function word<const Words extends readonly string[]>(words: Words): z.ZodType<Words[number], string> {
  return z.string().trim().toLowerCase().pipe(z.enum(words));
}

/** One entry of the exclude list, or with `include` of the include list. */
const ruleSchema = z.strictObject({
  id: z.int().positive(),
  kind: word(["app", "domain", "title"]),
  value: z.string().trim().min(1),
  include: z.boolean().default(false),
  /** A title rule that matches whole words in any spelling, but not names of code such as reset_password.ts. */
  word: z.boolean().optional(),
  /** The preset that added it, and with which it goes. */
  preset: z.string().optional(),
});
export type Rule = z.output<typeof ruleSchema>;

const mode = word(["exclude", "include"]).default("exclude");

const rulesSchema = z.strictObject({
  mode,
  siteMode: mode,
  list: z.array(ruleSchema).default(
    () => [{ id: 1, kind: "title" as const, value: "password", include: false, word: true }],
  ),
});
export type Rules = z.output<typeof rulesSchema>;

/** From the narrowest to the widest, which is the order in which they are tried. */
export const PROJECT_RULE_KINDS = ["title", "path", "site", "project", "app"] as const;

/** One thing that belongs to the user's project `name`. */
export const projectRuleSchema = z.strictObject({
  name: z.string().trim().min(1).max(100),
  kind: word(PROJECT_RULE_KINDS),
  value: z.string().trim().min(1),
});
export type ProjectRule = z.output<typeof projectRuleSchema>;

/** Screenshot settings, named for what stays legible. */
export const SCREENSHOT_PRESETS = {
  headings: { quality: 50, width: 960 },
  text: { quality: 60, width: 1920 },
  "fine-print": { quality: 85, width: 2560 },
} as const;

/** The keys that `daybook config` lists and sets. */
export const optionsSchema = z.strictObject({
  retentionDays: z.int().min(1).max(36_500).default(90),
  maxSizeGb: z.number().positive().max(100_000).default(25),
  snapshots: z.boolean().default(true),
  content: z.boolean().default(true),
  sampleSeconds: z.number().min(1).max(300).default(20),
  idleMinutes: z.number().positive().max(1440).default(5),
  screenshots: z.strictObject({
    enabled: z.boolean().default(false),
    retentionDays: z.int().min(1).max(90).default(7),
    maxSizeGb: z.number().min(0.1).max(50).default(2),
    quality: z.int().min(30).max(95).default(SCREENSHOT_PRESETS.text.quality),
    width: z.int().min(640).max(3840).default(SCREENSHOT_PRESETS.text.width),
  }).prefault({}),
  /** The apps whose windows are read by OCR, by the names that rules know them by. */
  ocr: z.strictObject({ apps: z.array(z.string().trim().min(1)).default([]) }).prefault({}),
  digests: z.strictObject({
    enabled: z.boolean().default(false),
    rollup: z.boolean().default(true),
    minutes: z.literal([10, 15]).default(15),
    writer: word(["builtin", "claude", "codex", "gemini", "ollama", "command"]).default("builtin"),
    command: z.array(z.string()).default([]),
    /** The model that a preset writer is asked to use; empty for its own default. */
    model: z.string().default(""),
  }).prefault({}),
});
export type Options = z.output<typeof optionsSchema>;

/** All of config.json. An unknown key is an error, since it may be a misspelt rule or switch. */
export const settingsSchema = optionsSchema.extend({
  /** The user's consent to record. */
  enabled: z.boolean().default(false),
  /** With no `until` it lasts until resumed. `client` is the agent that began it; without one the user did. */
  pause: z.strictObject({ until: z.iso.datetime({ offset: true }).optional(), client: z.string().optional() })
    .optional(),
  rules: rulesSchema.prefault({}),
  projects: z.array(projectRuleSchema).optional(),
});
export type Settings = z.output<typeof settingsSchema>;

/** Whether a pause is in force at `now`, with recording on or off. */
export function isPaused({ pause }: Settings, now: number): boolean {
  return pause !== undefined && (!pause.until || Date.parse(pause.until) > now);
}

/** Why the user's own switches stop recording at `now`, if they do. */
export function switchedOff(settings: Settings, now: number): "off" | "paused" | undefined {
  if (!settings.enabled) return "off";
  return isPaused(settings, now) ? "paused" : undefined;
}
