import type { JSX } from "preact";
import { call } from "../api.ts";
import { Button } from "../components/controls.tsx";
import { act } from "../components/feedback.tsx";
import { Message, Row, Section } from "../components/layout.tsx";
import { useAnswer, useData } from "../use_answer.ts";

/** Offers what `daybook desktop install` adds, and then says what is left to do. It shows nothing once all works. */
export function DesktopOffer(): JSX.Element | null {
  const answer = useAnswer("desktopSetup", {});
  const { missing = [], needed, advice } = useData(answer) ?? {};
  if (!missing.length && !advice) return null;
  const install = (): Promise<void> => act(() => call("desktopSetup", { installed: true })).then(answer.retry);
  const title = needed ? "Let daybook see every window" : "Put daybook in the desktop's menu";
  return (
    <Section title="Desktop">
      {missing.length
        ? (
          <Row title={title} note={`This adds ${missing.join(", and ")}.`}>
            <Button onClick={install}>Add</Button>
          </Row>
        )
        : <Row title="One step is left before daybook sees every window" note={<Message text={advice} />} />}
    </Section>
  );
}
