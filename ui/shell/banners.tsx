/** A banner for each of the problems that the server lists, on every page. */

import type { ComponentChildren, JSX } from "preact";
import type { ListedProblem } from "../../core/app/answers.ts";
import { device } from "../api.ts";
import { Button } from "../components/controls.tsx";
import { Icon } from "../components/icon.tsx";
import { Message } from "../components/layout.tsx";
import { status, unanswered } from "../live.ts";
import { route } from "../route.ts";
import { saveRecoveryKey } from "../settings/recovery_key.tsx";
import { missing } from "../use_answer.ts";
import { FixButton, FIXES } from "./fixes.tsx";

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
  if (device || !known?.lastCapture || known.problem || ["welcome", "setup"].includes(route.value.page)) return false;
  return known.encryption.recoveryKeySaved === false;
}

export function Banners(): JSX.Element {
  return (
    <>
      {worthShowing(status.value?.problems ?? []).map(({ id, cause, remedy }) => (
        <Banner key={id} cause={cause} remedy={FIXES[id]?.note ?? remedy} calm={id === "off"}>
          <FixButton id={id} message={`${cause} ${remedy}`} />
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
