/** From what the user asked to erase to the events, visits and time that go. */

import { ALL_TIME, type Span } from "../../model.ts";
import {
  aroundDamage,
  type Block,
  type Entry,
  holds,
  literal,
  markLines,
  type Marks,
  needleOf,
  type Reader,
  type Removal,
  type StoreWriter,
  visitOf,
  type VisitRow,
} from "../../store/mod.ts";
import type { EraseAnswer } from "../answers.ts";
import { draftFinder } from "../search/drafts.ts";
import { echoesOfEvents, echoesOfSpan } from "./echoes.ts";
import { type EraseRequest, windowTest } from "./request.ts";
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
  return { span, visits: [], lastId, takes: ({ id }) => ids.has(id), trimmer: () => echoesOfEvents(reader, chain) };
}

/** Makes the function that tells whether an event holds `matching` and is in a window that passes `inWindow`. */
function eventTest(matching: string | undefined, inWindow: ReturnType<typeof windowTest>): Removal["takes"] {
  // An erase does not take a filter's word for it: nothing checks a filter for damage.
  const pattern = matching === undefined ? undefined : literal(matching);
  let known: { block: number; marks?: Marks; places: Map<string, boolean> } | undefined;
  return (entry: Entry, block: Block): boolean => {
    if (known?.block !== block.row.id) {
      known = { block: block.row.id, marks: pattern && markLines(block, pattern), places: new Map() };
    }
    const { marks, places } = known;
    if (pattern) {
      if (!marks) return false;
      const { numbers, named } = matchIn(entry, pattern, marks);
      if (!numbers.length && !named) return false;
    }
    if (inWindow && !places.has(entry.place)) places.set(entry.place, inWindow({ app: entry.app, ...entry.window }));
    return places.get(entry.place) ?? true;
  };
}

function removalOf(reader: Reader, request: EraseRequest): Removal {
  const { id, span, lastId, matching } = request;
  if (id !== undefined) return removalOfId(reader, id, lastId);
  const inWindow = windowTest(request);
  const needle = matching === undefined ? undefined : needleOf(matching);
  const chosen = (row: VisitRow): boolean =>
    row.id <= lastId && (!needle || holds(row.title ?? "", needle) || holds(row.url ?? "", needle)) &&
    (!inWindow || inWindow({ app: { id: row.key, name: row.name }, ...visitOf(row).window }));
  return {
    span,
    lastId,
    visits: reader.visits.upTo(request.at, span).filter(chosen),
    byName: needle !== undefined,
    takes: inWindow || needle ? eventTest(matching, inWindow) : "all",
    ...!needle &&
      { trimmer: (visits: Set<number>) => aroundDamage((damaged) => echoesOfSpan(reader, span, visits, damaged)) },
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
