/** From the events that match to the hits worth showing: repeats merged and drafts collapsed. */

import type { EventKind } from "../../model.ts";
import { type Block, byTime, type Entry, markLines, type Marks, type Pattern } from "../../store/mod.ts";
import { draftFinder } from "./drafts.ts";
import { excerpt } from "./excerpt.ts";
import type { Found } from "./hit.ts";
import { Nearby, REACH_MS } from "./nearby.ts";
import { commandKey, isDeed, lineKey, TWIN_MS, twinFinder } from "./twins.ts";
import { cut, type Position } from "../paging/mod.ts";
import { inPlaces, mayHoldApps, type ReadScope } from "../scope.ts";

/** How much of its text is shown for an event that matched only by a title, URL or label. */
const OPENING_CHARS = 200;
/** Stand for the names of a window among the lines that are followed, since no line has a line break. */
const NAMES_ON_SCREEN = "\nscreen";
const NAMES_AT_SWITCH = "\nswitch";

export interface Selection {
  kind?: EventKind;
  /** Only commands whose exit code is not 0. */
  failed?: boolean;
  /** The last event of the page before. */
  after?: Position;
  /** How many to find. */
  count: number;
}

/** Whether the event is of the kind that `selection` asks for. */
export function isSelected({ kind, failed }: Selection, entry: Entry): boolean {
  return (!kind || entry.kind === kind) && (!failed || entry.failed);
}

interface Seen {
  first: number;
  times: number;
  /** The event that was counted last. */
  counted: number;
  /** The hit that it belongs to, and the keys of the lines that no other hit has. */
  hit: { id: number; ts: number };
  keys: Set<string>;
}

function firstSighting({ id, ts }: Entry): Seen {
  return { first: ts, times: 1, counted: id, hit: { id, ts }, keys: new Set() };
}

/** Gives `seen` those of the `keys` of `entry` that no later hit stands for. It stands for them from now on. */
function claim(nearby: Nearby<Seen>, entry: Entry, keys: string[], seen: Seen): void {
  nearby.follow(entry, keys, (key, inVisit, onPage) => {
    const owner = inVisit ?? onPage ?? seen;
    if (owner === seen) seen.keys.add(key);
    if (owner.counted !== entry.id) {
      owner.first = entry.ts;
      owner.counted = entry.id;
      owner.times++;
    }
    return owner;
  });
}

/** A command stands for the rows that show it, earlier or later. Returns the ids of the hits that had nothing else. */
function takeOver(nearby: Nearby<Seen>, command: Entry, numbers: number[]): number[] {
  const own = firstSighting(command);
  const emptied: number[] = [];
  const keys = numbers.map((number) => commandKey(command.block.line(number)));
  nearby.follow(command, keys, (key, inVisit, onPage) => {
    const owner = inVisit ?? onPage;
    const taken = owner && owner.hit.ts - command.ts <= REACH_MS && owner.keys.delete(key);
    if (taken && !owner.keys.size) emptied.push(owner.hit.id);
    return own;
  });
  return emptied;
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

/** The lines of a block that match, with the keys that have been worked out for them, by their numbers. */
interface MatchingLines {
  marks: Marks;
  keys: Map<number, string>;
}

/** One snapshot after another shows the same line, so its key is worked out once in each block. */
function keyOf({ block }: Entry, number: number, { keys }: MatchingLines): string {
  let key = keys.get(number);
  if (key === undefined) {
    key = lineKey(block.line(number));
    keys.set(number, key);
  }
  return key;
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
 * of it in the same place. Whether an event is a hit depends only on the hour around it, so a page can start anywhere.
 */
export function search(scope: ReadScope, pattern: Pattern, selection: Selection): Found[] {
  const { after, count } = selection;
  const { reader, span, damaged } = scope;
  const linesOf = new WeakMap<Entry, MatchingLines>();
  const nearby = new Nearby<Seen>();
  const laterDraft = draftFinder();
  const spareTwin = twinFinder();
  /** More than `count` are held, since an earlier event may yet take the place of one. */
  const found: Found[] = [];
  const drop = (id: number | undefined): void => {
    const at = id === undefined ? -1 : found.findLastIndex(({ entry }) => entry.id === id);
    if (at >= 0) found.splice(at, 1);
  };
  let floor = -Infinity;
  const done = (ts: number): boolean => {
    if (found.length < count || ts >= floor && floor > -Infinity) return false;
    floor = found.slice(0, count)
      .reduce((least, { seen, entry }) => Math.min(least, seen ? seen.first - REACH_MS : entry.ts - TWIN_MS), Infinity);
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
    const lines = { marks, keys: new Map() };
    for (const entry of matching) linesOf.set(entry, lines);
    return matching;
  };
  const entries = reader.scan({ span: searched, newestFirst: true, rows, damaged, done, select });
  for (const entry of entries) {
    if (done(entry.ts)) break;
    if (!isSelected(selection, entry) || !inPlaces(scope, entry)) continue;
    const lines = linesOf.get(entry)!;
    const { numbers, named } = matchIn(entry, pattern, lines.marks);
    if (!numbers.length && !named) continue;
    let seen: Seen | undefined;
    if (isDeed(entry)) {
      if (entry.kind === "text.committed" && laterDraft(entry)) continue;
      const spare = spareTwin(entry);
      if (spare === entry) continue;
      drop(spare?.id);
      if (entry.kind === "command.ran") takeOver(nearby, entry, numbers).forEach(drop);
    } else {
      seen = firstSighting(entry);
      const keys = numbers.map((number) => keyOf(entry, number, lines));
      if (named) keys.push(entry.kind === "content.snapshot" ? NAMES_ON_SCREEN : NAMES_AT_SWITCH);
      claim(nearby, entry, keys, seen);
      if (!seen.keys.size) continue;
    }
    const isNeeded = found.length < count || found[count - 1]!.entry.ts - entry.ts <= REACH_MS;
    if (isNeeded && (!after || byTime(entry, after) < 0)) {
      const kept = entry.detached();
      const matching = new Set(numbers.filter((number) => !seen || seen.keys.has(keyOf(entry, number, lines))));
      found.push({ entry: kept, seen, text: textOf(kept, pattern, matching) });
    }
  }
  return found.slice(0, count);
}
