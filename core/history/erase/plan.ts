/** From what the user asked to erase to the events, visits and time that go. */

import { ALL_TIME, type Span } from "../../model.ts";
import {
  aroundDamage,
  type Entry,
  holds,
  literal,
  markLines,
  needleOf,
  type Reader,
  type Removal,
  type StoreWriter,
  type VisitRow,
} from "../../store/mod.ts";
import type { EraseAnswer } from "../answers.ts";
import { draftFinder } from "../search/drafts.ts";
import { echoesOfEvents, echoesOfSpan } from "./echoes.ts";
import { type EraseRequest, type PlaceTests, placeTests } from "./request.ts";
import { REACH_MS } from "../search/nearby.ts";
import { matchIn } from "../search/search.ts";
import { clip, merged } from "../../base/spans.ts";
import { DAY_MS, localIso } from "../../base/time/mod.ts";
import { withoutZeros } from "./derived.ts";

/** What is shown to the user, and the way to do just that. */
export interface Plan {
  answer: EraseAnswer;
  /** The times and the visits concerned, by which the files made from them are found. */
  spans: Span[];
  visits: number[];
  /** It must be called in the transaction that made the plan. */
  apply(writer: StoreWriter): void;
}

/** `entry`, and the drafts that read back as it. */
function withDrafts(reader: Reader, entry: Entry): Entry[] {
  const chain = [entry];
  if (entry.kind !== "text.committed") return chain;
  const laterDraft = draftFinder();
  for (const commit of reader.scan({ span: { since: entry.ts - DAY_MS, until: entry.ts + 1 }, newestFirst: true })) {
    if (chain.at(-1)!.ts - commit.ts > REACH_MS) break;
    if (commit.kind === "text.committed" && laterDraft(commit)?.id === chain.at(-1)!.id) chain.push(commit);
  }
  return chain;
}

function removalOfId(reader: Reader, id: number, lastId: number): Removal {
  const visit = reader.visits.find(id);
  const entry = visit ? undefined : reader.findEvent(id);
  if (!entry) return { span: ALL_TIME, visits: visit ? [visit] : [], lastId: Infinity, takes: "none" };
  const chain = withDrafts(reader, entry);
  const ids = new Set(chain.map(({ id }) => id));
  const span = { since: chain.at(-1)!.ts, until: entry.ts + 1 };
  const takes: Removal["takes"] = () => (entry) => ids.has(entry.id);
  return { span, visits: [], lastId, takes, trimmer: () => echoesOfEvents(reader, chain) };
}

/** Makes the test for the events of one block. They come in runs from one window, which is judged once for each run. */
function inPlaceTest({ app, window }: PlaceTests): (entry: Entry) => boolean {
  let judged: Entry | undefined;
  let verdict = false;
  return (entry) => {
    if (judged?.hasPlaceOf(entry)) return verdict;
    judged = entry;
    verdict = (!app || app(entry.app)) && (!window || window(entry.window));
    return verdict;
  };
}

/** Takes the events that a search for `matching` finds in `places`. */
function takingText(reader: Reader, span: Span, matching: string, places: PlaceTests): Removal["takes"] {
  const pattern = literal(matching);
  const pagesOf = reader.filteredPages(reader.blocks(span), pattern.need);
  return (block) => {
    const marks = markLines(block, pattern, pagesOf(block.row));
    if (!marks) return undefined;
    const inPlace = inPlaceTest(places);
    return (entry) => {
      const { numbers, named } = matchIn(entry, pattern, marks);
      return (numbers.length > 0 || named) && inPlace(entry);
    };
  };
}

/** The visits that `request` may take time from, whatever their titles and URLs hold. */
function visitsIn(reader: Reader, { at, span, lastId }: EraseRequest, { app, window }: PlaceTests): VisitRow[] {
  const apps = app && new Set(reader.apps().filter(app).map(({ id }) => id));
  return reader.visits.inApps(at, { span, apps }).filter(({ id, key, name, title, url }) =>
    id <= lastId && (!app || app({ id: key, name })) &&
    (!window || window({ title: title ?? undefined, url: url ?? undefined }))
  );
}

/** Those of `visits` whose title or URL holds `matching`. */
function namedBy(visits: VisitRow[], matching: string): VisitRow[] {
  const needle = needleOf(matching);
  const names = new Set<string | null>();
  for (const { title, url } of visits) names.add(title).add(url);
  const holding = new Set(names.values().filter((name) => holds(name ?? "", needle)));
  return visits.filter(({ title, url }) => holding.has(title) || holding.has(url));
}

function removalOf(reader: Reader, request: EraseRequest): Removal {
  const { id, span, lastId, matching } = request;
  if (id !== undefined) return removalOfId(reader, id, lastId);
  const places = placeTests(request);
  const visits = visitsIn(reader, request, places);
  if (matching !== undefined) {
    const takes = takingText(reader, span, matching, places);
    return { span, lastId, visits: namedBy(visits, matching), byName: true, takes };
  }
  return {
    span,
    lastId,
    visits,
    takes: places.app || places.window ? () => inPlaceTest(places) : "all",
    trimmer: (losing) => aroundDamage((damaged) => echoesOfSpan(reader, span, losing, damaged)),
  };
}

/** The plan for `removal`, with no gap left in its place. `emptied` is the time that its visits lose. */
export function planRemoval(reader: Reader, removal: Removal): Plan & { emptied: Span[] } {
  const survey = reader.survey(removal);
  const { counts: { events, visits, ...others }, times, emptied, touched } = survey;
  const spans = merged([...times, ...removal.visits.map((visit) => clip(visit, removal.span))]);
  const range = spans[0] && { since: localIso(spans[0].since), until: localIso(spans.at(-1)!.until) };
  const answer = { erased: false, events, visits, ...withoutZeros(others), ...range && { range } };
  return { answer, spans, visits: [...touched], emptied, apply: (writer) => writer.remove(survey) };
}

/** What `request` would remove. */
export function planErase(reader: Reader, request: EraseRequest): Plan {
  const removal = removalOf(reader, request);
  const { emptied, ...plan } = planRemoval(reader, removal);
  const { span, takes } = removal;
  const apply = (writer: StoreWriter): void => {
    const gaps = takes === "all" ? [clip(span, { since: reader.firstMoment(), until: request.at })] : merged(emptied);
    plan.apply(writer);
    for (const { since, until } of gaps) {
      if (since < until) writer.addGap({ start: since, end: until, reason: "erased" });
    }
  };
  return { ...plan, apply, spans: takes === "all" ? merged([span, ...plan.spans]) : plan.spans };
}
