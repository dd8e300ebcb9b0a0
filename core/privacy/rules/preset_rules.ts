/** Telling the rules that came with a preset from the user's own. */

import type { Rule, Rules } from "../../settings/schema.ts";
import { appKey, comparableName } from "./names.ts";
import { type Preset, PRESETS } from "./presets.ts";

/** Whether two rules are about the same thing, on whichever list. */
export function sameTarget(a: Preset["rules"][number], b: Preset["rules"][number]): boolean {
  const key = a.kind === "app" ? appKey : comparableName;
  return a.kind === b.kind && !a.word === !b.word && key(a.value) === key(b.value);
}

/** The longest unbroken run of the preset's rules in `list`. */
function longestRun(list: Rule[], preset: Preset): Rule[] {
  let longest: Rule[] = [];
  let run: Rule[] = [];
  for (const rule of list) {
    if (!rule.include && !rule.preset && preset.rules.some((own) => sameTarget(own, rule))) run.push(rule);
    else run = [];
    if (run.length > longest.length) longest = run;
  }
  return longest;
}

/**
 * Gives `preset` to the rules of a preset that was saved without that key, as version 0.1 did. Such a preset is known
 * by more than half of its rules standing together. Returns `rules`.
 */
export function markPresets(rules: Rules): Rules {
  for (const preset of PRESETS) {
    if (rules.list.some((rule) => rule.preset === preset.name)) continue;
    const run = longestRun(rules.list, preset);
    if (run.length <= preset.rules.length / 2) continue;
    for (const rule of run) rule.preset = preset.name;
  }
  return rules;
}
