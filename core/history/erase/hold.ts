/** What an erase takes may still be on screen. This leaves the marks by which the recorder keeps it out for a day. */

import type { Span, WindowInfo } from "../../model.ts";
import { ANY_SITE, inSite, marksOf, phraseMark, siteOf, urlMark } from "../../privacy/erased_marks.ts";
import {
  aroundDamage,
  type BlockRow,
  type Entry,
  holds,
  needleOf,
  type Reader,
  type StoreWriter,
  visitOf,
} from "../../store/mod.ts";
import { HOUR_MS } from "../../base/time/mod.ts";
import type { Plan } from "./plan.ts";

/** The kinds whose text a window may show again inside a longer line, as after a prompt. */
const WRITTEN = ["text.committed", "command.ran"];

/** Of a large erase only the newest text is marked, which is what windows may still show. */
const MOST_CHARS = 400_000;
const MOST_BLOCKS = 16;

/** What an erase is about to take. */
type Taking = Pick<Plan, "spans" | "visits" | "apply"> & { matching?: string };

/** The distinct lines, titles and URLs of some events, by site. */
class Texts {
  readonly sites = new Map<string, Map<string, "seen" | "typed" | "url">>();
  chars = 0;

  constructor(private readonly wanted: (line: string) => boolean = () => true) {}

  add(appId: string, { title, url }: WindowInfo, lines: string[] = [], typed = false): void {
    const site = siteOf(appId, url);
    const known = this.sites.get(site) ?? new Map();
    this.sites.set(site, known);
    const note = (line: string, kind: string): void => {
      if (known.has(line) ? kind === "seen" : !this.wanted(line)) return;
      if (!known.has(line)) this.chars += line.length;
      known.set(line, kind);
    };
    if (title) note(title, "seen");
    if (url) note(url, "url");
    for (const line of lines) note(line, typed ? "typed" : "seen");
  }

  /** Adds the newest of the events in `rows` and `span` that are `chosen`. */
  addEvents(reader: Reader, rows: BlockRow[], span: Span, chosen: (entry: Entry) => boolean): void {
    const newest = rows.toSorted((a, b) => b.until - a.until).slice(0, MOST_BLOCKS);
    aroundDamage((damaged) => {
      for (const entry of reader.scan({ span, rows: newest, newestFirst: true, damaged })) {
        if (this.chars > MOST_CHARS) return;
        if (chosen(entry)) this.add(entry.app.id, entry.window, entry.lines(), WRITTEN.includes(entry.kind));
      }
    });
  }

  marksIn(site: string): Set<string> {
    const lines = [...this.sites.get(site) ?? []];
    return new Set(lines.flatMap(([line, kind]) => kind === "url" ? urlMark(line) : marksOf(line, kind === "typed")));
  }
}

/** What history still has in `sites` around `span`. It is no secret, and includes such things as menus and prompts. */
function survivors(reader: Reader, span: Span, sites: Texts["sites"]): Texts {
  const near = { since: span.since - HOUR_MS, until: span.until + HOUR_MS };
  const texts = new Texts();
  texts.addEvents(reader, reader.blocks(near), near, (entry) => sites.has(siteOf(entry.app.id, entry.window.url)));
  for (const row of reader.visits.in(span)) texts.add(row.key, visitOf(row).window);
  return texts;
}

/** Carries out an erase, and marks the text that it took. */
export function holdErased(writer: StoreWriter, reader: Reader, taking: Taking, now: number): void {
  const { spans, visits, matching, apply } = taking;
  const span = { since: spans[0]?.since ?? now, until: spans.at(-1)?.until ?? now };
  const touched = new Set(visits);
  // Of a text with several lines, the longest stands for the whole, as it does in a search.
  const phrase = matching && needleOf(matching).split("\n").reduce((a, b) => b.length > a.length ? b : a);
  const taken = new Texts(phrase ? (line) => holds(line, phrase) : undefined);
  taken.addEvents(reader, reader.blocks({ visits }), span, (entry) => touched.has(entry.visit));
  for (const row of phrase ? reader.visits.in(span) : []) {
    if (touched.has(row.id)) taken.add(row.key, visitOf(row).window);
  }
  apply(writer);

  const left = survivors(reader, span, taken.sites);
  const marks = new Set(phrase ? [inSite(ANY_SITE, phraseMark(phrase))] : []);
  for (const site of taken.sites.keys()) {
    const gone = taken.marksIn(site).difference(left.marksIn(site));
    if (phrase) gone.add(phraseMark(phrase));
    if (gone.size) marks.add(inSite(site));
    for (const mark of gone) marks.add(inSite(site, mark));
  }
  if (marks.size) writer.addErasedMarks({ marks, phraseLength: phrase?.length }, now);
}
