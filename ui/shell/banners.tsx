/** A banner for each of the problems that the server lists, on every page. */

import type { ComponentChildren, JSX } from "preact";
import type { ListedProblem } from "../../core/app/answers.ts";
import type { PageName } from "../../core/app/viewer/pages.ts";
import { device } from "../api.ts";
import { Button } from "../components/controls.tsx";
import { act } from "../components/feedback.tsx";
import { Icon } from "../components/icon.tsx";
import { Message } from "../components/layout.tsx";
import { writeDue } from "../digests/write_due.ts";
import { status, unanswered } from "../live.ts";
import { allowAccess, turnOn } from "../recorder.tsx";
import { go, route } from "../route.ts";
import { restoreRecoveryKey, saveRecoveryKey } from "../settings/recovery_key.tsx";
import { missing } from "../use_answer.ts";

/** A button that mends a problem, or leads to the page that does. `note` stands for the problem's own remedy. */
type Fix = { label: string; note?: string } & ({ run(): unknown } | { page: PageName });

/** A problem that is not here has a banner all the same, with no button. */
const FIXES: Partial<Record<ListedProblem["id"], Fix>> = {
  off: { label: "Turn on…", note: "Nothing new is being kept.", page: "welcome" },
  stopped: { label: "Start recording", note: "Nothing is recorded until it starts.", run: () => act(turnOn) },
  blocked: { label: "Allow access", run: allowAccess },
  key: { label: "Enter recovery key…", run: restoreRecoveryKey },
  failed: { label: "Run the doctor", page: "doctor" },
  noApps: { label: "Choose apps", page: "capture" },
  noSites: { label: "Choose sites", page: "capture" },
  digests: { label: "Try now", run: writeDue },
};

/** The button for a problem, if it has one and the user is not already where it leads. */
function FixButton({ id }: Pick<ListedProblem, "id">): JSX.Element | null {
  const fix = FIXES[id];
  if (!fix || device || "page" in fix && fix.page === route.value.page) return null;
  return <Button onClick={"run" in fix ? fix.run : () => go({ page: fix.page })}>{fix.label}</Button>;
}

function Banner({ cause, remedy, calm, children }: {
  cause: string;
  remedy?: string;
  calm?: boolean;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class={calm ? "banner calm" : "banner"} role={calm ? "status" : "alert"}>
      {!calm && <Icon name="alert" />}
      <p>
        <b>
          <Message text={cause} />
        </b>{" "}
        <Message text={remedy} />
      </p>
      {children}
    </div>
  );
}

/** Those of the problems that are worth a banner here. Turning recording on also starts the app. */
function worthShowing(problems: ListedProblem[]): ListedProblem[] {
  if (device === "all") return [];
  if (route.value.page === "welcome") return problems.filter(({ id }) => id !== "off" && id !== "stopped");
  return problems.some(({ id }) => id === "off") ? problems.filter(({ id }) => id !== "stopped") : problems;
}

/** It waits until there is something to lose, and until nothing graver is being shown. */
function shouldSaveKey(): boolean {
  const known = status.value;
  if (device || !known?.lastCapture || known.problem || route.value.page === "welcome") return false;
  return known.encryption.recoveryKeySaved === false;
}

export function Banners(): JSX.Element {
  return (
    <>
      {worthShowing(status.value?.problems ?? []).map(({ id, cause, remedy }) => (
        <Banner key={id} cause={cause} remedy={FIXES[id]?.note ?? remedy} calm={id === "off"}>
          <FixButton id={id} />
        </Banner>
      ))}
      {unanswered.value.map(({ device, cause, detail }) => <Banner key={device} cause={cause} remedy={detail} />)}
      {shouldSaveKey() && (
        <Banner cause="Save your recovery key." remedy="Your history and its backups are encrypted with it." calm>
          <Button onClick={saveRecoveryKey}>Show the key…</Button>
        </Banner>
      )}
      {missing.value.length > 0 && (
        <Banner cause="Part of this page could not be loaded.">
          <Button onClick={() => missing.value.forEach((retry) => retry())}>Try again</Button>
        </Banner>
      )}
    </>
  );
}
