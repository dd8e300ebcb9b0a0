import type { Entry } from "../../store/mod.ts";
import { samePlace } from "./nearby.ts";
import type { ReadScope } from "../scope.ts";
import { MINUTE_MS } from "../../base/time/mod.ts";

const LOOK_BACK_MS = 5 * MINUTE_MS;
const LOOK_AHEAD_MS = MINUTE_MS;
const SNAPSHOTS_BEFORE = 12;
/** A window may show only the start of a long message. */
const OPENING_CHARS = 80;

/** Only the words, since a window wraps a message and renders its markup. */
function wordsOf(text: string): string {
  return ` ${text.replace(/[^\p{L}\p{N}\p{M}\p{Extended_Pictographic}]+/gu, " ").trim()} `;
}

/**
 * Whether the text that a field was cleared of then appeared in the window. Some snapshot before it must have shown the
 * text less often, so that an older "ok" does not vouch for a new one.
 */
export function wasSent({ reader, damaged }: ReadScope, cleared: Entry): boolean {
  const message = cleared.text?.trim() ?? "";
  if (!message) return false;
  const plain = wordsOf(message).trim() ? wordsOf : (text: string): string => text;
  const opening = plain(message).slice(0, OPENING_CHARS);
  const longestWord = opening.split(" ").reduce((a, b) => b.length > a.length ? b : a);
  const times = ({ text: shown = "" }: Entry): number => {
    // Few screens have even that word, and it is far quicker to look for.
    if (!shown.includes(longestWord)) return 0;
    const text = plain(shown);
    let count = 0;
    for (let at = text.indexOf(opening); at >= 0; at = text.indexOf(opening, at + 1)) count++;
    return count;
  };
  const span = { since: cleared.ts - LOOK_BACK_MS, until: cleared.ts + LOOK_AHEAD_MS };
  const snapshots = reader.scan({ span, damaged })
    .filter((entry) => entry.kind === "content.snapshot" && entry.name("appId") === cleared.name("appId")).toArray();
  const before = snapshots.filter((entry) => entry.ts < cleared.ts && samePlace(entry, cleared)).slice(
    -SNAPSHOTS_BEFORE,
  );
  // Sending the first message of a conversation often changes the page, so what follows may be another visit.
  const shown = Math.max(0, ...snapshots.filter(({ ts }) => ts >= cleared.ts).map(times));
  return shown > 0 && (!before.length || before.some((earlier) => times(earlier) < shown));
}
