import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../components/controls.tsx";
import { Feedback } from "../components/feedback.tsx";
import { Empty, Skeleton } from "../components/layout.tsx";
import { Header } from "./header.tsx";
import { Shortcuts } from "./keys.tsx";
import { fault, refresh, status } from "../live.ts";
import { VIEWS } from "./pages.ts";
import { Banner } from "../recorder.tsx";
import { amend, arrivedPlainly, route } from "../route.ts";

/** Nothing of history stays on screen once the server is gone, since an erase could no longer reach it. */
function Unavailable({ message, disconnected }: NonNullable<typeof fault.value>): JSX.Element {
  const closed = (
    <>
      Run <code>daybook open</code>, or use the tray, to open it again. Recording is not affected.
    </>
  );
  return (
    <main>
      <h1 class="unseen">daybook</h1>
      {disconnected
        ? <Empty icon="lock" title="This viewer is closed" note={closed} />
        : (
          <Empty icon="alert" title="daybook cannot read its data" note={message}>
            <Button onClick={refresh}>Try again</Button>
          </Empty>
        )}
    </main>
  );
}

export function App(): JSX.Element {
  const { page } = route.value;
  const main = useRef<HTMLElement>(null);
  const known = status.value;
  useLayoutEffect(() => {
    if (known && arrivedPlainly && !known.enabled && !known.lastCapture) amend({ page: "welcome" });
  }, [Boolean(known)]);

  if (fault.value) return <Unavailable {...fault.value} />;
  const { View } = VIEWS[Object.hasOwn(VIEWS, page) ? page : "timeline"];
  return (
    <>
      {page !== "welcome" && <Header onSkip={() => main.current!.focus()} />}
      <main ref={main} tabIndex={-1}>
        {known && page !== "welcome" && <Banner status={known} />}
        {known ? <View /> : <Skeleton />}
      </main>
      <Feedback />
      <Shortcuts />
    </>
  );
}
