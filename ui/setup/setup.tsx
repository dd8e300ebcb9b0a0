import type { JSX } from "preact";
import { call } from "../api.ts";
import { Button } from "../components/controls.tsx";
import { act, ask, withProgress } from "../components/feedback.tsx";
import { Page, Section } from "../components/layout.tsx";
import { useAnswer } from "../use_answer.ts";
import { outcomeOf, Steps } from "./steps.tsx";

/** The list of the welcome page, for later. */
export function Setup(): JSX.Element {
  const answer = useAnswer("listSetup", {});
  // A step that cannot be looked at may have something to undo.
  const added = answer.data?.steps.filter(({ removable, problem }) => removable || problem) ?? [];

  async function undoAll(): Promise<string | undefined> {
    const body = (
      <>
        <p>{added.map(({ title }) => title).join(" · ")}</p>
        <p>Your history and its key stay.</p>
      </>
    );
    if (!await ask({ title: "Undo all of these?", body, action: "Undo all", danger: true })) return undefined;
    outcomeOf(await withProgress("Undoing…", call("removeSetup", { steps: added.map(({ id }) => id) })));
    return "All that daybook had added is removed.";
  }

  return (
    <Page title="Setup" lead="Nothing is done until you ask, and each change can be undone.">
      <Section
        title="What would help on this computer"
        actions={<Button disabled={!added.length} onClick={() => act(undoAll)}>Undo all…</Button>}
      >
        <Steps answer={answer} />
      </Section>
    </Page>
  );
}
