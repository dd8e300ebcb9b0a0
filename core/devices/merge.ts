/** Making one answer out of those of several devices. */

import { UserError } from "../base/errors.ts";
import type { Answer, DeviceNote, Paging } from "../history/answers.ts";
import { type Candidate, cut, withShortNames } from "../history/paging/mod.ts";
import { gapsAllowed } from "../history/reports/frame.ts";
import type { App, WindowInfo } from "../model.ts";
import { qualifiedId } from "./ids.ts";

/** Of further devices that fail only the cause is given, which leaves an answer room for what the others found. */
const DETAILED_NOTES = 5;

/** A hit or a visit. */
export interface Item {
  id: number;
  app: App;
  window: WindowInfo;
  visit?: number;
  ts?: string;
  start?: string;
  score?: number;
  text?: string;
  screenshot?: true;
}

/** An id that names its device. It is text, but views only print ids and hand them back, so it keeps an id's type. */
export const idOn = (device: string, id: number): number => qualifiedId(device, id) as unknown as number;

/** `item` with its device, in its ids too. Screenshots are not fetched from other computers, so their mark goes. */
export function onDevice<T extends Item>(device: string, item: T): T {
  const visit = item.visit !== undefined && { visit: idOn(device, item.visit) };
  return { device, ...item, id: idOn(device, item.id), ...visit, screenshot: undefined };
}

/** Where each device goes on. Null marks one that was left out; one that has nothing more is absent. */
export type Places = Map<string, string | null>;

function writePlaces(places: Places): string {
  return [...places].map(([device, cursor]) => `${device}:${cursor ?? ""}`).join();
}

export function readPlaces(text: string, devices: string[]): Places {
  return new Map(
    text.split(",").map((part) => {
      const [, device = "", cursor] = /^([^:]+):(c[a-z\d.-]+)?$/.exec(part) ?? [];
      if (devices.includes(device)) return [device, cursor ?? null];
      throw new UserError("cursor: it is not one that an earlier answer of these devices gave.");
    }),
  );
}

/** One device's page. `cursors` has one for going on before its first item, and then one for after each. */
export interface DevicePage extends Pick<Paging, "next"> {
  device: string;
  items: Item[];
  cursors: string[];
}

const timeOf = ({ ts, start }: Item): number => Date.parse(ts ?? start!);
export const newestFirst = (a: Item, b: Item): number => timeOf(b) - timeOf(a);
export const bestFirst = (a: Item, b: Item): number => b.score! - a.score! || newestFirst(a, b);

function shortened(item: Item, chars: number): Item {
  if (!item.text || item.text.length <= chars) return withShortNames(item, chars);
  return { ...withShortNames(item, chars), text: cut(item.text, chars), excerpt: true } as Item;
}

/**
 * The items of all pages in one order, each with the cursor that goes on after it. They stop where a page that has a
 * next one runs out, since what follows on that device may come before the rest; `more` then says so.
 */
export function interleave(
  pages: DevicePage[],
  order: (a: Item, b: Item) => number,
  leftOut: string[],
): { candidates: Candidate<Item>[]; more: boolean } {
  const queues = pages.filter(({ items }) => items.length).map((page) => ({ ...page, taken: 0 }));
  const candidates: Candidate<Item>[] = [];
  for (;;) {
    const open = queues.filter(({ items, taken, next }) => taken < items.length || next);
    if (!open.length || open.some(({ items, taken }) => taken === items.length)) {
      return { candidates, more: open.length > 0 };
    }
    const first = open.reduce((a, b) => order(a.items[a.taken]!, b.items[b.taken]!) <= 0 ? a : b);
    const item = onDevice(first.device, first.items[first.taken++]!);
    const places: Places = new Map(leftOut.map((device) => [device, null]));
    for (const { device, items, cursors, taken, next } of open) {
      if (taken < items.length || next) places.set(device, cursors[taken] ?? null);
    }
    candidates.push({ cursor: () => writePlaces(places), item: (chars) => shortened(item, chars) });
  }
}

/** What the answers say about their range, as one. It is empty only if each of them is. */
export function mergeFrames(
  { answers, unanswered }: { answers: { device: string; answer: Answer }[]; unanswered: DeviceNote[] },
  maxChars?: number,
): Answer {
  const byTime = (a: string, b: string): number => Date.parse(a) - Date.parse(b);
  const since = answers.map(({ answer }) => answer.range.since).sort(byTime)[0]!;
  const until = answers.map(({ answer }) => answer.range.until).sort(byTime).at(-1)!;
  const all = answers.flatMap(({ device, answer }) => answer.gaps.map((gap) => ({ device, ...gap })));
  const gaps = all.sort((a, b) => byTime(a.start, b.start)).slice(-gapsAllowed(maxChars));
  const moreGaps = answers.reduce((sum, { answer }) => sum + (answer.moreGaps ?? 0), all.length - gaps.length);
  const empties = answers.flatMap(({ device, answer }) => answer.empty ? [{ device, ...answer.empty }] : []);
  const empty = empties.find(({ reason }) => reason !== "not_recorded") ?? empties[0];
  const damaged = answers.filter(({ answer }) => answer.warning).map(({ device }) => device);
  const notes = unanswered.map((note, at) => at < DETAILED_NOTES ? note : { ...note, detail: undefined });
  return {
    untrusted: true,
    range: { since, until },
    gaps,
    ...moreGaps > 0 && { moreGaps },
    ...empties.length === answers.length && { empty },
    ...damaged.length > 0 && { warning: `The history of ${damaged.join(", ")} is damaged, so events may be missing.` },
    ...notes.length > 0 && { unanswered: notes },
  };
}
