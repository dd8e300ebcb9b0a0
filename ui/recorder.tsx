/** The recorder's state, and the controls that change it. */

import type { JSX } from "preact";
import type { State, Status } from "../core/app/answers.ts";
import { call } from "./api.ts";
import { Button } from "./components/controls.tsx";
import { act } from "./components/feedback.tsx";
import { Icon } from "./components/icon.tsx";
import { Message } from "./components/layout.tsx";
import { Menu } from "./components/menu.tsx";
import { clock, midnight, moment } from "./format.ts";
import { go } from "./route.ts";

const STATE_NAMES: Record<State, string> = {
  recording: "Recording",
  paused: "Paused",
  off: "Off",
  stopped: "Not running",
  blocked: "Blocked",
  failed: "Failing",
};

const PAUSES = [["For 15 minutes", "15m"], ["For an hour", "1h"], ["Until I resume", undefined]] as const;

/** The state in a word or few. */
export function stateName({ state, pausedUntil }: Status): string {
  if (state !== "paused" || !pausedUntil) return STATE_NAMES[state];
  return `Paused until ${midnight(pausedUntil) === midnight(Date.now()) ? clock(pausedUntil) : moment(pausedUntil)}`;
}

/** Gives the user's consent to record, and starts the recorder if it is not running. */
export async function turnOn(): Promise<void> {
  await call("enable", {});
  await call("launch", {});
}

/** Opens the system's prompt, or turns on the bus. */
export const allowAccess = (): Promise<void> => act(async () => (await call("enableAccessibility", {})).message);

/** The state, with the button that pauses or resumes. */
export function RecorderState({ status }: { status: Status }): JSX.Element {
  const pauses = PAUSES.map(([label, length]) => ({ label, run: () => act(() => call("pause", { for: length })) }));
  return (
    <div class="cluster recorder">
      <span class="state" role="status" title={status.summary}>
        <i class={`dot ${status.state}`} />
        {stateName(status)}
      </span>
      {status.state === "paused"
        ? <Button icon="play" onClick={() => act(() => call("resume", {}))}>Resume</Button>
        : status.enabled && status.running && (
          <Menu items={pauses}>
            <Icon name="pause" />Pause
          </Menu>
        )}
    </div>
  );
}

/** Says so on every page when nothing is being recorded and the user did not pause, with the remedy. */
export function Banner({ status: { state, summary, problem } }: { status: Status }): JSX.Element | null {
  if (state === "off") {
    return (
      <div class="banner calm">
        <p>
          <b>Recording is off.</b> Nothing new is being kept.
        </p>
        <Button onClick={() => go({ page: "welcome" })}>Turn on…</Button>
      </div>
    );
  }
  if (!problem && (state === "recording" || state === "paused")) return null;
  return (
    <div class="banner" role="alert">
      <Icon name="alert" />
      {state === "stopped" && !problem
        ? (
          <p>
            <b>daybook is not running.</b> Nothing is recorded until it starts.
          </p>
        )
        : (
          <p>
            <b>{problem?.cause ?? summary}</b> <Message text={problem?.remedy} />
          </p>
        )}
      {state === "stopped" && <Button onClick={() => act(() => call("launch", {}))}>Start recording</Button>}
      {state === "blocked" && <Button onClick={allowAccess}>Allow access</Button>}
      {state === "failed" && <Button onClick={() => go({ page: "doctor" })}>Run the doctor</Button>}
    </div>
  );
}
