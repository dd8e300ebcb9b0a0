/** The built-in roll-up: the digests of a block, merged. The user may have edited them, or a model written them. */

import { counted, localTime } from "../../base/wording.ts";
import type { Digest } from "../document.ts";
import type { VisitedPlace } from "../places.ts";
import * as part from "../sections.ts";
import { citationsOf } from "./digest.ts";
import { CLEARED, NOTED, rankedNames, UNFINISHED } from "./findings.ts";
import { best, bullets, plain } from "./phrases.ts";
import { appsClause, appsList, placesList, timeSentence, titleOf } from "./time.ts";

const MOST_PLACES = 10;
const MOST_ITEMS = 10;
const TITLE_CHARS = 120;
/** Past this length an item is no more worth keeping for being longer. */
const FULL_ITEM_CHARS = 160;

interface SourceDigest {
  /** When it begins, in local time. */
  clock: string;
  title: string;
  sections: part.Sections;
}

interface Item {
  text: string;
  /** The place of its digest among the sources. */
  at: number;
}

function itemsUnder(sources: SourceDigest[], heading: string): Item[] {
  return sources.flatMap(({ sections }, at) =>
    [...(sections.get(heading) ?? "").matchAll(/^[-*] (?!and [\d,]+ more$)(.+)/gm)]
      .map(([, text]) => ({ text: text!, at }))
  );
}

/** The command or error that an item begins with, or else all of it but its citations. */
const subjectOf = (text: string): string => /^(`+).+?\1/.exec(text)?.[0] ?? text.replace(/ \[\d+\]/g, "");

/** The latest item on each subject, with the number of items on it. */
function latest(items: Item[]): (Item & { times: number })[] {
  return [...Map.groupBy(items, ({ text }) => subjectOf(text)).values()]
    .map((own) => ({ ...own.at(-1)!, times: own.length })).sort((a, b) => a.at - b.at);
}

/** An open item has been overtaken if its command was run again, or its document was written in again. */
function stillOpen(sources: SourceDigest[]): Item[] {
  return latest(itemsUnder(sources, part.OPEN)).filter(({ text, at }) => {
    if (text.includes(UNFINISHED)) return at === sources.length - 1;
    const subject = text.startsWith(NOTED) ? undefined : /^(`+).+?\1|\*\*.+?\*\*/.exec(text)?.[0];
    const later = sources.slice(at + 1)
      .flatMap(({ sections }) => [sections.get(part.COMMANDS), sections.get(part.WRITTEN)]);
    return !subject || !later.some((section) => section?.includes(subject));
  });
}

function courseOf(sources: SourceDigest[]): string {
  const turns = sources.filter(({ title }, at) => title && title !== sources[at - 1]?.title);
  return bullets(turns.map(({ clock, title }) => `**${clock}** ${plain(title, TITLE_CHARS)}`));
}

/** `places` has the time that the digests cover. There are none if that history has since been pruned. */
export function builtinRollUp(digests: Digest[], places: VisitedPlace[]): part.DigestDraft {
  const sources = digests.map(({ since, title, body }): SourceDigest => ({
    clock: /\d\d:\d\d/.exec(localTime(new Date(since).toISOString()))![0],
    title,
    sections: part.sectionsOf(body),
  }));
  function merged<T extends Item>(items: T[], worth: (item: T) => number): string {
    const chosen = best(items, MOST_ITEMS, worth).map(({ text, at }) => `**${sources[at]!.clock}** ${text}`);
    return bullets(chosen, Infinity, items.length);
  }
  const under = (heading: string): ReturnType<typeof latest> => latest(itemsUnder(sources, heading));
  const open = stillOpen(sources);
  const written = under(part.WRITTEN).filter(({ text }) => !text.startsWith(CLEARED));
  // What was run once is in its digest, and among the errors if it gave one.
  const usual = under(part.COMMANDS).filter(({ times }, _, { length }) => times > 1 || length <= MOST_ITEMS);
  const isNote = ({ text }: Item): boolean => !text.startsWith("`");
  const names = sources.flatMap(({ sections }) => [...(sections.get(part.NAMES) ?? "").matchAll(/`([^`\n]+)`/g)]);
  const opening = places.length ? timeSentence(places) : `This covers ${counted(sources.length, "digest")}.`;
  const left = open.length ? ` ${counted(open.length, "item was", "items were")} left open.` : "";
  const sections: part.Sections = new Map([
    [part.SUMMARY, opening + left],
    [part.TIME, appsList(places)],
    [part.PLACES, placesList(places, MOST_PLACES)],
    [part.COURSE, courseOf(sources)],
    [part.WRITTEN, merged(written, ({ text }) => Math.min(text.length, FULL_ITEM_CHARS))],
    [part.COMMANDS, merged(usual, ({ times }) => times)],
    [part.ERRORS, merged(under(part.ERRORS), ({ times }) => times)],
    [part.NAMES, rankedNames(names.map(([, name]) => name!))],
    [part.OPEN, merged(open, (item) => item.at + (isNote(item) ? sources.length : 0))],
  ]);
  const cited = sources.flatMap(({ sections }) => part.citedIn(sections.get(part.CITATIONS) ?? "").slice(0, 1));
  sections.set(part.CITATIONS, citationsOf(sections, cited));
  return {
    title: titleOf(places) || sources.at(-1)!.title,
    description: places.length
      ? `${appsClause(places)}.${left}`
      : `You have ${counted(sources.length, "digest")} here.`,
    sections,
  };
}
