/** Taking events and visits out of the database. A removal is first surveyed, which changes nothing, and then applied. */

import type { Span } from "../../model.ts";
import { type Block, loadBlock } from "../blocks/block.ts";
import { replaceBlock } from "../blocks/writer.ts";
import type { Database } from "../file/database.ts";
import type { Entry, PlainEvent } from "../blocks/entry.ts";
import { blocksHolding, blocksIn } from "../blocks/scan.ts";
import { clearGaps, deleteVisit, insertVisit, namesOf, vacate, type VisitRow } from "../visits/stretches.ts";
import type { BlockRow } from "../blocks/row.ts";
import { renameVisit } from "../visits/names.ts";

export type EventTest = (entry: Entry) => boolean;

export interface Removal {
  span: Span;
  /** The visits that lose the time and the events they have in the span. */
  visits: VisitRow[];
  /**
   * The visits were chosen for a text in their title or URL. Only `takes` then decides about their events, and a visit
   * that keeps one in the span keeps its time too, under the title and URL of that event.
   */
  byName?: boolean;
  /** No event with a higher id goes: it was recorded after the removal was asked for. */
  lastId: number;
  /**
   * Which other events in the span go. With "all", its gaps go too. A function makes the test for the events of a block,
   * or gives undefined if none of them goes, and the block is then not read.
   */
  takes: "all" | "none" | ((block: Block) => EventTest | undefined);
  /** Given the visits that lose events, makes the function that tells what is left of another event's text. */
  trimmer?(visits: Set<number>): { rows: BlockRow[]; trim(entry: Entry): string | undefined };
  /** Blocks, by id, that are left as they are unless they go whole. */
  damaged?: ReadonlyMap<number, BlockRow>;
}

/** What becomes of a visit. Each is also the name under which such visits are counted. */
type Fate = "visits" | "shortenedVisits" | "splitVisits" | "retitledVisits";

export interface Survey {
  counts: Record<Fate | "events" | "trimmedEvents", number>;
  /** When the events that go or are trimmed happened, a stretch for each visit in each block. */
  times: Span[];
  /** The time that visits lose. */
  emptied: Span[];
  /** The visits that lose time, events or text. */
  touched: Set<number>;
  /** For `StoreWriter.remove`. */
  apply(db: Database): void;
}

/** The events that a visit keeps: its last before the span, and its first from the start of the span on. */
interface Kept {
  before?: Entry;
  next?: Entry;
}

/** What becomes of one visit. */
interface Cut extends Kept {
  visit: VisitRow;
  fate: Fate;
  /** The time that it loses. */
  lost?: Span;
  head?: Span;
  tail?: Span;
}

function cutOf(visit: VisitRow, { span, byName }: Removal, kept: Kept): Cut {
  const { before, next } = kept;
  if (byName && next && next.ts < span.until) return { ...kept, visit, fate: "retitledVisits" };
  const resumes = Math.min(span.until, next?.ts ?? Infinity);
  const hasHead = visit.since < span.since || before !== undefined;
  const hasTail = visit.until > span.until || next !== undefined;
  const since = Math.max(visit.since, span.since);
  return {
    ...kept,
    visit,
    fate: hasHead && hasTail ? "splitVisits" : hasHead || hasTail ? "shortenedVisits" : "visits",
    lost: { since, until: Math.max(since, Math.min(visit.until, resumes)) },
    ...hasHead && { head: { since: Math.min(visit.since, span.since), until: Math.min(visit.until, span.since) } },
    ...hasTail && { tail: { since: resumes, until: Math.max(visit.until, resumes) } },
  };
}

/** Carries out `cut`. Returns the id of the second part of a visit that is split. */
function applyCut(db: Database, { visit, fate, before, next, head, tail }: Cut): number | undefined {
  const move = ({ since, until }: Span, namedBy?: Entry): void => {
    db.run("UPDATE visits SET since = ?, until = ? WHERE id = ?", since, until, visit.id);
    if (namedBy) renameVisit(db, visit.id, namesOf(namedBy.window));
  };
  db.run("UPDATE state SET live_visit = NULL WHERE live_visit = ?", visit.id);
  if (fate === "retitledVisits") move(visit, next);
  // A visit shows its latest title, which may be one that it only had in the span.
  else if (head) move(head, before);
  else if (tail) move(tail);
  else deleteVisit(db, visit.id);
  return head && tail && insertVisit(db, { ...visit, ...tail });
}

/** From the first to the last of `entries` in each visit. */
function timesByVisit(entries: Entry[]): Map<number, Span> {
  const times = new Map<number, Span>();
  for (const { visit, ts } of entries) {
    const { since = ts, until = ts } = times.get(visit) ?? {};
    times.set(visit, { since: Math.min(since, ts), until: Math.max(until, ts + 1) });
  }
  return times;
}

