/** Where the time of a day or a week went, and what was done in it. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { OTHER } from "../../core/history/answers.ts";
import type { Span } from "../../core/model.ts";
import { call, device } from "../api.ts";
import { Button } from "../components/controls.tsx";
import { act, copy } from "../components/feedback.tsx";
import { Empty, Loaded, Section } from "../components/layout.tsx";
import { citation } from "../digests/citation.tsx";
import { Markdown } from "../digests/markdown.tsx";
import { duration, isoSpan, MINUTE_MS } from "../format.ts";
import { recorded } from "../live.ts";
import { go, route, type Slice } from "../route.ts";
import { rangeAt } from "../timeline/range.ts";
import { dateValue, RangeBar, rangeName } from "../timeline/range_bar.tsx";
import { useLoaded } from "../use_answer.ts";
import { Assign, type Assigned, OwnProjects } from "./assign.tsx";
import { barsIn, Chart } from "./chart.tsx";
import { TopList } from "./top_list.tsx";

/** base.css has a `--tint-N` for so many. Projects beyond them are grey. */
const TINTS = 8;

async function downloadTimesheet(range: Span): Promise<void> {
  const { csv } = await call("timesheet", isoSpan(range));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
  link.download = `timesheet-${[...new Set([range.since, range.until - 1].map(dateValue))].join("-to-")}.csv`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), MINUTE_MS);
}

function Recap({ range, stamp }: { range: Span; stamp: string }): JSX.Element {
  const answer = useLoaded(stamp, () => call("recap", isoSpan(range)));
  const text = answer.data?.text;
  return (
    <Section
      title="Recap"
      actions={<Button icon="copy" disabled={!text} onClick={() => copy(text!)}>Copy</Button>}
    >
      <Loaded answer={answer}>{({ text }) => <Markdown text={text} cite={citation} />}</Loaded>
    </Section>
  );
}

export function Overview(): JSX.Element {
  const { at } = route.value;
  const zoom = route.value.zoom === "week" ? "week" : "day";
  const range = rangeAt(zoom, at ?? Date.now());
  const [assigned, setAssigned] = useState<Assigned | undefined>(undefined);
  // While history grows, the page is worked out again once a minute.
  const minute = range.until > Date.now() && recorded.value && Math.floor(Date.now() / MINUTE_MS);
  const stamp = JSON.stringify([range, minute]);
  const answer = useLoaded(stamp, () => call("overview", { ...isoSpan(range), bars: barsIn(zoom, range) }));
  const { data } = answer;
  const names = data?.projects.map(({ name }) => name).filter((name) => name !== OTHER) ?? [];
  const tintOf = (name: string): string => `var(--tint-${names.slice(0, TINTS).indexOf(name) + 1})`;
  const show = (slice?: Slice, selection?: Span): void => go({ page: "timeline", zoom, at, slice, selection });
  const list = { onShow: show, onAssign: setAssigned };

  return (
    <div class="overview">
      <div class="page-head">
        <div>
          <h1 class="clip">{rangeName(zoom, at)}</h1>
          <p class="muted">
            {data ? `${duration(data.totalSeconds)} recorded, ${duration(data.notRecordedSeconds)} not` : "\u00a0"}
          </p>
        </div>
        <RangeBar zoom={zoom} at={at} zooms={["day", "week"]} />
      </div>
      <Loaded answer={answer} lines={8}>
        {({ totalSeconds, projects, sites, documents, bars }) =>
          !totalSeconds ? <Empty icon="clock" title="Nothing here" note="Nothing was recorded in this time." /> : (
            <>
              <Section
                title="Time by project"
                actions={<Button icon="down" onClick={() => act(() => downloadTimesheet(range))}>Download CSV</Button>}
              >
                <Chart bars={bars} order={[...names, OTHER]} tintOf={tintOf} onShow={show} />
              </Section>
              <div class="top-lists">
                <TopList title="Projects" kind="project" rows={projects} tintOf={tintOf} {...list} />
                <TopList title="Sites" kind="site" rows={sites} {...list} />
                <TopList title="Documents" kind="title" rows={documents} {...list} />
              </div>
              <Recap key={JSON.stringify(range)} range={range} stamp={stamp} />
            </>
          )}
      </Loaded>
      {!device && <OwnProjects />}
      {assigned && <Assign {...assigned} known={names} onClose={() => setAssigned(undefined)} />}
    </div>
  );
}
