/** From the events that match to the hits worth showing: repeats merged and drafts collapsed. */

import type { EventKind } from "../../model.ts";
import { type Block, byTime, type Entry, markLines, type Marks, type Pattern } from "../../store/mod.ts";
import { draftFinder } from "./drafts.ts";
import { excerpt } from "./excerpt.ts";
import type { Found } from "./hit.ts";
import { Nearby, REACH_MS } from "./nearby.ts";
import { cut, type Position } from "../paging/mod.ts";
import { inPlaces, mayHoldApps, type ReadScope } from "../scope.ts";

/** How much of its text is shown for an event that matched only by a title, URL or label. */
const OPENING_CHARS = 200;
/** Stand for the names of a window among the lines that are followed, since no line has a line break. */
const NAMES_ON_SCREEN = "\nscreen";
const NAMES_AT_SWITCH = "\nswitch";

export interface Selection {
  kind?: EventKind;
  /** The last event of the page before. */
  after?: Position;
  /** How many to find. */
  count: number;
}

interface Seen {
  first: number;
  times: number;
  /** The event that was counted last. */
  counted: number;
}

/** Those of the `lines` of `entry` that no later hit stands for. `seen` stands for them from now on. */
function unclaimed(nearby: Nearby<Seen>, entry: Entry, lines: string[], seen: Seen): string[] {
  const fresh: string[] = [];
  nearby.follow(entry, lines, (line, inVisit, onPage) => {
    const owner = inVisit ?? onPage ?? seen;
    if (owner === seen) fresh.push(line);
    if (owner.counted !== entry.id) {
      Object.assign(owner, { first: entry.ts, counted: entry.id, times: owner.times + 1 });
    }
    return owner;
  });
  return fresh;
}

/** The numbers of the lines of `entry` that match, and whether one of its names does. An erase by text asks this too. */
export function matchIn(entry: Entry, pattern: Pattern, marks: Marks): { numbers: number[]; named: boolean } {
  const numbers = entry.numbers(marks);
  if (pattern.confirm) return { numbers: numbers.length && pattern.confirm(entry.text!) ? numbers : [], named: false };
  const marked = (field: "title" | "url" | "label" | "appName"): boolean => marks.has(entry.numberOf(field));
  const named = marked("title") || marked("url") || marked("label") || entry.hasMarkedExtra(marks) ||
    entry.kind === "app.activated" && marked("appName");
  return { numbers, named };
}

/** `matching` has the numbers of the lines to show. */
function textOf(entry: Entry, pattern: Pattern, matching: Set<number>): Found["text"] {
  return (chars) => {
    const numbers = entry.numbers();
    if (!numbers.length) return undefined;
    const onScreen = entry.kind === "content.snapshot";
    if (!onScreen && entry.text!.length <= chars) return entry.text;
    const places = [...numbers.keys()].filter((at) => matching.has(numbers[at]!));
    const lineAt = (at: number): string | undefined => at in numbers ? entry.block.line(numbers[at]!) : undefined;
    if (places.length) return excerpt(lineAt, places, chars, pattern.offsetIn);
    return cut(entry.text!, onScreen ? Math.min(chars, OPENING_CHARS) : chars);
  };
}

/**
 * The newest hits for `pattern`. A hit is the last event to show a matching line, and stands for the earlier sightings
 * of it in the same place. Whether an event is a hit depends only on the hour after it, so a page can start anywhere.
 */
export function search(scope: ReadScope, pattern: Pattern, { kind, after, count }: Selection): Found[] {
  const { reader, span, damaged } = scope;
  const marksOf = new WeakMap<Entry, Marks>();
  const nearby = new Nearby<Seen>();
  const laterDraft = draftFinder();
  const found: Found[] = [];
  let floor = -Infinity;
  const done = (ts: number): boolean => {
    if (found.length < count || ts >= floor && floor > -Infinity) return false;
    floor = found.reduce((least, { seen }) => Math.min(least, seen?.first ?? least), Infinity) - REACH_MS;
    return ts < floor;
  };
  const searched = { since: span.since, until: Math.min(span.until, (after?.ts ?? Infinity) + REACH_MS + 1) };
  const rows = reader.blocks(searched);
  const pagesOf = reader.filteredPages(rows, pattern.need);
  const select = (block: Block): Entry[] => {
    const pages = pagesOf(block.row);
    if (!pages || !mayHoldApps(scope, block.row)) return [];
    const marks = markLines(block, pattern, pages);
    if (!marks) return [];
    const matching = block.entriesWith(marks);
    for (const entry of matching) marksOf.set(entry, marks);
    return matching;
  };
  const entries = reader.scan({ span: searched, newestFirst: true, rows, damaged, done, select });
  for (const entry of entries) {
    if (done(entry.ts)) break;
    if (kind && entry.kind !== kind || !inPlaces(scope, entry)) continue;
    const { numbers, named } = matchIn(entry, pattern, marksOf.get(entry)!);
    let lines = numbers.map((number) => entry.block.line(number));
    if (!lines.length && !named) continue;
    let seen: Seen | undefined;
    if (entry.kind === "text.committed") {
      if (laterDraft(entry)) continue;
    } else if (entry.kind !== "selection.changed") {
      seen = { first: entry.ts, times: 1, counted: entry.id };
      if (named) lines.push(entry.kind === "content.snapshot" ? NAMES_ON_SCREEN : NAMES_AT_SWITCH);
      lines = unclaimed(nearby, entry, lines, seen);
      if (!lines.length) continue;
    }
    if (found.length < count && (!after || byTime(entry, after) < 0)) {
      const kept = entry.detached();
      const fresh = new Set(lines);
      const matching = new Set(numbers.filter((number) => fresh.has(entry.block.line(number))));
      found.push({ entry: kept, seen, text: textOf(kept, pattern, matching) });
    }
  }
  return found;
}
