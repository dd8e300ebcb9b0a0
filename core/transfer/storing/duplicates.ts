/** Telling the events that are in the store already, or that the files have twice. */

import { hash } from "node:crypto";
import { bisect } from "../../base/bisect.ts";
import type { HistoryEvent } from "../../model.ts";
import { type Entry, type Reader, storableName } from "../../store/mod.ts";

/** What makes two events the same. */
export type Comparable = { ts: number } & Pick<HistoryEvent, "kind" | "reason" | "app" | "window" | "element" | "text">;

type Names = (string | undefined)[];

function namesOf({ kind, reason, app, window, element }: Comparable): Names {
  return [kind, reason, app.id, window.title, window.url, element?.label];
}

function storedNamesOf(entry: Entry): Names {
  return [entry.kind, entry.reason, entry.name("appId"), entry.name("title"), entry.name("url"), entry.name("label")];
}

const spelt = (names: Names): string => names.map((name = "") => storableName(name)).join("\n");

function fingerprint(names: Names, text = ""): string {
  return hash("sha256", `${spelt(names)}\n${text}`, "base64");
}

/** Makes a function that gives those of `events`, which are of one instant, that are the same as a stored one. */
function matcher<Event extends Comparable>(events: Event[]): (entry: Entry) => Event[] {
  if (events.length > 1) {
    const byPrint = Map.groupBy(events, (event) => fingerprint(namesOf(event), event.text));
    return (entry) => byPrint.get(fingerprint(storedNamesOf(entry), entry.text)) ?? [];
  }
  // Most events have their millisecond to themselves, and are never hashed.
  const event = events[0]!;
  const isSame = (entry: Entry): boolean =>
    spelt(storedNamesOf(entry)) === spelt(namesOf(event)) && (entry.text ?? "") === (event.text ?? "");
  return (entry) => isSame(entry) ? events : [];
}

/** Those of `events` that the store has. It gives none if it would have to read more than `mostBlocks` to tell. */
export function findStored<Event extends Comparable>(
  reader: Reader,
  events: Event[],
  mostBlocks: number = Infinity,
): Set<Event> {
  const found = new Set<Event>();
  if (!events.length) return found;
  const byTime = Map.groupBy(events, ({ ts }) => ts);
  const times = [...byTime.keys()].sort((a, b) => a - b);
  const span = { since: times[0]!, until: times.at(-1)! + 1 };
  const rows = reader.blocks(span).filter(({ since, until }) =>
    times[bisect(times.length, (at) => times[at]! >= since)]! <= until
  );
  if (rows.length > mostBlocks) return found;
  let match: ((entry: Entry) => Event[]) | undefined;
  let instant = NaN;
  for (const entry of reader.scan({ span, rows })) {
    if (entry.ts !== instant) {
      instant = entry.ts;
      match = byTime.has(instant) ? matcher(byTime.get(instant)!) : undefined;
    }
    for (const event of match?.(entry) ?? []) found.add(event);
  }
  return found;
}

/** A test of whether the same event has been asked about before. Events must come in time order. */
export function createRepeatTest(): (event: Comparable) => boolean {
  let first: Comparable | undefined;
  const seen = new Set<string>();
  return (event) => {
    if (event.ts !== first?.ts) {
      first = event;
      seen.clear();
      return false;
    }
    if (!seen.size) seen.add(fingerprint(namesOf(first), first.text));
    const print = fingerprint(namesOf(event), event.text);
    if (seen.has(print)) return true;
    seen.add(print);
    return false;
  };
}
