/** The results of a search. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { detailsOf } from "../../core/base/event_details.ts";
import type { Hit, RankedHit } from "../../core/history/answers.ts";
import type { SearchAnswer } from "../../core/operations/history/marks.ts";
import { call, device } from "../api.ts";
import { AppBadge } from "../components/app_badge.tsx";
import { type Highlights, kindOf, Marked } from "../components/captured.tsx";
import { Button } from "../components/controls.tsx";
import { Icon } from "../components/icon.tsx";
import { Empty, Loaded, Message, Page } from "../components/layout.tsx";
import { More } from "../components/when_near.tsx";
import { deviceOf } from "../device.ts";
import { confirmErase } from "../erase.tsx";
import { moment, plural, siteOf, stretch, titleOf } from "../format.ts";
import { revision } from "../live.ts";
import { entryKey, go, type Route, route, termOf } from "../route.ts";
import { useLoaded } from "../use_answer.ts";
import { EVER, Filters, isRanked } from "./filters.tsx";

const PAGE = 30;
/** How much of a line is kept before its first match, so that the match is never out of sight. */
const LEAD_CHARS = 80;

type Results = Omit<SearchAnswer, "marks"> & { key: string; marks: Highlights };

/** The last results, so that Back and Forward find them as they were. An erase drops them. */
let last: Results | undefined;
revision.subscribe(() => last = undefined);

/** At least `wanted` results, or all that there are. Those of `before` are kept if they are of the same search. */
async function load(asked: Route, key: string, wanted: number, before?: Results): Promise<Results> {
  const { since, site } = asked;
  const only = asked.kind === "failed" ? { failed: true } : { kind: asked.kind };
  let results = before?.key === key ? before : undefined;
  while (!results || results.next && results.events.length < wanted) {
    const page = await call("search", {
      ...isRanked(asked) ? { about: asked.text, order: asked.order } : termOf(asked),
      ...only,
      app: asked.app?.[0],
      site,
      since: since ?? (asked.text?.trim() ? undefined : EVER),
      limit: PAGE,
      cursor: results?.next,
    });
    const events = [...results?.events ?? [], ...page.events];
    results = { ...page, key, events, marks: new Map([...results?.marks ?? [], ...page.marks]) };
  }
  return results;
}

/** A title that matches finds the opening of a visit as well as its text, and the text says more. */
function withoutEchoes(hits: Hit[]): Hit[] {
  const told = new Set(hits.filter(({ text }) => text).map(({ visit }) => visit));
  return hits.filter(({ text, visit }) => text || !told.has(visit));
}

/** The text from a line or so before its first match. */
function Snippet({ text, marks }: { text: string; marks: Highlights }): JSX.Element {
  const first = marks.get(text)?.[0]?.[0] ?? 0;
  const lines = text.slice(0, first).split("\n").slice(-2).join("\n");
  const lead = [...lines].slice(-LEAD_CHARS).join("");
  return (
    <span class="snippet" dir="auto">
      {lead !== lines && "…"}
      <Marked text={text} marks={marks} from={first - lead.length} />
    </span>
  );
}

function Result({ hit, results }: { hit: Hit; results: Results }): JSX.Element {
  const { marks } = results;
  const { app, window: { title, url }, element, seen } = hit;
  const matching = (text = ""): string | undefined => marks.has(text) ? text : undefined;
  const facts = [deviceOf(hit), matching(url) ?? siteOf(url), matching(element?.label), ...detailsOf(hit)].filter((
    fact,
  ) => fact !== undefined);
  function open(): void {
    const { text, match } = route.value;
    const words = (hit as Partial<RankedHit>).matched;
    const reveal = { visit: hit.visit, event: hit.id };
    go({ page: "timeline", zoom: "day", at: Date.parse(hit.ts), reveal, text, match, words });
  }
  return (
    <li>
      <button type="button" class="hit" data-row id={`hit-${hit.id}`} onClick={open}>
        <AppBadge app={app} />
        <bdi class="clip visit-title">
          <Marked text={matching(title) ?? titleOf(hit)} marks={marks} />
        </bdi>
        <time class="muted figure" dateTime={hit.ts}>{seen ? stretch(seen.first, seen.last) : moment(hit.ts)}</time>
        <span class="hit-facts muted">
          <Icon name={kindOf(hit).icon} />
          <span class="clip">
            {kindOf(hit).name} in <bdi>{app.name}</bdi>
            {facts.map((fact) => (
              <span key={fact}>
                {" · "}
                <bdi>
                  <Marked text={fact} marks={marks} />
                </bdi>
              </span>
            ))}
          </span>
        </span>
        {hit.text && <Snippet text={hit.text} marks={marks} />}
      </button>
    </li>
  );
}

