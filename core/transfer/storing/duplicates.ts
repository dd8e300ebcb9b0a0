import { hash } from "node:crypto";
import { ALL_TIME, type HistoryEvent } from "../../model.ts";
import { storableName, type Store } from "../../store/mod.ts";

type Comparable = Pick<HistoryEvent, "kind" | "reason" | "app" | "window" | "element" | "text">;

function fingerprint({ kind, reason, app, window, element, text = "" }: Comparable): string {
  const names = [kind, reason, app.id, window.title, window.url, element?.label];
  return hash("sha256", `${names.map((name = "") => storableName(name)).join("\n")}\n${text}`, "base64");
}

/**
 * A test of whether an event is in the store already, or has been asked about before. Events must come in time order:
 * it walks through the store beside them, once.
 */
export function createDuplicateTest(store: Store): (ts: number, event: Comparable) => boolean {
  let stored: Iterator<HistoryEvent> | undefined;
  let next: IteratorResult<HistoryEvent> | undefined;
  let instant = NaN;
  /** Most events have their millisecond to themselves, and are never hashed. */
  let alone: Comparable | undefined;
  const seen = new Set<string>();
  return (ts, event) => {
    if (ts !== instant) {
      instant = ts;
      alone = undefined;
      seen.clear();
      stored ??= store.events({ ...ALL_TIME, since: ts });
      for (next ??= stored.next(); !next.done && Date.parse(next.value.ts) <= ts; next = stored.next()) {
        if (Date.parse(next.value.ts) === ts) seen.add(fingerprint(next.value));
      }
      if (!seen.size) {
        alone = event;
        return false;
      }
    }
    if (alone) seen.add(fingerprint(alone));
    alone = undefined;
    return seen.size === seen.add(fingerprint(event)).size;
  };
}
