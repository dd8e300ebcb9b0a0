/** Text that is erased may still be on screen. This keeps it from being recorded all over again, by its marks. */

import { type App, EXTRA_NAMES, type WindowInfo } from "../model.ts";
import type { WindowKey } from "../ports/observer.ts";
import { ANY_SITE, inSite, type KnownMarks, lineWithout, marksOf } from "../privacy/erased_marks.ts";
import { phraseMark, phrasesIn, siteOf, urlMark } from "../privacy/erased_marks.ts";
import { LruCache } from "../base/lru_cache.ts";
import { scrubName } from "../privacy/admit_event.ts";
import { scrub, type Scrubbed } from "../privacy/scrub/mod.ts";
import type { ErasedMarks, Journal, NewEvent, Writer } from "../store/mod.ts";

/** Hashing a line costs more than reading it, and most lines are the same from one snapshot to the next. */
const REMEMBERED_LINES = 4000;
/** What was on screen at an erase and not yet stored has come through here within this time. */
const UNSTORED_MS = 10_000;

/** One page of one window. */
export interface WindowPage {
  window: WindowKey;
  app: App;
  url?: string;
}

type Where = Pick<WindowPage, "app" | "url">;

/** The site of `page`, by the names that it is stored under. */
function storedSite({ app, url }: Where): string {
  return siteOf(scrub(app.id), url);
}

/** `url` as a person would have typed its parts. */
function spelledOut(url: string): string {
  return new URLSearchParams(`url=${url.replaceAll("&", "%26")}`).get("url")!;
}

/** Takes what was erased in the last day out of what is about to be recorded. */
export class ErasedText {
  #stored?: ErasedMarks;
  /** The marks that the recorder has made itself, until they have been stored. */
  #unsaved = new Set<string>();
  #lines = new LruCache<{ left?: string }>(REMEMBERED_LINES);
  #suspect?: { site: string; until: number };
  #now = 0;

  constructor(private readonly journal: Journal) {}

  /** Catches up with the marks that have been stored or have expired. Throws a StoreError if it cannot. */
  refresh(now: number): void {
    this.#now = now;
    const stored = this.journal.erasedMarks(now, this.#stored);
    if (stored !== this.#stored) this.#lines = new LruCache(REMEMBERED_LINES);
    this.#stored = stored;
  }

  /** Counts `text` as erased from `page`. It was erased before it was stored, so the erase could not mark it. */
  addUnstored(page: Where, text: string): void {
    this.#add(storedSite(page), text.split("\n").flatMap((line) => marksOf(line, false)));
  }

  /** A phrase was erased while `page` showed text that was not stored yet. If it turns up there now, it stays out. */
  suspect(page: Where): void {
    this.#suspect = { site: storedSite(page), until: this.#now + UNSTORED_MS };
  }

  get unsaved(): boolean {
    return this.#unsaved.size > 0;
  }

  /** Writes the recorder's own marks. `noteSaved` must follow once they are committed. */
  save(writer: Writer): void {
    if (this.unsaved) writer.addErasedMarks({ marks: this.#unsaved }, this.#now);
  }

  noteSaved(): void {
    this.#unsaved.clear();
  }

  /** Whether anything may be kept out of this page. */
  #concerns(page: Where): boolean {
    return this.#suspects(page) || this.#marksOf(page) !== undefined;
  }

  /** `without` for this page, or undefined if nothing is kept out of it. */
  filterFor(page: Where): ((text: string) => string) | undefined {
    return this.#concerns(page) ? (text) => this.without(page, text) : undefined;
  }

  /** `text`, which has been scrubbed, without what was erased. */
  without(page: Where, text: string): string {
    const site = storedSite(page);
    if (this.#suspects(page)) this.#add(site, phrasesIn(text, this.#marksIn([ANY_SITE])).map(phraseMark));
    const known = this.#marksOf(page);
    if (!known) return text;
    const rest = text.split("\n").flatMap((line) => {
      const key = inSite(site, line);
      const verdict = this.#lines.get(key) ?? { left: lineWithout(line, known) };
      this.#lines.set(key, verdict);
      return verdict.left ?? [];
    }).join("\n");
    return rest === text ? text : rest.replace(/\n{3,}/g, "\n\n").trim();
  }

  /** The title and URL of `page` without what was erased. An erased URL keeps its site, for later erases to go by. */
  windowWithout(page: Where, window: WindowInfo<Scrubbed>): WindowInfo<Scrubbed> {
    if (!this.#concerns(page)) return window;
    const title = this.without(page, window.title ?? "");
    const url = window.url && this.#urlWithout(page, window.url);
    return { ...title && { title: scrubName(title) }, ...url && { url: scrubName(url) } };
  }

  /** `event` without what has been erased by the time it is stored, or undefined if that leaves none of its text. */
  eventWithout(page: Where, event: NewEvent): NewEvent | undefined {
    if (!this.#concerns(page)) return event;
    const kept = { ...event, window: this.windowWithout(page, event.window) };
    if (event.element?.label && this.#holdsPhrase(page, event.element.label)) {
      kept.element = { role: event.element.role };
    }
    for (const field of EXTRA_NAMES) {
      if (event[field] && this.#holdsPhrase(page, event[field])) delete kept[field];
    }
    if (!event.text) return kept;
    const text = this.without(page, event.text);
    if (text === event.text) return kept;
    return text ? { ...kept, text: scrub(text) } : undefined;
  }

  #urlWithout(page: Where, url: string): string | undefined {
    const spelled = spelledOut(url);
    const erased = this.without(page, spelled) !== spelled || this.#holdsPhrase(page, url) ||
      this.#marksOf(page)?.has(urlMark(url));
    if (!erased) return url;
    const parsed = URL.parse(url);
    const home = parsed?.host && `${parsed.protocol}//${parsed.host}/`;
    return home && !this.#holdsPhrase(page, home) ? home : undefined;
  }

  #holdsPhrase(page: Where, text: string): boolean {
    const known = this.#marksOf(page);
    return known !== undefined && phrasesIn(text, known).length > 0;
  }

  #suspects(page: Where): boolean {
    return this.#suspect !== undefined && this.#now < this.#suspect.until && this.#suspect.site === storedSite(page);
  }

  #has(mark: string): boolean {
    return this.#unsaved.has(mark) || Boolean(this.#stored?.has(mark));
  }

  #add(site: string, marks: string[]): void {
    if (!marks.length) return;
    for (const mark of ["", ...marks]) this.#unsaved.add(inSite(site, mark));
    this.#lines = new LruCache(REMEMBERED_LINES);
  }

  #marksIn(sites: string[]): KnownMarks {
    return {
      has: (mark) => sites.some((site) => this.#has(inSite(site, mark))),
      phraseLengths: this.#stored?.phraseLengths ?? [],
    };
  }

  /** The marks of the page's site. What was stored of an app without a URL may have come from any of its sites. */
  #marksOf(page: Where): KnownMarks | undefined {
    if (!this.unsaved && this.#stored?.version === undefined) return undefined;
    const sites = [...new Set([storedSite(page), storedSite({ app: page.app })])].filter((site) =>
      this.#has(inSite(site))
    );
    return sites.length ? this.#marksIn(sites) : undefined;
  }
}
