/** Listing and changing the rules. A change is in force when the operation returns. */

import * as z from "zod";
import type { Context } from "../context.ts";
import { UserError } from "../base/errors.ts";
import { operation } from "./operation.ts";
import { emptyIncludeLists } from "../app/problems.ts";
import { applySettings } from "./recorder/switches.ts";
import { readSettings } from "../settings/file.ts";
import { type Rule, type Rules, settingsSchema } from "../settings/schema.ts";
import { parseDomain } from "../privacy/rules/address.ts";
import { BUILT_IN, builtInApp } from "../privacy/rules/builtin.ts";
import { appKey, comparableName } from "../privacy/rules/names.ts";
import { markPresets, sameTarget } from "../privacy/rules/preset_rules.ts";
import { type Preset, PRESET_NAMES, PRESETS } from "../privacy/rules/presets.ts";
import { compileRules, ruleMatcher } from "../privacy/rules/mod.ts";

type NewRule = Omit<Rule, "id">;

export interface RulesAnswer {
  mode: Rules["mode"];
  siteMode: Rules["mode"];
  rules: Rule[];
  /** What is excluded whatever the rules say. */
  builtIn: string[];
  /** The modes and lists together do something the user may not expect. */
  warning?: string;
}

const MAX_VALUE_CHARS = 2048;

const UNSEEN = {
  app: "No app seen so far has exactly this id or name; `daybook apps --since 90d` lists them.",
  domain: "No page seen so far is on this domain; check its spelling.",
  title: "No title seen so far holds this text; check its spelling.",
};

function answerOf(rules: Rules): RulesAnswer {
  const { mode, siteMode, list } = markPresets(rules);
  const warning = emptyIncludeLists(rules)[0]?.cause;
  return { mode, siteMode, rules: list, builtIn: BUILT_IN, ...warning && { warning } };
}

/** A rule that the user adds is their own from then on, even if a preset had brought it. */
function insert(rules: Rules, rule: NewRule): { rule: Rule; added: boolean } {
  const present = rules.list.find((other) => other.include === rule.include && sameTarget(other, rule));
  if (present && !rule.preset) delete present.preset;
  if (present) return { rule: present, added: false };
  const added = { id: rules.list.reduce((last, { id }) => Math.max(last, id), 0) + 1, ...rule };
  rules.list.push(added);
  return { rule: added, added: true };
}

/** Why an include rule has no effect, if it has none. */
function whyIdle(rule: Rule, { mode, siteMode, list }: Rules): string | undefined {
  if (!rule.include) return undefined;
  const block = list.find((other) => !other.include && sameTarget(other, rule));
  if (block) return `Rule ${block.id} excludes it, and a block beats an allow.`;
  if (rule.kind === "app" && builtInApp([appKey(rule.value)])) return "This app is always excluded.";
  if ((rule.kind === "domain" ? siteMode : mode) === "include") return undefined;
  return `It applies only after \`daybook rules mode include${rule.kind === "domain" ? " --sites" : ""}\`.`;
}

async function matchesAnythingSeen(context: Context, rule: Rule): Promise<boolean> {
  const matches = ruleMatcher(rule);
  for (const { app, window } of (await context.store()).visits()) {
    if (matches({ app, ...window })) return true;
  }
  return rule.kind === "app" && (await idsOfApp(context, rule.value)).length > 0;
}

/** The ids of the apps on the desktop that go by `name`. History holds no aliases, so only these lead to their past. */
async function idsOfApp(context: Context, name: string): Promise<string[]> {
  const { knownApps } = await import("./recorder/desktop.ts");
  const matches = ruleMatcher({ kind: "app", value: name });
  // With no desktop to ask, there are none.
  const { apps } = await knownApps(context, {}).catch(() => ({ apps: [] }));
  return apps.filter((app) => matches({ app, aliases: app.aliases })).map(({ id }) => id);
}

export const appIds = operation(z.strictObject({ name: z.string() }), (context, { name }) => idsOfApp(context, name));

/** The modes and both lists. */
export const listRules = operation(z.strictObject({}), ({ home }) => answerOf(readSettings(home).rules));

