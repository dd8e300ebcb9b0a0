/** The first run: what is and is not recorded, what would help on this machine, and then the user's consent. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api.ts";
import { Button } from "../components/controls.tsx";
import { act } from "../components/feedback.tsx";
import { Icon, type IconName } from "../components/icon.tsx";
import { Section } from "../components/layout.tsx";
import { sentence } from "../format.ts";
import { startAtTop } from "../place/return.ts";
import { turnOn } from "../recorder.tsx";
import { amend } from "../route.ts";
import { Steps } from "../setup/steps.tsx";
import { useAnswer, useData } from "../use_answer.ts";

const RECORDED = [
  "The app, title and address of the window in front",
  "The text that you type, select and see in it",
  "Other people's messages on screen, too",
];
const NEVER = [
  "Keystrokes, passwords and password managers",
  "Private windows, and whatever you exclude",
  "Keys, tokens and card numbers that daybook spots",
];

function Facts({ title, icon, facts }: { title: string; icon: IconName; facts: string[] }): JSX.Element {
  return (
    <section class="card facts">
      <h2>{title}</h2>
      <ul>
        {facts.map((fact) => (
          <li key={fact}>
            <Icon name={icon} />
            {fact}
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Welcome(): JSX.Element {
  const presets = useData(useAnswer("rulePresets", {}))?.presets;
  const setup = useAnswer("listSetup", {});
  const [ticked, setTicked] = useState<Record<string, boolean>>({});

  /** The exclusions come first, so that nothing they cover is recorded even for a moment. */
  async function leave(record: boolean): Promise<void> {
    for (const { name } of presets ?? []) if (ticked[name]) await call("addPreset", { name });
    if (record) await turnOn();
    amend({ page: "timeline" });
    startAtTop();
  }

  return (
    <div class="welcome">
      <div class="greeting">
        <img class="logo" src="/icon.png" alt="" />
        <h1>A private record of your day</h1>
        <p class="lead muted">Find the error from an hour ago, or what you told the vendor this morning.</p>
      </div>
      <div class="pair">
        <Facts title="Recorded" icon="check" facts={RECORDED} />
        <Facts title="Never recorded" icon="block" facts={NEVER} />
      </div>
      <p class="caution">
        <Icon name="lock" />
        <span>
          It stays on this computer, and daybook uploads nothing. It is{" "}
          <b>encrypted</b>, though a program that runs as you while you are logged in can ask for the key.
        </span>
      </p>
      <fieldset>
        <legend>Leave out</legend>
        <div class="choices">
          {presets?.map(({ name, label, description, added }) => (
            <label key={name} class="card tick">
              <input
                type="checkbox"
                checked={added || Boolean(ticked[name])}
                disabled={added}
                onChange={(event) => setTicked({ ...ticked, [name]: event.currentTarget.checked })}
              />
              <span>
                <b>{label}</b>
                <span class="muted">{sentence(description)}</span>
              </span>
            </label>
          ))}
        </div>
      </fieldset>
      <Section
        title="What would help on this computer"
        note="Each takes effect at once, and can be undone here or in Settings."
      >
        <Steps answer={setup} />
      </Section>
      <div class="cluster consent">
        <Button look="quiet" onClick={() => act(() => leave(false))}>Not now</Button>
        <Button look="primary" onClick={() => act(() => leave(true))}>Turn on recording</Button>
      </div>
    </div>
  );
}
