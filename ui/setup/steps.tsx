/** What would help on this machine, with a switch for each. */

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ListedStep, StepResult } from "../../core/operations/setup/setup.ts";
import { connect } from "../agents/connect.tsx";
import { call } from "../api.ts";
import { Button, Switch } from "../components/controls.tsx";
import { act, withProgress } from "../components/feedback.tsx";
import { Loaded, Message, Row } from "../components/layout.tsx";
import { saveRecoveryKey } from "../settings/recovery_key.tsx";
import type { Loading } from "../use_answer.ts";

/** What there is to say of a change. If a step did not go as asked, that is thrown, and so stays on the page. */
export function outcomeOf({ results }: { results: StepResult[] }): string | undefined {
  const amiss = results.filter(({ outcome }) => ["failed", "waiting", "left"].includes(outcome));
  if (amiss.length) throw new Error(amiss.map(({ title, message = "" }) => `${title}: ${message}`).join(" "));
  return results[0]?.message;
}

/** Whether the step is done by another's hand, so that there is nothing to do or undo. */
const isFixed = ({ done, removable, asks }: ListedStep): boolean => done && !removable && asks !== "reveal";

/** The switch moves at once, and stays there until the list has been loaded again, which asks each editor. */
function StepSwitch({ step, loading }: { step: ListedStep; loading: boolean }): JSX.Element {
  const [moved, setMoved] = useState<{ on: boolean; settled: boolean } | undefined>(undefined);
  useEffect(() => {
    if (moved?.settled && !loading) setMoved(undefined);
  }, [moved, loading]);

  async function turn(on: boolean): Promise<void> {
    if (moved && !moved.settled) return;
    if (on && step.asks === "limits") return await act(() => connect(step.id.split(":")[1]!));
    setMoved({ on, settled: false });
    const change = call(on ? "applySetup" : "removeSetup", { steps: [step.id] });
    await act(() => withProgress(on ? "Setting up…" : "Undoing…", change).then(outcomeOf));
    setMoved({ on, settled: true });
  }
  return <Switch label={step.title} checked={moved?.on ?? step.done} disabled={isFixed(step)} onChange={turn} />;
}

function StepRow({ step, loading }: { step: ListedStep; loading: boolean }): JSX.Element {
  const { title, why, changes, asks, done, note, problem } = step;
  const lines = (
    <>
      <p>{why}</p>
      {!isFixed(step) && <p>{changes}</p>}
      <p class="remedy">
        <Message text={problem ?? note} />
      </p>
    </>
  );
  return (
    <Row title={title} note={lines}>
      {asks === "reveal"
        ? <Button icon={done ? "check" : "lock"} onClick={saveRecoveryKey}>{done ? "Show again…" : "Show…"}</Button>
        : <StepSwitch step={step} loading={loading} />}
    </Row>
  );
}

export function Steps({ answer }: { answer: Loading<{ steps: ListedStep[] }> }): JSX.Element {
  return (
    <Loaded answer={answer}>
      {({ steps }) =>
        steps.filter(({ suits, done }) => suits || done)
          .map((step) => <StepRow key={step.id} step={step} loading={answer.loading} />)}
    </Loaded>
  );
}
