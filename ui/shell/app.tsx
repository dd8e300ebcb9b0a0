import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { device, showDevice } from "../api.ts";
import { Button } from "../components/controls.tsx";
import { Feedback } from "../components/feedback.tsx";
import { Empty, Skeleton } from "../components/layout.tsx";
import { Banners } from "./banners.tsx";
import { Header } from "./header.tsx";
import { Shortcuts } from "./keys.tsx";
import { fault, refresh, status } from "../live.ts";
import { hasPage, VIEWS } from "./pages.ts";
import { amend, arrivedPlainly, goBack, route } from "../route.ts";

/** Nothing of history stays on screen once the server is gone, since an erase could no longer reach it. */
function Unavailable({ message, disconnected }: NonNullable<typeof fault.value>): JSX.Element {
  const closed = "Open it again from the tray or the desktop's menu. Recording is not affected.";
  return (
    <main>
      <h1 class="unseen">daybook</h1>
      {disconnected ? <Empty icon="lock" title="This viewer is closed" note={closed} /> : (
        <Empty
          icon="alert"
          title={device ? "That computer cannot be read" : "daybook cannot read its data"}
          note={message}
        >
          <Button onClick={refresh}>Try again</Button>
          {device && <Button onClick={() => showDevice(undefined)}>Show this computer</Button>}
        </Empty>
      )}
    </main>
  );
}

/** What stays at the top of the window. Its height is given to the styles, so that nothing scrolls to beneath it. */
function Top({ children }: { children: ComponentChildren }): JSX.Element {
  const top = useRef<HTMLDivElement>(null);
  const publish = (): void => document.documentElement.style.setProperty("--top", `${top.current!.offsetHeight}px`);
  useLayoutEffect(publish);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(publish);
    observer.observe(top.current!);
    return () => observer.disconnect();
  }, []);
  return <div class="top" ref={top}>{children}</div>;
}

export function App(): JSX.Element {
  const { page, text } = route.value;
  const main = useRef<HTMLElement>(null);
  const known = status.value;
  useLayoutEffect(() => {
    if (known && arrivedPlainly && !known.enabled && !known.lastCapture) amend({ page: "welcome" });
  }, [Boolean(known)]);

  if (fault.value) return <Unavailable {...fault.value} />;
  const { View } = VIEWS[hasPage(page) ? page : "timeline"];
  return (
    <>
      <Top>
        {page !== "welcome" && <Header onSkip={() => main.current!.focus()} />}
        <Banners />
        {page !== "search" && text && (
          <div class="return">
            <Button look="quiet" icon="back" onClick={goBack}>Back to results</Button>
          </div>
        )}
      </Top>
      <main ref={main} tabIndex={-1}>
        {known ? <View /> : <Skeleton />}
      </main>
      <Feedback />
      <Shortcuts />
    </>
  );
}
