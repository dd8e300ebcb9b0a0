/** Events without a search: drafts collapsed, and of each snapshot only the lines that were new. */

import { byTime, type Entry } from "../../store/mod.ts";
import { draftFinder } from "./drafts.ts";
import { bothEnds } from "./excerpt.ts";
import type { Found } from "./hit.ts";
import { Nearby, REACH_MS } from "./nearby.ts";
import { inPlaces, mayHoldApps, type ReadScope } from "../scope.ts";
import { isSelected, type Selection } from "./search.ts";
import { isDeed, lineKey, twinFinder } from "./twins.ts";

/** An event to list. A snapshot has the keys of the lines that no earlier one has yet been found to show. */
interface Listed {
  entry: Entry;
  fresh?: Set<string>;
}

function foundOf({ entry, fresh }: Listed): Found {
  const text = (chars: number): string | undefined => {
    const whole = fresh
      ? entry.lines().filter((line) => !line.trim() || fresh.has(lineKey(line))).join("\n")
      : entry.text;
    return whole &&
      bothEnds(whole === entry.text ? whole : whole.replace(/\n\s*\n/g, "\n").replace(/^\n|\n\s*$/g, ""), chars);
  };
  return { entry, text };
}

/** Condenses `entries`, which come newest first, until it has `count` of those that `wanted` accepts. */
export function condense(entries: Iterable<Entry>, count: number, wanted: (entry: Entry) => boolean): Found[] {
  const laterDraft = draftFinder();
  const spareTwin = twinFinder();
  const listed = new Map<number, Listed>();
  const nearby = new Nearby<Listed>();
  const strike = (later: Listed | undefined, line: string): void => {
    if (later?.fresh?.delete(line) && !later.fresh.size) listed.delete(later.entry.id);
  };
  let floor = Infinity;
  for (const entry of entries) {
    if (listed.size >= count && entry.ts < floor) {
      const last = listed.values().take(count).toArray().findLast((item) => item.fresh);
      floor = (last?.entry.ts ?? Infinity) - REACH_MS;
      if (entry.ts < floor) break;
    }
    if (entry.kind === "text.committed" && laterDraft(entry)) continue;
    const spare = isDeed(entry) ? spareTwin(entry) : undefined;
    if (spare) listed.delete(spare.id);
    if (spare === entry || !wanted(entry)) continue;
    const item: Listed = { entry };
    listed.set(entry.id, item);
    if (entry.kind !== "content.snapshot") continue;
    item.fresh = new Set(entry.lines().filter((line) => line.trim()).map(lineKey));
    nearby.follow(entry, item.fresh, (line, inVisit, onPage) => {
      strike(inVisit, line);
      strike(onPage, line);
      return item;
    });
  }
  return listed.values().take(count).map(foundOf).toArray();
}

/** The newest events in the scope. */
export function listing(scope: ReadScope, selection: Selection): Found[] {
  const { after, count } = selection;
  const { reader, span, damaged } = scope;
  const until = Math.min(span.until, (after?.ts ?? Infinity) + REACH_MS + 1);
  const entries = reader.scan({
    span: { since: span.since, until },
    newestFirst: true,
    damaged,
    select: (block) =>
      (mayHoldApps(scope, block.row) ? block.entries() : []).filter((entry) =>
        isSelected(selection, entry) && inPlaces(scope, entry)
      ),
  });
  return condense(entries, count, (entry) => !after || byTime(entry, after) < 0);
}