/** Finds what `removal` covers. It can be applied only in the same transaction. */
export function survey(db: Database, removal: Removal): Survey {
  const { span, lastId, takes, damaged, byName } = removal;
  const kept = new Map<number, Kept>(removal.visits.map(({ id }) => [id, {}]));
  const counts = { events: 0, visits: 0, trimmedEvents: 0, shortenedVisits: 0, splitVisits: 0, retitledVisits: 0 };
  const times: Span[] = [];
  const touched = new Set(kept.keys());
  const whole = new Set<number>();
  const changed = new Map<number, BlockRow>();
  const testOf = (block: Block): EventTest | undefined => {
    if (takes === "all") return () => true;
    return takes === "none" ? undefined : takes(block);
  };
  const goingBy = (test: EventTest | undefined): EventTest => (entry) =>
    entry.ts >= span.since && entry.ts < span.until && entry.id <= lastId &&
    (!byName && kept.has(entry.visit) || test?.(entry) === true);
  const note = (row: BlockRow, entries: Entry[]): void => {
    for (const [visit, time] of timesByVisit(entries)) {
      times.push(time);
      touched.add(visit);
      changed.set(row.id, row);
    }
  };

  const holding = blocksHolding(db, kept.keys());
  const holdsVisits = new Set(holding.map(({ id }) => id));
  const rows = [...takes === "none" ? [] : blocksIn(db, span), ...holding];
  const tails: [BlockRow, number][] = [];
  for (const row of new Map(rows.map((row) => [row.id, row])).values()) {
    if (takes === "all" && row.since >= span.since && row.until < span.until && row.last_id <= lastId) {
      whole.add(row.id);
      counts.events += row.events;
      times.push({ since: row.since, until: row.until + 1 });
      continue;
    }
    if (damaged?.has(row.id)) continue;
    const block = loadBlock(db, row);
    const test = testOf(block);
    if (!test && !holdsVisits.has(row.id)) continue;
    const goes = goingBy(test);
    const going: Entry[] = [];
    for (const entry of block.entries()) {
      const around = kept.get(entry.visit);
      if (goes(entry)) going.push(entry);
      else if (around && entry.ts >= span.since) {
        if (entry.ts < (around.next?.ts ?? Infinity)) around.next = entry;
        tails.push([row, entry.visit]);
      } else if (around && entry.ts >= (around.before?.ts ?? -Infinity)) around.before = entry;
    }
    counts.events += going.length;
    note(row, going);
  }
  const cuts = removal.visits.map((visit) => cutOf(visit, removal, kept.get(visit.id)!));
  for (const { fate } of cuts) counts[fate]++;

  const trimmer = removal.trimmer?.(touched);
  for (const row of trimmer?.rows.filter(({ id }) => !whole.has(id)) ?? []) {
    const block = loadBlock(db, row);
    const goes = goingBy(testOf(block));
    const trimmed = block.entries().filter((entry) => !goes(entry) && trimmer!.trim(entry) !== undefined);
    for (const entry of trimmed) counts[trimmer!.trim(entry) === "" ? "events" : "trimmedEvents"]++;
    note(row, trimmed);
  }

  const apply = (db: Database): void => {
    const moved = new Map<number, number>();
    for (const cut of cuts) {
      const tail = applyCut(db, cut);
      if (tail) moved.set(cut.visit.id, tail);
    }
    for (const [row, visit] of tails) if (moved.has(visit)) changed.set(row.id, row);
    for (const id of whole) replaceBlock(db, id, []);
    for (const row of changed.values()) {
      const block = loadBlock(db, row);
      const goes = goingBy(testOf(block));
      const survivors = block.entries().flatMap((entry): PlainEvent[] => {
        const text = goes(entry) ? "" : trimmer?.trim(entry);
        if (text === "") return [];
        const visit = entry.ts >= span.since && moved.get(entry.visit) || entry.visit;
        return [{ ...entry.plain(), visit, ...text && { text } }];
      });
      replaceBlock(db, row.id, survivors);
    }
    for (const app of new Set(removal.visits.map(({ app }) => app))) {
      db.run("DELETE FROM apps WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM visits WHERE app = ?1)", app);
    }
    if (takes !== "all") return;
    db.run("DELETE FROM search_terms WHERE ts >= ? AND ts < ?", span.since, span.until);
    clearGaps(db, span);
    vacate(db, span);
  };
  return { counts, times, emptied: cuts.flatMap(({ lost }) => lost ?? []), touched, apply };
}
