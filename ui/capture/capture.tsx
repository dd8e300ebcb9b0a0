/** What is recorded and what is not: the rules for apps, sites and titles. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RulesAnswer } from "../../core/operations/rules.ts";
import type { CaptureApp } from "../../core/operations/recorded_apps.ts";
import type { Rule } from "../../core/settings/schema.ts";
import { call, describe } from "../api.ts";
import { AppBadge } from "../components/app_badge.tsx";
import { Button, Chip, Segments, Switch } from "../components/controls.tsx";
import { act, notify } from "../components/feedback.tsx";
import { Icon } from "../components/icon.tsx";
import { Loaded, Page, Row, Section } from "../components/layout.tsx";
import { duration, sentence } from "../format.ts";
import { refresh } from "../live.ts";
import { useAnswer } from "../use_answer.ts";

const NOUNS = { app: "app", domain: "site", title: "title" } as const;
const EXAMPLES = { app: "Another app's name", domain: "example.com", title: "Words in a title" } as const;

/** One list of rules, with a field that adds to it. */
function RuleList({ title, note, kind, include = false, rules }: {
  title: string;
  note?: string;
  kind: Rule["kind"];
  include?: boolean;
  rules: RulesAnswer;
}): JSX.Element {
  const [value, setValue] = useState("");
  const [error, setError] = useState("");
  async function add(event: Event): Promise<void> {
    event.preventDefault();
    try {
      const { warning } = await call("addRule", { kind, value, include });
      setValue("");
      if (warning) notify(warning, true);
      await refresh();
    } catch (fault) {
      setError(describe(fault));
    }
  }
  const listed = rules.rules.filter((rule) => rule.kind === kind && rule.include === include);
  return (
    <div class="rules" role="group" aria-label={title}>
      <Row title={title} note={note}>
        <form class="field wide" onSubmit={add}>
          <input
            type="text"
            aria-label={`${NOUNS[kind]} to ${include ? "record" : "exclude"}`}
            aria-invalid={Boolean(error)}
            placeholder={EXAMPLES[kind]}
            autocomplete="off"
            spellcheck={false}
            value={value}
            onInput={(event) => (setValue(event.currentTarget.value), setError(""))}
          />
          <Button submit disabled={!value.trim()}>Add</Button>
          {error && <p class="field-error" role="alert">{error}</p>}
        </form>
      </Row>
      <div class="cluster">
        {listed.map(({ id, value }) => (
          <Chip
            key={id}
            label={`Remove ${value}`}
            onRemove={() => act(() => call("removeRule", { id }))}
          >
            {value}
          </Chip>
        ))}
      </div>
    </div>
  );
}

function AppRow({ app }: { app: CaptureApp }): JSX.Element {
  const use = app.seconds ? `${duration(app.seconds)} in the last 30 days` : "No time in the last 30 days";
  const { id, name, aliases } = app;
  return (
    <Row title={name} note={app.builtIn ? `Never recorded · ${app.builtIn}` : use} before={<AppBadge app={app} />}>
      <Switch
        label={`Record ${name}`}
        checked={app.recorded}
        disabled={Boolean(app.builtIn)}
        onChange={(recorded) => act(() => call("setAppRecorded", { id, name, aliases, recorded }))}
      />
    </Row>
  );
}

function Mode({ noun, value, sites }: { noun: string; value: RulesAnswer["mode"]; sites?: boolean }): JSX.Element {
  return (
    <Segments
      label={`Which ${noun} are recorded`}
      value={value}
      options={[["exclude", "All but those excluded"], ["include", "Only those I choose"]] as const}
      onChange={(mode) => act(() => call("setRuleMode", { mode, sites }))}
    />
  );
}

function Presets(): JSX.Element {
  const { data } = useAnswer("rulePresets", {});
  return (
    <Section title="Ready-made exclusions" note="Each adds its apps, sites and titles to the lists above.">
      {data?.presets.map(({ name, label, description, added }) => (
        <Row key={name} title={label} note={sentence(description)}>
          <Button
            label={`Exclude ${label}`}
            disabled={added}
            onClick={() =>
              act(() =>
                call("addPreset", { name })
              )}
          >
            {added ? "Excluded" : "Exclude"}
          </Button>
        </Row>
      ))}
    </Section>
  );
}

export function Capture(): JSX.Element {
  const apps = useAnswer("captureApps", {});
  return (
    <Page title="Capture" lead="Password managers, password fields and private windows are never recorded.">
      <Loaded answer={useAnswer("listRules", {})}>
        {(rules) => (
          <>
            {rules.warning && <p class="banner card" role="status">{rules.warning}</p>}
            <Section title="Apps" actions={<Mode noun="apps" value={rules.mode} />}>
              <Loaded answer={apps} lines={3}>
                {({ apps }) =>
                  apps.length
                    ? apps.map((app) => <AppRow key={app.id} app={app} />)
                    : <Row title="No apps yet" note="They appear here once they are running." />}
              </Loaded>
              {rules.mode === "include" && <RuleList title="Chosen apps" kind="app" include rules={rules} />}
              <RuleList title="Excluded apps" kind="app" rules={rules} />
            </Section>
            <Section title="Websites" actions={<Mode noun="websites" value={rules.siteMode} sites />}>
              {rules.siteMode === "include" && <RuleList title="Chosen sites" kind="domain" include rules={rules} />}
              <RuleList title="Excluded sites" note="With their subdomains." kind="domain" rules={rules} />
            </Section>
            <Section title="Window titles">
              {rules.mode === "include" && (
                <RuleList title="Chosen titles" note="Recorded in any app." kind="title" include rules={rules} />
              )}
              <RuleList
                title="Excluded titles"
                note="Any window whose title has one of these."
                kind="title"
                rules={rules}
              />
            </Section>
            <Presets />
            <Section title="Never recorded" note="Whatever the rules above say.">
              <ul class="built-in">
                {rules.builtIn.map((what) => (
                  <li key={what}>
                    <Icon name="lock" />
                    {sentence(what)}
                  </li>
                ))}
              </ul>
            </Section>
          </>
        )}
      </Loaded>
    </Page>
  );
}