/** What a search by words corrected, or could not find. */
function notesOn({ corrected = [], missing = [] }: Results): string {
  const notes = corrected.map(({ from, to }) => `“${from}” was read as “${to}”.`);
  return [...notes, ...missing.map((word) => `“${word}” was not found.`)].join(" ");
}

function Hits(): JSX.Element {
  const asked = route.value;
  const { text, match, kind, since, app, site, order } = asked;
  const search = JSON.stringify([entryKey.value, text, match, kind, since, app, site, order]);
  const key = `${search}${revision.value}`;
  const returned = last?.key === key ? last : undefined;
  const [wanted, setWanted] = useState({ search, count: 0 });
  const count = wanted.search === search ? wanted.count : 0;
  const answer = useLoaded<Results>(`${key}${count}`, (before) => load(asked, key, count, returned ?? before));
  if (answer.data?.key === key) last = answer.data;

  // What is half typed is refused all the time, which is no cause for alarm.
  if (answer.error?.includes(match === "regex" ? "expression" : "to find")) {
    return <Empty icon="search" title="That cannot be searched for" note={answer.error} />;
  }
  return (
    <Loaded answer={{ ...answer, data: answer.data ?? returned }}>
      {(results) => {
        const { next, empty, warning } = results;
        const events = withoutEchoes(results.events);
        return (
          <div class="results" aria-busy={results.key !== key}>
            {events.length || next
              ? (
                <p class="muted tally" role="status">
                  {next && "More than "}
                  {plural(events.length, "result")}, {results.order ?? "newest"} first. <bdi>{notesOn(results)}</bdi>
                  {" "}
                  <Message text={warning} />
                </p>
              )
              : <Empty icon="search" title="No results" note={<Message text={warning ?? empty?.message} />} />}
            <ul class="hits">{events.map((hit) => <Result key={hit.id} hit={hit} results={results} />)}</ul>
            {next && <More page={next} onReach={() => setWanted({ search, count: results.events.length + 1 })} />}
          </div>
        );
      }}
    </Loaded>
  );
}

const WAITING = {
  words: "Any words that you remember, in any order. Spelling need not be right.",
  exact: "Any part of what you typed, selected or saw, or of a title or address.",
  regex: "A regular expression, such as error \\d+. Letter case is ignored.",
};

export function Search(): JSX.Element {
  const { text, match, kind, since, app, site } = route.value;
  // Only what holds the very text goes, and never what merely resembles it.
  const question = match ? "Delete what matches this search?" : "Delete what holds exactly this text?";
  const erase = (): Promise<void> => confirmErase(question, { matching: text, since });
  const listsCommands = kind === "command.ran" || kind === "failed";
  return (
    <Page
      title="Search"
      actions={
        <Button
          icon="trash"
          label="Delete what matches…"
          disabled={device === "all" || !text?.trim() || match === "regex" || Boolean(kind || app || site)}
          onClick={erase}
        />
      }
    >
      <Filters />
      {!text?.trim() && !listsCommands
        ? <Empty icon="search" title="Search all of your history" note={WAITING[match ?? "words"]} />
        : <Hits />}
    </Page>
  );
}
