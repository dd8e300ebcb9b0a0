/** From what the user asked to erase to the events, visits and time that go. */

import type { Span } from "../../model.ts";
import { type BlockRow, loadBlock } from "../../store/blocks/block.ts";
import { aroundDamage } from "../../store/blocks/damage.ts";
import type { Database } from "../../store/file/database.ts";
import type { Entry } from "../../store/blocks/entry.ts";
import { storedSpan } from "../../store/erasing/erases.ts";
import type { Marks } from "../../store/blocks/marks.ts";
import { holds, literal, markLines, needleOf } from "../../store/index/pattern.ts";
import { type Removal, survey } from "../../store/erasing/removal.ts";
import { ALL_TIME, findEntry, scan } from "../../store/blocks/scan.ts";
import {
  clearGaps,
  findVisitRow,
  insertGap,
  vacate,
  visitOf,
  type VisitRow,
  visitRows,
} from "../../store/visits/stretches.ts";
import type { EraseAnswer } from "../answers.ts";
import { draftFinder } from "../search/drafts.ts";
import { echoesOfEvents, echoesOfSpan } from "./echoes.ts";
import { type Request, windowTest } from "./request.ts";
import { withLive } from "../reports/live.ts";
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
  apply(): void;
}

/** `entry`, and the drafts that read back as it. */
function withDrafts(db: Database, entry: Entry): Entry[] {
  const chain = [entry];
  if (entry.kind !== "text.committed") return chain;
  const laterDraft = draftFinder();
  for (const commit of scan(db, { span: { since: entry.ts - DAY_MS, until: entry.ts + 1 }, newestFirst: true })) {
    if (chain.at(-1)!.ts - commit.ts > REACH_MS) break;
    if (commit.kind === "text.committed" && laterDraft(commit)?.id === chain.at(-1)!.id) chain.push(commit);
  }
  return chain;
}

function removalOfId(db: Database, id: number, lastId: number): Removal {
  const visit = findVisitRow(db, id);
  const entry = visit ? undefined : findEntry(db, id);
  if (!entry) return { span: ALL_TIME, visits: visit ? [visit] : [], lastId: Infinity, takes: "none" };
  const chain = withDrafts(db, entry);
  const ids = new Set(chain.map(({ id }) => id));
  const span = { since: chain.at(-1)!.ts, until: entry.ts + 1 };
  return { span, visits: [], lastId, takes: ({ id }) => ids.has(id), trimmer: () => echoesOfEvents(db, chain) };
}

/** Makes the function that tells whether an event holds `matching` and is in a window that passes `inWindow`. */
function eventTest(
  db: Database,
  matching: string | undefined,
  inWindow: ReturnType<typeof windowTest>,
): Removal["takes"] {
  // An erase does not take a filter's word for it: nothing checks a filter for damage.
  const pattern = matching === undefined ? undefined : literal(matching);
  let known: { block: number; marks?: Marks; places: Map<string, boolean> } | undefined;
  return (entry: Entry, row: BlockRow): boolean => {
    if (known?.block !== row.id) {
      known = { block: row.id, marks: pattern && markLines(loadBlock(db, row), pattern), places: new Map() };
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

function removalOf(db: Database, request: Request): Removal {
  const { id, span, lastId, matching } = request;
  if (id !== undefined) return removalOfId(db, id, lastId);
  const inWindow = windowTest(request);
  const needle = matching === undefined ? undefined : needleOf(matching);
  const chosen = (row: VisitRow): boolean =>
    row.id <= lastId && (!needle || holds(row.title ?? "", needle) || holds(row.url ?? "", needle)) &&
    (!inWindow || inWindow({ app: { id: row.key, name: row.name }, ...visitOf(row).window }));
  return {
    span,
    lastId,
    visits: withLive({ db, span, now: request.at }, "visits", visitRows(db, span)).filter(chosen),
    byName: needle !== undefined,
    takes: inWindow || needle ? eventTest(db, matching, inWindow) : "all",
    ...!needle &&
      { trimmer: (visits: Set<number>) => aroundDamage((damaged) => echoesOfSpan(db, span, visits, damaged)) },
  };
}

/** The plan for `removal`, with no gap left in its place. `emptied` is the time that its visits lose. */
export function planRemoval(db: Database, removal: Removal): Plan & { emptied: Span[] } {
  const { counts: { events, visits, ...others }, times, emptied, touched, apply } = survey(db, removal);
  const spans = merged([...times, ...removal.visits.map((visit) => clip(visit, removal.span))]);
  const range = spans[0] && { since: localIso(spans[0].since), until: localIso(spans.at(-1)!.until) };
  const answer = { erased: false, events, visits, ...withoutZeros(others), ...range && { range } };
  return { answer, spans, visits: [...touched], emptied, apply };
}

/** What `request` would remove. Its `apply` must be called in the same transaction. */
export function planErase(db: Database, request: Request): Plan {
  const removal = removalOf(db, request);
  const { emptied, ...plan } = planRemoval(db, removal);
  const { span, takes } = removal;
  const apply = (): void => {
    const gaps = takes === "all" ? [clip(span, { since: storedSpan(db).since, until: request.at })] : merged(emptied);
    plan.apply();
    if (takes === "all") {
      clearGaps(db, span);
      vacate(db, span);
    }
    for (const gap of gaps) if (gap.since < gap.until) insertGap(db, { ...gap, reason: "erased" });
  };
  return { ...plan, apply, spans: takes === "all" ? merged([span, ...plan.spans]) : plan.spans };
}
