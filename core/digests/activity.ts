/** What happened in one window, as every writer is told it. */

import { draftFinder } from "../history/search/drafts.ts";
import { gapsIn, type GapSpan } from "../history/reports/gaps.ts";
import { REACH_MS } from "../history/search/nearby.ts";
import type { ReadScope } from "../history/scope.ts";
import { wasSent } from "../history/search/sent.ts";
import { isDeed, twinFinder } from "../history/search/twins.ts";
import type { CommitReason, EventKind } from "../model.ts";
import type { Admission } from "../privacy/admit.ts";
import type { Entry } from "../store/mod.ts";
import { type Allowed, Places, type VisitedPlace, visitsIn } from "./places.ts";

/** An event that has text. Of successive drafts only the last is one. */
export interface Seen {
  id: number;
  ts: number;
  visit: number;
  kind: EventKind;
  place: VisitedPlace;
  reason?: CommitReason;
  role?: string;
  label?: string;
  /** How a command ended, and when it began. */
  exit?: number;
  began?: number;
  sent?: boolean;
  /** Its lines that are not blank. */
  lines: string[];
  /** Those that had not yet been shown in its place, or for typed text, typed there. */
  fresh: string[];
}

export interface Activity {
  /** Most time first. */
  places: VisitedPlace[];
  /** The place that was in front last. */
  last?: VisitedPlace;
  gaps: GapSpan[];
  /** Oldest first. */
  events: Seen[];
  /** The last screen of each place before the window. It only tells what is old, and is never quoted. */
  before: Seen[];
}

function seenOf(entry: Entry, place: VisitedPlace): Seen {
  const lines = entry.lines().filter((line) => line.trim());
  const { id, ts, visit, kind, reason } = entry;
  const { exit, durationMs = 0 } = entry.extras;
  const command = kind === "command.ran" && { exit, began: ts - durationMs };
  return {
    id,
    ts,
    visit,
    kind,
    reason,
    ...command,
    role: entry.name("role"),
    label: entry.name("label"),
    place,
    lines,
    fresh: lines,
  };
}

/** The last snapshot and typed text of each window in the time before the scope's span. */
function lastBefore({ reader, span, damaged }: ReadScope): Entry[] {
  const last = new Map<string, Entry>();
  for (const entry of reader.scan({ span: { since: span.since - REACH_MS, until: span.since }, damaged })) {
    if (entry.kind === "content.snapshot" || entry.kind === "text.committed") last.set(entry.kind + entry.place, entry);
  }
  return [...last.values()].sort((a, b) => a.ts - b.ts);
}

/** Works out `fresh`. A message that was cleared away is new even if the same was sent before. */
function markFresh(events: Seen[]): void {
  for (const own of Map.groupBy(events, ({ place }) => place).values()) {
    const known = { "content.snapshot": new Set<string>(), "text.committed": new Set<string>() };
    for (const seen of own) {
      if (seen.kind !== "content.snapshot" && (seen.kind !== "text.committed" || seen.reason === "cleared")) continue;
      const lines = known[seen.kind];
      seen.fresh = seen.lines.filter((line) => !lines.has(line.trim()) && lines.add(line.trim()));
    }
  }
}

/** The activity in the scope's span, with only the events that are `wanted`. */
export function activityIn(scope: ReadScope, allowed: Allowed, wanted = (_: Entry): boolean => true): Activity {
  const { reader, span, damaged } = scope;
  const places = new Places();
  const admissions = new Map<string, Admission>();
  function admissionOf({ place, app, window }: Entry): Admission {
    const admission = admissions.get(place) ?? allowed({ app, ...window });
    admissions.set(place, admission);
    return admission;
  }
  function placeOf(entry: Entry): VisitedPlace {
    const admission = admissionOf(entry);
    return places.of(entry.app, admission.kind === "open" ? admission.window : {});
  }
  const isAllowed = (entry: Entry): boolean => wanted(entry) && admissionOf(entry).kind === "open";
  const earlier = lastBefore(scope).filter(isAllowed).map((entry) => seenOf(entry, placeOf(entry)));
  const last = places.spend(span, visitsIn(scope, span, allowed));

  const entries = reader.scan({ span, damaged }).filter(isAllowed).toArray();
  const laterDraft = draftFinder();
  const drafts = new Set(entries.toReversed().filter((entry) => entry.kind === "text.committed" && laterDraft(entry)));
  const spareTwin = twinFinder();
  const twins = new Set(entries.toReversed().filter((entry) => isDeed(entry) && !drafts.has(entry)).map(spareTwin));
  const events = entries.map((entry) => ({ entry, seen: seenOf(entry, placeOf(entry)) }))
    .filter(({ entry, seen }) => seen.lines.length && !drafts.has(entry) && !twins.has(entry))
    .map(({ entry, seen }) => entry.reason === "cleared" ? { ...seen, sent: wasSent(scope, entry) } : seen);
  markFresh([...earlier, ...events]);

  const busy = new Set(events.map(({ place }) => place));
  return {
    places: places.ranked().filter((place) => place.visit !== undefined || busy.has(place)),
    last,
    gaps: gapsIn(scope),
    events,
    before: earlier.filter(({ kind }) => kind === "content.snapshot"),
  };
}
