/** Successive drafts of one field read back as the final text. */

import type { Entry } from "../../store/mod.ts";
import { REACH_MS } from "./nearby.ts";

/** The share of a draft that an edit may take out. */
const MOST_REMOVED = 0.25;
/** A rewrite must add this much more than it takes out. Less, as from "note 1" to "note 2", may be another text. */
const LEAST_GROWTH = 3;
const ANCHOR_CHARS = 64;

function sharedEnds(a: string, b: string): number {
  const most = Math.min(a.length, b.length);
  let head = 0;
  while (head < most && a[head] === b[head]) head++;
  let tail = 0;
  while (head + tail < most && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return head + tail;
}

function continues(draft: string, later: string, final: boolean): boolean {
  const kept = sharedEnds(draft, later);
  const removed = draft.length - kept;
  const added = later.length - kept;
  if (removed > draft.length * MOST_REMOVED) return false;
  return removed === 0 || added === 0 || final || added >= removed + LEAST_GROWTH;
}

/** Of a long document only the part around the caret is kept, and that part slides along as the user types. */
function continuesExcerpt(draft: string, later: string): boolean {
  const start = Math.max(0, draft.indexOf(later.slice(0, ANCHOR_CHARS)));
  const tail = later.slice(-ANCHOR_CHARS);
  const end = draft.includes(tail) ? draft.lastIndexOf(tail) + tail.length : draft.length;
  return end - start >= draft.length * (1 - MOST_REMOVED) && continues(draft.slice(start, end), later, false);
}

function isDraftOf(draft: Entry, later: Entry): boolean {
  if (draft.reason === "cleared" || later.ts - draft.ts > REACH_MS) return false;
  if (draft.visit !== later.visit && !namesAlike(draft.name("title") ?? "", later.name("title") ?? "")) return false;
  const a = draft.text ?? "";
  const b = later.text ?? "";
  // A field that was left may have been filled in anew, so only a text that goes on from it stands for it.
  if (draft.reason !== "idle") return b.length > a.length && b.startsWith(a);
  return later.truncated ? continuesExcerpt(a, b) : continues(a, b, later.reason !== "idle");
}

/** As "notes.txt" and "*notes.txt" are. */
function namesAlike(a: string, b: string): boolean {
  const letters = (title: string): string => title.replace(/[^\p{L}\p{N}]/gu, "");
  return letters(a) === letters(b);
}

/** Makes a function that is given commits newest first, and returns the later one that each is a draft of, if any. */
export function draftFinder(): (commit: Entry) => Entry | undefined {
  const latest = new Map<string, Entry>();
  return (commit) => {
    const names = (["appId", "role", "label", "url"] as const).map((name) => commit.name(name));
    const field = [...names, commit.extras.file].join("\n");
    const later = latest.get(field);
    latest.delete(field);
    latest.set(field, commit);
    for (const [key, entry] of latest) {
      if (entry.ts - commit.ts <= REACH_MS) break;
      latest.delete(key);
    }
    return later && isDraftOf(commit, later) ? later : undefined;
  };
}
