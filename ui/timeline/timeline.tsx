import type { JSX } from "preact";
import type { VisitsPage } from "../../core/operations/history/visits.ts";
import { call, device } from "../api.ts";
import { tintApps } from "../components/app_badge.tsx";
import { Chip } from "../components/chips.tsx";
import { Button } from "../components/controls.tsx";
import { Empty, Message } from "../components/layout.tsx";
import { confirmErase } from "../erase.tsx";
import { duration, isoSpan, plural, stretch } from "../format.ts";
import { recorded, status } from "../live.ts";
import { amend, route } from "../route.ts";
import { useData, useLoaded } from "../use_answer.ts";
import { AppList } from "./app_list.tsx";
import { barsOf, rangeAt } from "./range.ts";
import { RangeBar, rangeName, showRange } from "./range_bar.tsx";
import { Strip } from "./strip.tsx";
import { VisitList } from "./visit_list.tsx";

function NoVisits({ why, since }: { why: VisitsPage["empty"]; since: number }): JSX.Element {
  const { lastCapture, state } = status.value!;
  if (!lastCapture && state === "recording") {
    return <Empty icon="clock" title="Ready when you are" note="Work in any app, and it appears here as you go." />;
  }
  const last = Date.parse(lastCapture ?? "");
  return (
    <Empty
      icon="clock"
      title="Nothing here"
      note={why?.reason === "not_recorded"
        ? "Nothing was being recorded in this time."
        : <Message text={why?.message} />}
    >
      {last < since && <Button onClick={() => showRange("day", last)}>Go to the last recorded day</Button>}
    </Empty>
  );
}

/** The activity strip, time per app and the visits. */
export function Timeline(): JSX.Element {
  const { zoom = "day", at, selection, app, slice, reveal } = route.value;
  const range = rangeAt(zoom, at ?? Date.now());
  const span = selection ?? range;
  const live = range.until > Date.now();
  const stamp = live && recorded.value;

  const overview = useData(useLoaded(JSON.stringify([range, app, stamp]), async () => {
    const [{ apps }, ...runs] = await Promise.all([
      call("apps", isoSpan(range)),
      ...barsOf(zoom, range).map((run) => call("activity", { ...isoSpan(run), app, buckets: run.bars })),
    ]);
    tintApps(apps);
    return { apps, buckets: runs.flatMap(({ buckets }) => buckets), zoom };
  }));
  const selected = useData(useLoaded(
    JSON.stringify([selection, stamp]),
    async () => selection && (await call("apps", isoSpan(selection))).apps,
  ));
  const sliced = useData(useLoaded(
    JSON.stringify([span, slice, app, stamp]),
    async () => slice && await call("report", { ...isoSpan(span), ...slice, app, limit: 1 }),
  ));
  const apps = (selection && selected || overview?.apps) ?? [];
  const counted = apps.filter(({ id }) => !app || app.includes(id));
  const sum = (key: "seconds" | "visits"): number => counted.reduce((total, each) => total + each[key], 0);
  const appName = app?.map((chosen) => overview?.apps.find(({ id }) => id === chosen)?.name ?? chosen).join(", ");
  const narrow = (change: Parameters<typeof amend>[0]): void => amend({ ...change, reveal: undefined });

  return (
    <div class="timeline">
      <div class="page-head">
        <div>
          <h1 class="clip">
            {rangeName(zoom, at)}
          </h1>
          <p class="muted">
            {slice
              ? sliced ? `${duration(sliced.totalSeconds)} in this slice` : "\u00a0"
              : sum("visits")
              ? `${duration(sum("seconds"))} in ${plural(sum("visits"), "visit")}`
              : overview
              ? "No activity"
              : "\u00a0"}
          </p>
        </div>
        <RangeBar zoom={zoom} at={at} selection={selection} />
      </div>
      <div class="card strip">
        {overview && <Strip {...overview} selection={selection} onSelect={(selection) => narrow({ selection })} />}
      </div>
      <aside aria-label="Time per app">
        <h2>Apps</h2>
        <AppList apps={apps} chosen={app} onChoose={(app) => narrow({ app })} />
        {overview && !apps.length && <p class="muted">None in this time.</p>}
      </aside>
      <div>
        {(selection || app || slice) && (
          <div class="cluster filters">
            {selection && (
              <Chip label="Show the whole range" onRemove={() => narrow({ selection: undefined })}>
                {stretch(selection.since, selection.until)}
              </Chip>
            )}
            {app && <Chip label="Show all apps" onRemove={() => narrow({ app: undefined })}>{appName}</Chip>}
            {Object.entries(slice ?? {}).map(([kind, name]) => (
              <Chip
                key={kind}
                tag={kind}
                label="Show everything"
                onRemove={() => narrow({ slice: undefined })}
              >
                {name}
              </Chip>
            ))}
            {device !== "all" && !app?.[1] && !slice && (
              <Button
                look="quiet"
                icon="trash"
                onClick={() =>
                  confirmErase(`Delete ${appName ?? "everything"} in this time?`, {
                    ...isoSpan(span),
                    appId: app?.[0],
                  })}
              >
                Delete this range…
              </Button>
            )}
          </div>
        )}
        <VisitList
          key={JSON.stringify([zoom, at, selection, app, slice])}
          slice={slice}
          span={span}
          app={app}
          reveal={reveal}
          live={live}
          empty={(why) => <NoVisits why={why} since={span.since} />}
        />
      </div>
    </div>
  );
}
