import type { JSX } from "preact";
import type { Status } from "../../core/app/answers.ts";
import type { Options } from "../../core/settings/schema.ts";
import { call, device } from "../api.ts";
import { Button, Switch } from "../components/controls.tsx";
import { act } from "../components/feedback.tsx";
import { Icon } from "../components/icon.tsx";
import { Loaded, Page, Row, Section } from "../components/layout.tsx";
import { Menu } from "../components/menu.tsx";
import { confirmErase } from "../erase.tsx";
import { HOUR_MS, MINUTE_MS, moment, size } from "../format.ts";
import { status } from "../live.ts";
import { stateName, turnOn } from "../recorder.tsx";
import { go } from "../route.ts";
import { useAnswer, useData } from "../use_answer.ts";
import { DigestSettings, ScreenshotSettings } from "./extras.tsx";
import { LABELS } from "./labels.ts";
import { importBackup, repairHistory, showDataFolder } from "./mend.tsx";
import { SwitchOption, TypedOption } from "./option.tsx";
import { EncryptionRow } from "./recovery_key.tsx";

const FRONT: Record<NonNullable<Status["front"]>, string> = {
  recorded: "Being recorded",
  excluded: "Not recorded",
  textless: "Exposes no text",
  unseen: "None can be seen",
  away: "You are away",
};

/** A fixed time, so that nothing slips out of the range while the user reads the question. */
const ago = (ms: number): { since: string } => ({ since: new Date(Date.now() - ms).toISOString() });

const CLEARS = [
  ["The last 10 minutes", () => ago(10 * MINUTE_MS)],
  ["The last hour", () => ago(HOUR_MS)],
  ["Today", () => ({ since: "today" })],
  ["Everything", () => ({ all: true })],
] as const;

function Autostart(): JSX.Element {
  const autostart = useData(useAnswer("autostart", {}));
  return (
    <Row title="Start at login">
      <Switch
        label="Start at login"
        checked={autostart?.on ?? false}
        onChange={(on) => act(() => call("autostart", { on }))}
      />
    </Row>
  );
}

function Recorder({ known }: { known: Status }): JSX.Element {
  const facts = [
    ["State", stateName(known)],
    ["Window in front", known.front ? FRONT[known.front] : "Not being read"],
    ["Last capture", known.lastCapture ? moment(known.lastCapture) : "None yet"],
    ["Process", known.running ? [known.pid, known.session].filter(Boolean).join(" · ") || "Starting" : "Not running"],
  ];
  function change(on: boolean): void {
    if (on && !device && !known.lastCapture) go({ page: "welcome" });
    else act(on ? turnOn : () => call("disable", {}));
  }
  return (
    <Section title="Recorder">
      <dl class="readings">
        {facts.map(([name, value]) => (
          <div key={name}>
            <dt class="muted">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Row title={LABELS.enabled} note="Turning it off keeps your history.">
        <Switch label={LABELS.enabled} checked={known.enabled} onChange={change} />
      </Row>
      {!device && <Autostart />}
      {!device && (
        <Row title="Setup" note="The shell hook, the editor's extension and what else would help on this computer.">
          <Button
            onClick={() =>
              go({ page: "setup" })}
          >
            Open Setup
          </Button>
        </Row>
      )}
    </Section>
  );
}

function Kept({ content, snapshots, ocr, idleMinutes, sampleSeconds }: Options): JSX.Element {
  return (
    <Section title="What is kept">
      <SwitchOption
        name="content"
        note="Without it, only apps, titles and durations are kept."
        value={content}
      />
      <SwitchOption
        name="snapshots"
        note="Without it, only what you type and select is kept."
        value={snapshots}
      />
      <TypedOption
        name="ocr.apps"
        note="For apps that give no text. Their pixels are read on this computer, and not kept."
        placeholder="kitty, xterm"
        value={ocr.apps.join(", ")}
      />
      <TypedOption
        name="idleMinutes"
        note="Time without input is not counted as work."
        unit="min"
        value={idleMinutes}
      />
      <TypedOption
        name="sampleSeconds"
        note="For apps that do not announce their changes."
        unit="s"
        value={sampleSeconds}
      />
    </Section>
  );
}

function Storage({ known, retentionDays, maxSizeGb }: Options & { known: Status }): JSX.Element {
  const clears = CLEARS.map(([label, filter]) => ({
    label: `${label}…`,
    run: () => confirmErase(`Delete ${label.toLowerCase()}?`, filter()),
  }));
  return (
    <Section title="Storage">
      <Row title={`${size(known.sizeBytes + known.screenshots.sizeBytes)} used`} note={<bdi>{known.home}</bdi>}>
        {!device && <Button icon="folder" onClick={showDataFolder}>Show folder</Button>}
      </Row>
      {!device && <EncryptionRow encryption={known.encryption} />}
      <TypedOption
        name="retentionDays"
        note="The oldest goes first."
        unit="days"
        value={retentionDays}
      />
      <TypedOption name="maxSizeGb" unit="GB" value={maxSizeGb} />
      {!device && (
        <Row title="Bring history back" note="From a backup or an export, or out of a file that is damaged.">
          <Button onClick={importBackup}>Import…</Button>
          <Button onClick={repairHistory}>Repair</Button>
        </Row>
      )}
      <Row title="Clear history" note="For good. Settings and rules stay.">
        <Menu items={clears}>
          Clear<Icon name="down" />
        </Menu>
      </Row>
    </Section>
  );
}

export function Settings(): JSX.Element {
  const known = status.value!;
  return (
    <Page title="Settings" lead="Changes apply at once.">
      <Recorder known={known} />
      <Loaded answer={useAnswer("getOptions", {})}>
        {(options) => (
          <>
            <Kept {...options} />
            <Storage known={known} {...options} />
            <ScreenshotSettings {...options.screenshots} />
            <DigestSettings {...options.digests} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
