/** What narrows a search, and the order of its results. */

import type { JSX } from "preact";
import { call } from "../api.ts";
import { Field, Segments } from "../components/controls.tsx";
import { revision } from "../live.ts";
import { amend, type Route, route } from "../route.ts";
import { useLoaded } from "../use_answer.ts";

const KINDS = [
  [undefined, "Everything"],
  ["text.committed", "Typed"],
  ["selection.changed", "Selected"],
  ["content.snapshot", "On screen"],
  ["command.ran", "Commands"],
  ["failed", "Failed"],
] as const;
/** A listing without a period would otherwise be of the last hour. */
export const EVER = "1970-01-02";
const PERIODS = [[undefined, "Any time"], ["today", "Today"], ["7d", "7 days"], ["30d", "30 days"]] as const;
const ORDERS = [[undefined, "Best"], ["newest", "Newest"]] as const;

/** Whether a route's text is looked for by its words. Failed commands are only listed, or matched exactly. */
export const isRanked = ({ text, match, kind }: Route): boolean => Boolean(text?.trim()) && !match && kind !== "failed";

export function Filters(): JSX.Element {
  const { kind, since, app, site = "", order } = route.value;
  const apps = useLoaded(`${revision.value}`, () => call("usedApps", {})).data?.apps ?? [];
  async function setSite(typed: string): Promise<void> {
    const site = typed.trim() || undefined;
    // What is no site is refused here, beside the field.
    await call("timeline", { site, since: "now", limit: 1 });
    amend({ site });
  }
  return (
    <div class="search-filters">
      <Segments label="Kind" value={kind} options={KINDS} onChange={(kind) => amend({ kind })} />
      <Segments label="Period" value={since} options={PERIODS} onChange={(since) => amend({ since })} />
      <select
        aria-label="App"
        value={app?.[0] ?? ""}
        onChange={({ currentTarget: { value } }) => amend({ app: value ? [value] : undefined })}
      >
        <option value="">Any app</option>
        {apps.map(({ id, name }) => <option key={id} value={id}>{name || id}</option>)}
      </select>
      <Field label="Site" placeholder="Any site" value={site} onSave={setSite} />
      {isRanked(route.value) && (
        <Segments
          label="Order"
          value={order}
          options={ORDERS}
          onChange={(order) => amend({ order })}
        />
      )}
    </div>
  );
}
