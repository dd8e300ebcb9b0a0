/** The settings of the two things that have their own opt-in. */

import type { JSX } from "preact";
import type { Options } from "../../core/settings/schema.ts";
import { Segments } from "../components/controls.tsx";
import { act } from "../components/feedback.tsx";
import { Row, Section } from "../components/layout.tsx";
import { moment, sentence } from "../format.ts";
import { status } from "../live.ts";
import { useAnswer, useData } from "../use_answer.ts";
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
        title="Take screenshots"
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
      <TypedOption name="screenshots.quality" title="JPEG quality" unit="%" value={quality} />
      <TypedOption name="screenshots.width" title="Greatest width" unit="px" value={width} />
      <TypedOption name="screenshots.retentionDays" title="Keep screenshots for" unit="days" value={retentionDays} />
      <TypedOption name="screenshots.maxSizeGb" title="Most space for screenshots" unit="GB" value={maxSizeGb} />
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
        title="Write digests"
        note={health ?? "Short summaries of what you did. They are plain files, and not encrypted."}
        value={enabled}
      />
      <Row title="One digest every">
        <Segments
          label="One digest every"
          value={minutes}
          options={[[10, "10 minutes"], [15, "15 minutes"]] as const}
          onChange={(value) => act(() => setOption("digests.minutes", value))}
        />
      </Row>
      <SwitchOption name="digests.rollup" title="Roll up every 6 hours" value={rollup} />
      <Row title="Writer" note="The built-in writer sends nothing anywhere. A hosted model sees the text it sums up.">
        <select aria-label="Writer" value={writer} onChange={(event) => choose(event.currentTarget)}>
          {Object.entries(WRITERS).map(([value, name]) => <option key={value} value={value}>{name}</option>)}
        </select>
      </Row>
      <TypedOption name="digests.model" title="Model" placeholder="The writer's own default" value={model} />
      <TypedOption
        name="digests.command"
        title="Command"
        note="For a writer of your own. It is given the prompt, and prints Markdown."
        placeholder='["my-writer", "--quiet"]'
        value={command.length ? JSON.stringify(command) : ""}
        blank="[]"
      />
    </Section>
  );
}
