/** The settings of the two things that have their own opt-in. */

import type { JSX } from "preact";
import type { Options } from "../../core/settings/schema.ts";
import { Segments } from "../components/controls.tsx";
import { act } from "../components/feedback.tsx";
import { Row, Section } from "../components/layout.tsx";
import { moment, sentence } from "../format.ts";
import { status } from "../live.ts";
import { useAnswer, useData } from "../use_answer.ts";
import { LABELS } from "./labels.ts";
import { setOption, SwitchOption, TypedOption } from "./option.tsx";

const WRITERS: Record<Options["digests"]["writer"], string> = {
  builtin: "Built in (no model)",
  claude: "Claude Code",
  codex: "Codex",
  gemini: "Gemini CLI",
  ollama: "Ollama",
  command: "A command of my own",
};

export function ScreenshotSettings(
  { enabled, quality, width, retentionDays, maxSizeGb }: Options["screenshots"],
): JSX.Element {
  const presets = Object.entries(useData(useAnswer("screenshotPresets", {})) ?? {});
  return (
    <Section title="Screenshots">
      <SwitchOption
        name="screenshots.enabled"
        note="One of the window as each visit begins. They are plain files, and not encrypted."
        value={enabled}
      />
      <Row title="Keep legible" note="Sets the quality and width below.">
        <Segments
          label="Keep legible"
          value={presets.find(([, preset]) => preset.quality === quality && preset.width === width)?.[0]}
          options={presets.map(([name]) => [name, sentence(name.replace("-", " "))] as const)}
          onChange={(name) => act(() => setOption("screenshots.preset", name))}
        />
      </Row>
      <TypedOption name="screenshots.quality" unit="%" value={quality} />
      <TypedOption name="screenshots.width" unit="px" value={width} />
      <TypedOption name="screenshots.retentionDays" unit="days" value={retentionDays} />
      <TypedOption name="screenshots.maxSizeGb" unit="GB" value={maxSizeGb} />
    </Section>
  );
}

export function DigestSettings({ enabled, rollup, minutes, writer, command, model }: Options["digests"]): JSX.Element {
  const { error, lastSuccess } = status.value!.digests;
  const health = error ? "The last one could not be written." : lastSuccess && `Last written: ${moment(lastSuccess)}.`;
  function choose(select: HTMLSelectElement): void {
    const chosen = select.value;
    select.value = writer;
    act(() => setOption("digests.writer", chosen));
  }
  return (
    <Section title="Digests">
      <SwitchOption
        name="digests.enabled"
        note={health ?? "Short summaries of what you did. They are plain files, and not encrypted."}
        value={enabled}
      />
      <Row title={LABELS["digests.minutes"]}>
        <Segments
          label={LABELS["digests.minutes"]}
          value={minutes}
          options={[[10, "10 minutes"], [15, "15 minutes"]] as const}
          onChange={(value) => act(() => setOption("digests.minutes", value))}
        />
      </Row>
      <SwitchOption name="digests.rollup" value={rollup} />
      <Row
        title={LABELS["digests.writer"]}
        note="The built-in writer sends nothing anywhere. A hosted model sees the text it sums up."
      >
        <select aria-label={LABELS["digests.writer"]} value={writer} onChange={(event) => choose(event.currentTarget)}>
          {Object.entries(WRITERS).map(([value, name]) => <option key={value} value={value}>{name}</option>)}
        </select>
      </Row>
      <TypedOption name="digests.model" placeholder="The writer's own default" value={model} />
      <TypedOption
        name="digests.command"
        note="For a writer of your own. It is given the prompt, and prints Markdown."
        placeholder='["my-writer", "--quiet"]'
        value={command.length ? JSON.stringify(command) : ""}
        blank="[]"
      />
    </Section>
  );
}
