/** The visits of a range, newest first and grouped by day, with the gaps between them. */

import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Gap, Span } from "../../core/model.ts";
import type { VisitsPage } from "../../core/operations/history/visits.ts";
import { call } from "../api.ts";
import { Loaded, Message } from "../components/layout.tsx";
import { More, WhenNear } from "../components/when_near.tsx";
import { clock, dayName, duration, isoSpan, longDate, midnight } from "../format.ts";
import { recorded, revision } from "../live.ts";
import { useData, useLoaded } from "../use_answer.ts";
import { GAP_NAMES } from "./gaps.ts";
import { daysOf, holdsVisit, isRun, isVisit, joinPages, keyOf, type Row } from "./rows.ts";
import { RunRow } from "./run_row.tsx";
import { soughtRow } from "../place/return.ts";
import type { Reveal, Slice } from "../route.ts";
import { VisitRow } from "./visit_row.tsx";

const FIRST_PAGE = 100;
const PAGE = 500;
const ROW_PX = 52;

interface Filter {
  span: Span;
  app?: string[];
  slice?: Slice;
  /** A visit that must be in the list, however far down. */
  reveal?: Reveal;
}

type Listing = VisitsPage & { revision: string; stamp: string };

/** At least `wanted` visits. What is loaded already is kept, unless something may have been erased since. */
async function load({ span, app, slice, reveal }: Filter, wanted: number, before?: Listing): Promise<Listing> {
  const marks = { revision: revision.value, stamp: `${recorded.value} ${span.until}` };
  const page = (limit: number, after?: VisitsPage): Promise<VisitsPage> =>
    call("visits", {
      ...isoSpan(span),
      ...slice,
      app,
      limit,
      cursor: after?.next,
      before: after?.visits.at(-1)?.start,
    });
  const kept = before?.revision === marks.revision ? before : undefined;
  let list = kept?.stamp === marks.stamp ? kept : await page(FIRST_PAGE);
  const edge = list.next && list.visits.at(-1)?.id;
  if (list !== kept && kept?.visits.some(({ id }) => id === edge)) list = joinPages(list, kept);
  const lacking = (): boolean => Boolean(reveal) && !list.visits.some(({ id }) => id === reveal?.visit);
  while (list.next && (list.visits.length < wanted || lacking())) list = joinPages(list, await page(PAGE, list));
  return { ...list, ...marks };
}

function GapRow({ gap }: { gap: Gap }): JSX.Element {
  return (
    <li class="gap muted">
      <time class="figure" dateTime={gap.start}>{clock(gap.start)}</time>
      <i class={`swatch gap-${gap.reason}`} />
      <span>{GAP_NAMES[gap.reason]} · {duration((Date.parse(gap.end) - Date.parse(gap.start)) / 1000)}</span>
    </li>
  );
}

function Rows({ rows, reveal }: { rows: Row[] } & Pick<Filter, "reveal">): JSX.Element {
  const written = rows.filter(isVisit).filter(({ counts }) => counts.typed || counts.selected || counts.commands);
  // A draft that grows changes no count, but its visit has then gone on.
  const previews = useData(useLoaded(
    JSON.stringify(written.map(({ id, end, counts }) => [id, end, counts.typed, counts.selected, counts.commands])),
    async () => written.length ? await call("previews", { visits: written.map(({ id }) => id) }) : {},
  ));
  function draw(row: Row): JSX.Element {
    if (isRun(row)) return <RunRow key={keyOf(row)} run={row} reveal={reveal} />;
    if (isVisit(row)) return <VisitRow key={keyOf(row)} visit={row} previews={previews?.[row.id]} reveal={reveal} />;
    return <GapRow key={keyOf(row)} gap={row} />;
  }
  return <ul>{rows.map(draw)}</ul>;
}

/** Give it a new `key` for a new filter. `empty` draws the reason why there are no visits. */
export function VisitList({ live, empty, ...filter }: Filter & {
  live: boolean;
  empty(why: VisitsPage["empty"]): ComponentChildren;
}): JSX.Element {
  const { span, reveal } = filter;
  const [wanted, setWanted] = useState(0);
  const key = JSON.stringify([span, wanted, live && recorded.value]);
  const answer = useLoaded<Listing>(key, (before) => load(filter, wanted, before));
  const days = useMemo(() => answer.data ? daysOf(answer.data) : [], [answer.data]);
  const holdsReveal = (rows: Row[]): boolean => rows.some((row) => holdsVisit(row, reveal?.visit));

  return (
    <Loaded answer={answer} lines={8}>
      {({ visits, next, warning, empty: why }) =>
        !visits.length ? empty(why) : (
          <>
            {warning && (
              <p class="banner card" role="alert">
                <Message text={warning} />
              </p>
            )}
            {days.map(({ start, blocks }, day) => (
              <section key={start} class="day">
                <h2>
                  {dayName(start)} {start >= midnight(Date.now(), -1) && <span class="muted">{longDate(start)}</span>}
                </h2>
                {blocks.map(({ key, rows }, block) => (
                  <WhenNear
                    key={key}
                    name={`${keyOf(rows[0]!)} ${rows.length}`}
                    pinned={rows.some((row) => keyOf(row) === soughtRow.value)}
                    estimate={rows.length * ROW_PX}
                    eager={!day && block < 2 || holdsReveal(rows)}
                  >
                    {() => <Rows rows={rows} reveal={reveal} />}
                  </WhenNear>
                ))}
              </section>
            ))}
            {next && <More page={next} onReach={() => setWanted(visits.length + 1)} />}
          </>
        )}
    </Loaded>
  );
}
