/** What is recorded and what is not: the rules for apps, sites and titles. */

import type { JSX } from "preact";
import type { RulesAnswer } from "../../core/operations/rules.ts";
import type { CaptureApp } from "../../core/operations/recorded_apps.ts";
import { call } from "../api.ts";
import { AppBadge } from "../components/app_badge.tsx";
import { Segments, Switch } from "../components/controls.tsx";
import { act } from "../components/feedback.tsx";
import { Icon } from "../components/icon.tsx";
import { Loaded, Page, Row, Section } from "../components/layout.tsx";
import { duration, sentence } from "../format.ts";
import { useAnswer } from "../use_answer.ts";
import { changeRules } from "./change_rules.ts";
import { Presets } from "./presets.tsx";
import { RuleList } from "./rule_list.tsx";

/** For an app that gives no text. A missing Tesseract is told by the banner of problems. */
function OcrSwitch({ app: { id, name, aliases }, on }: { app: CaptureApp; on: boolean }): JSX.Element {
  const turn = (on: boolean): Promise<void> => act(() => call("setAppOcr", { id, aliases: [name, ...aliases], on }));
  return (
    <label class="ocr-switch muted">
      {on ? "Read by OCR" : "Gives no text. Read it by OCR"}
      <Switch label={`Read ${name} by OCR`} checked={on} onChange={turn} />
    </label>
  );
}

function AppRow({ app }: { app: CaptureApp }): JSX.Element {
  const use = app.seconds ? `${duration(app.seconds)} in the last 30 days` : "No time in the last 30 days";
  const { id, name, aliases } = app;
  const turn = (recorded: boolean): Promise<void> =>
    changeRules(
      `${name} is ${recorded ? "now" : "no longer"} recorded.`,
      () => call("setAppRecorded", { id, name, aliases, recorded }),
    );
  return (
    <Row
      title={name}
      note={app.builtIn ? `Never recorded · ${app.builtIn.replace("built in: ", "")}` : use}
      before={<AppBadge app={app} />}
    >
      {app.recorded && app.ocr !== undefined && <OcrSwitch app={app} on={app.ocr} />}
      <Switch
        label={`Record ${name}`}
        checked={app.recorded}
        disabled={Boolean(app.builtIn)}
        onChange={turn}
      />
    </Row>
  );
}

function Mode({ noun, value, sites }: { noun: string; value: RulesAnswer["mode"]; sites?: boolean }): JSX.Element {
  function choose(mode: RulesAnswer["mode"]): void {
    const done = mode === "include"
      ? `Only the ${noun} that you choose are recorded.`
      : `All ${noun} are recorded but those excluded.`;
    if (mode !== value) changeRules(done, () => call("setRuleMode", { mode, sites }));
  }
  return (
    <Segments
      label={`Which ${noun} are recorded`}
      value={value}
      options={[["exclude", "All but those excluded"], ["include", "Only those I choose"]] as const}
      onChange={choose}
    />
  );
}

export function Capture(): JSX.Element {
  const apps = useAnswer("captureApps", {});
  return (
    <Page title="Capture" lead="Password managers, password fields and private windows are never recorded.">
      <Loaded answer={useAnswer("listRules", {})}>
        {(rules) => (
          <>
            <Section title="Apps" actions={<Mode noun="apps" value={rules.mode} />}>
              <Loaded answer={apps} lines={3}>
                {({ apps }) =>
                  apps.length
                    ? apps.map((app) => <AppRow key={app.id} app={app} />)
                    : <Row title="No apps yet" note="They appear here once they are running." />}
              </Loaded>
              {rules.mode === "include" && <RuleList title="Chosen apps" kind="app" include rules={rules.rules} />}
              <RuleList title="Excluded apps" kind="app" rules={rules.rules} />
            </Section>
            <Section title="Websites" actions={<Mode noun="websites" value={rules.siteMode} sites />}>
              {rules.siteMode === "include" && (
                <RuleList title="Chosen sites" kind="domain" include rules={rules.rules} />
              )}
              <RuleList title="Excluded sites" note="With their subdomains." kind="domain" rules={rules.rules} />
            </Section>
            <Section title="Window titles">
              {rules.mode === "include" && (
                <RuleList title="Chosen titles" note="Recorded in any app." kind="title" include rules={rules.rules} />
              )}
              <RuleList
                title="Excluded titles"
                note="As any part, “tax” also excludes “syntax”."
                kind="title"
                rules={rules.rules}
              />
            </Section>
            <Presets rules={rules.rules} />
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
