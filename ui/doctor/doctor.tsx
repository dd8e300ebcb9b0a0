/** What can be read on this desktop, why not, and the fix. */

import type { JSX } from "preact";
import { Button } from "../components/controls.tsx";
import { Icon } from "../components/icon.tsx";
import { Loaded, Message, Page, Row, Section } from "../components/layout.tsx";
import { sentence } from "../format.ts";
import { FixButton } from "../shell/fixes.tsx";
import { useAnswer } from "../use_answer.ts";

function Finding(
  { name, ok, detail, remedy }: { name: string; ok: boolean; detail: string; remedy?: string },
): JSX.Element {
  const verdict = (
    <span class={`verdict ${ok ? "good" : "bad"}`} role="img" aria-label={ok ? "In order" : "Needs attention"}>
      <Icon name={ok ? "check" : "alert"} />
    </span>
  );
  return (
    <Row
      title={name}
      before={verdict}
      note={
        <>
          <Message text={detail} />
          {remedy && (
            <p class="remedy">
              <Message text={remedy} />
            </p>
          )}
        </>
      }
    >
      <FixButton message={`${detail} ${remedy ?? ""}`} />
    </Row>
  );
}

export function Doctor(): JSX.Element {
  const answer = useAnswer("doctor", {});
  return (
    <Page
      title="Doctor"
      lead="What daybook can read on this desktop, and what to do where it cannot."
      actions={
        <Button disabled={answer.loading} onClick={answer.retry}>{answer.loading ? "Checking…" : "Check again"}</Button>
      }
    >
      <Loaded answer={answer}>
        {({ session, checks, apps }) => (
          <>
            <Section title="This desktop" note={session ? `Session: ${session}` : undefined}>
              {checks.map((check) => (
                <Finding key={check.name} {...check} name={sentence(check.name)} detail={sentence(check.detail)} />
              ))}
            </Section>
            <Section
              title="Running apps"
              note="An app that exposes no text still has its time and titles kept."
            >
              {apps.map((app) => (
                <Finding key={app.id} {...app} ok={app.excluded ?? app.readable} detail={sentence(app.detail)} />
              ))}
              {!apps.length && <Row title="No app with a window was found" />}
            </Section>
          </>
        )}
      </Loaded>
    </Page>
  );
}
