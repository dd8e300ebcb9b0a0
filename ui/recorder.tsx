/** The recorder's state, and the controls that change it. */

import type { JSX } from "preact";
import type { Status } from "../core/app/answers.ts";
import { call, device } from "./api.ts";
import { Button } from "./components/controls.tsx";
import { act, withProgress } from "./components/feedback.tsx";
import { Icon } from "./components/icon.tsx";
import { Menu } from "./components/menu.tsx";
import { clockBeside } from "./format.ts";
import type { State } from "../core/model.ts";

const STATE_NAMES: Record<State | "idle", string> = {
  recording: "Recording",
  idle: "Not recording",
  paused: "Paused",
  off: "Off",
  stopped: "Not running",
  blocked: "Blocked",
  failed: "Failing",
};

const PAUSES = [["For 15 minutes", "15m"], ["For an hour", "1h"], ["Until I resume", undefined]] as const;

/** The state to show. The switches may say "recording" or "paused" while something else is in the way. */
function shownState({ state, problems }: Status): State | "idle" {
  const halt = problems.find(({ stopsRecording }) => stopsRecording);
  if (state === "paused" && halt?.id === "stopped") return "stopped";
  return state === "recording" && halt ? "idle" : state;
}

/** The state in a word or few. */
export function stateName(status: Status): string {
  const state = shownState(status);
  if (state !== "paused" || !status.pausedUntil) return STATE_NAMES[state];
  return `Paused until ${clockBeside(Date.now(), status.pausedUntil)}`;
}

/** Gives the user's consent to record, ends any pause, and starts the recorder if it is not running. */
export async function turnOn(): Promise<void> {
  await call("enable", {});
  await call("resume", {});
  if (!device) await withProgress("Starting…", call("launch", {}));
}

/** Opens the system's prompt, or turns on the bus. */
export const allowAccess = (): Promise<void> => act(async () => (await call("enableAccessibility", {})).message);

/** The state, with the button that pauses or resumes. */
export function RecorderState({ status }: { status: Status }): JSX.Element {
  const pauses = PAUSES.map(([label, length]) => ({ label, run: () => act(() => call("pause", { for: length })) }));
  return (
    <div class="cluster recorder">
      <span class="state" role="status" title={status.summary}>
        <i class={`dot ${shownState(status)}`} />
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
