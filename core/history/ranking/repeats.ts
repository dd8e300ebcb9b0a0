/** One page seen many times, or one message as a draft, as sent and as shown, is one hit. */

import { titleGist } from "../../base/titles.ts";
import { asPhrase } from "../../base/words.ts";
import type { Entry } from "../../store/mod.ts";
import { REACH_MS } from "../search/nearby.ts";
import { isDeed, lineKey, TWIN_MS } from "../search/twins.ts";
import type { Judged } from "./judge.ts";

/** What a window puts around a message, such as a name and a time, is no longer than this. */
const FRAME_CHARS = 60;
/** A shorter text may stand in another line by chance. */
const TELLING_CHARS = 20;

/** A hit, which stands for the lesser matches that only repeat it. */
export interface Ranked extends Judged {
  seen: { first: number; times: number };
}

interface Kept {
  hit: Ranked;
  page: string;
  /** The matching lines of the hit, as `lineKey` gives them. */
  lines: Set<string>;
}

/** The same for one page or document, whatever its fragment, its unread count or its mark of unsaved work. */
function pageOf(entry: Entry): string {
  const url = entry.name("url")?.replace(/#(?![!/]).*/, "");
  return `${url ?? entry.name("appId")}\n${titleGist(entry.name("title") ?? "")}`;
}

const phrases = new WeakMap<object, string>();

/** Each match is compared with many hits, so the text of an event or a line is folded once. */
function phraseOf(holder: { text?: string }): string {
  if (!phrases.has(holder)) phrases.set(holder, asPhrase(holder.text ?? "").trimEnd());
  return phrases.get(holder)!;
}

/** Whether `b` shows the text that `a` typed, selected or ran: after a name or a prompt, wrapped, or as a later draft. */
function isEchoOf(a: Judged, b: Judged): boolean {
  if (!isDeed(a.entry) || !a.lines.length || !b.lines.length) return false;
  const own = phraseOf(a.entry);
  const isSoon = Math.abs(a.entry.ts - b.entry.ts) <= REACH_MS;
  if (isDeed(b.entry)) {
    return phraseOf(b.entry) === own || isSoon && a.entry.reason === "idle" && phraseOf(b.entry).startsWith(own);
  }
  return b.keyLines.map(phraseOf).every((shown) => {
    if (own.includes(shown)) return true;
    if (shown.length > own.length + FRAME_CHARS) return false;
    return own.length >= TELLING_CHARS ? shown.includes(own) : isSoon && shown.endsWith(own);
  });
}

function repeats(later: Judged, page: string, { hit, ...kept }: Kept): boolean {
  if (later.entry.id === hit.entry.id) return true;
  // The run that failed is often the one that is looked for.
  const areRuns = later.entry.kind === "command.ran" && hit.entry.kind === "command.ran";
  if (areRuns && later.entry.failed !== hit.entry.failed) return false;
  const samePlace = page === kept.page || later.entry.visit === hit.entry.visit;
  if (samePlace) {
    if (later.keyLines.every(({ text }) => kept.lines.has(lineKey(text)))) return true;
    // Further down a web page, the same words are no news if they are fewer, or are what the page is about.
    const isWebPage = later.entry.name("url") && !isDeed(later.entry) && !isDeed(hit.entry);
    const addsNothing = later.judge === hit.judge && later.terms.isSubsetOf(hit.terms) &&
      (later.terms.size < hit.terms.size || later.terms.isSubsetOf(hit.titleTerms));
    if (isWebPage && addsNothing) return true;
  }
  // The first message of a conversation often changes the page. The pages that a typed search leads to are not its echo.
  const isNear = samePlace || Math.abs(later.entry.ts - hit.entry.ts) <= TWIN_MS;
  return isNear && later.entry.name("appId") === hit.entry.name("appId") &&
    (isEchoOf(hit, later) || isEchoOf(later, hit));
}

/** Is given matches in order of rank, and keeps those that repeat none before them. */
export class Hits {
  readonly list: Ranked[] = [];
  readonly #kept: Kept[] = [];
  readonly #counted = new Set<number>();

  offer(match: Judged): void {
    const { entry } = match;
    const page = pageOf(entry);
    const earlier = this.#kept.find((kept) => repeats(match, page, kept));
    if (!earlier) {
      const hit = { ...match, seen: { first: entry.ts, times: 1 } };
      this.list.push(hit);
      this.#kept.push({ hit, page, lines: new Set(match.lines.map(({ text }) => lineKey(text))) });
    } else if (!this.#counted.has(entry.id) && entry.kind === earlier.hit.entry.kind && !isDeed(entry)) {
      const { seen } = earlier.hit;
      seen.times++;
      seen.first = Math.min(seen.first, entry.ts);
    }
    this.#counted.add(entry.id);
  }
}
