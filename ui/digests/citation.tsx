import type { JSX } from "preact";
import { call } from "../api.ts";
import { notify } from "../components/feedback.tsx";
import { Icon } from "../components/icon.tsx";
import { go } from "../route.ts";

async function showCited(id: number): Promise<void> {
  const found = await call("show", { id, maxChars: 1 }).catch(() => undefined);
  if (!found) return notify("That is no longer in the history.", true);
  const [at, reveal] = "event" in found
    ? [found.event.ts, { visit: found.event.visit, event: id }]
    : [found.visit.start, { visit: id }];
  go({ page: "timeline", zoom: "day", at: Date.parse(at), reveal });
}

/** A button that leads to a cited event or visit. */
export function citation(id: number): JSX.Element {
  const label = "Show this in the timeline";
  return (
    <button type="button" class="citation" aria-label={label} title={label} onClick={() => showCited(id)}>
      <Icon name="clock" />
    </button>
  );
}