/** Adds a rule, unless it is there already. A domain is stored as its host. */
export const addRule = operation(
  z.strictObject({
    kind: z.enum(["app", "domain", "title"]),
    value: z.string().trim().max(MAX_VALUE_CHARS).refine((value) => comparableName(value) !== "", "must not be empty"),
    include: z.boolean().default(false),
    word: z.boolean().default(false),
  }),
  async (context, { kind, value, include, word }): Promise<{ rule: Rule; warning?: string }> => {
    if (word && kind !== "title") throw new UserError("Only a title rule can match whole words.");
    const wanted = { kind, value: kind === "domain" ? parseDomain(value) : value, include, ...word && { word } };
    const { rule, added, rules } = await applySettings(
      context,
      ({ rules }) => ({ ...insert(markPresets(rules), wanted), rules }),
    );
    if (!added) return { rule, warning: "This rule was there already." };
    // The rule is saved by now, and must not seem to have failed because history cannot be read.
    const seen = await matchesAnythingSeen(context, rule).catch(() => false);
    const unseen = seen ? undefined : `The rule matches nothing yet. ${UNSEEN[kind]}`;
    const warning = [unseen, whyIdle(rule, rules)].filter(Boolean).join(" ");
    return { rule, ...warning && { warning } };
  },
);

/** Removes a rule from whichever list it is on. */
export const removeRule = operation(
  z.strictObject({ id: z.int() }),
  (context, { id }): Promise<RulesAnswer & { removed: Rule }> =>
    applySettings(context, ({ rules }) => {
      const removed = rules.list.find((rule) => rule.id === id);
      if (!removed) throw new UserError(`There is no rule ${id}. \`daybook rules list\` shows the ids.`);
      rules.list.splice(rules.list.indexOf(removed), 1);
      return { removed, ...answerOf(rules) };
    }),
);

/** Sets the mode for apps, or with `sites` for websites. Both lists are kept. */
export const setRuleMode = operation(
  z.strictObject({ mode: z.enum(["include", "exclude"]), sites: z.boolean().default(false) }),
  (context, { mode, sites }) =>
    applySettings(context, ({ rules }) => {
      rules[sites ? "siteMode" : "mode"] = mode;
      return answerOf(rules);
    }),
);

/** The presets, each with whether all of its rules are on the exclude list. */
export const rulePresets = operation(z.strictObject({}), ({ home }): { presets: (Preset & { added: boolean })[] } => {
  const excludes = readSettings(home).rules.list.filter(({ include }) => !include);
  const present = (rule: Preset["rules"][number]): boolean => excludes.some((other) => sameTarget(other, rule));
  return { presets: PRESETS.map((preset) => ({ ...preset, added: preset.rules.every(present) })) };
});

const presetInput = z.strictObject({
  name: z.string().transform((name) => comparableName(name).replace(/[ _]/g, "-")).pipe(z.enum(PRESET_NAMES)),
});

/** Adds those of a preset's rules that are missing. */
export const addPreset = operation(
  presetInput,
  (context, { name }): Promise<{ added: Rule[] }> =>
    applySettings(context, ({ rules }) => {
      markPresets(rules);
      const results = PRESETS.find((preset) => preset.name === name)!.rules
        .map((rule) => insert(rules, { ...rule, include: false, preset: name }));
      return { added: results.filter(({ added }) => added).map(({ rule }) => rule) };
    }),
);

/** Removes the rules that a preset added. The user's own stay, even those that the preset has too. */
export const removePreset = operation(
  presetInput,
  (context, { name }): Promise<{ removed: Rule[] }> =>
    applySettings(context, ({ rules }) => {
      const { list } = markPresets(rules);
      rules.list = list.filter(({ preset }) => preset !== name);
      return { removed: list.filter(({ preset }) => preset === name) };
    }),
);

/** Takes back a change from `before` to `after`, and leaves alone whatever else has been changed since. */
export const undoRules = operation(
  z.strictObject({ before: settingsSchema.shape.rules, after: settingsSchema.shape.rules }),
  (context, { before, after }) =>
    applySettings(context, ({ rules }) => {
      const lacks = ({ list }: Rules, rule: Rule): boolean =>
        !list.some((other) => other.include === rule.include && sameTarget(other, rule));
      if (before.mode !== after.mode) rules.mode = before.mode;
      if (before.siteMode !== after.siteMode) rules.siteMode = before.siteMode;
      rules.list = markPresets(rules).list.filter((rule) => !lacks(before, rule) || lacks(after, rule));
      for (const { id, ...rule } of before.list.filter((rule) => lacks(after, rule) && lacks(rules, rule))) {
        if (rules.list.some((other) => other.id === id)) insert(rules, rule);
        else rules.list.splice(rules.list.findLastIndex((other) => other.id < id) + 1, 0, { id, ...rule });
      }
      compileRules(rules);
      return answerOf(rules);
    }),
);
