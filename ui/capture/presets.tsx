import type { JSX } from "preact";
import type { Rule } from "../../core/settings/schema.ts";
import { call, type Output } from "../api.ts";
import { Switch } from "../components/controls.tsx";
import { Loaded, Row, Section } from "../components/layout.tsx";
import { plural, sentence } from "../format.ts";
import { useAnswer } from "../use_answer.ts";
import { changeRules } from "./change_rules.ts";
import { ruleText } from "./rule_list.tsx";

type Preset = Output<"rulePresets">["presets"][number];

const KINDS = [["app", "Apps"], ["domain", "Sites"], ["title", "Whole words in titles"]] as const;

/** `held` are the rules that the preset has in force. Some may have been removed one by one. */
function PresetRow({ preset, held }: { preset: Preset; held: Rule[] }): JSX.Element {
  const { name, label, description, added } = preset;
  const on = added || held.length > 0;
  const listed = on && !added ? held : preset.rules;
  const turn = (on: boolean): Promise<void> =>
    changeRules(
      `${label} is ${on ? "now" : "no longer"} excluded.`,
      () => call(on ? "addPreset" : "removePreset", { name }),
    );
  const note = (
    <>
      {sentence(description)}
      <details class="preset-rules">
        <summary>{listed === held && `${held.length} of its `}{plural(preset.rules.length, "rule")}</summary>
        {KINDS.map(([kind, heading]) => {
          const texts = listed.filter((rule) => rule.kind === kind).map(ruleText);
          return texts.length > 0 && (
            <p key={kind}>
              <b>{heading}:</b> {texts.join(", ")}
            </p>
          );
        })}
      </details>
    </>
  );
  return (
    <Row title={label} note={note}>
      <Switch label={`Exclude ${label}`} checked={on} onChange={turn} />
    </Row>
  );
}

/** Each preset as one thing with one switch. */
export function Presets({ rules }: { rules: Rule[] }): JSX.Element {
  return (
    <Section title="Ready-made exclusions" note="They name large providers, so check that yours is among them.">
      <Loaded answer={useAnswer("rulePresets", {})} lines={3}>
        {({ presets }) =>
          presets.map((preset) => (
            <PresetRow
              key={preset.name}
              preset={preset}
              held={rules.filter((rule) => rule.preset === preset.name)}
            />
          ))}
      </Loaded>
    </Section>
  );
}
