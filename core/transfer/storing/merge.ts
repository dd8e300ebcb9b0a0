/**
 * Fits imported entries, oldest first, among what the store holds. Every step looks at what is there before it writes,
 * so importing again, or after a kill, adds only what is missing.
 */

import { titleGist } from "../../base/titles.ts";
import { MINUTE_MS } from "../../base/time/mod.ts";
import type { GapReason, Span } from "../../model.ts";
import { type Reader, storableName, type StoreWriter, type VisitRow } from "../../store/mod.ts";
import type { AdmittedVisit, AdmittedWindow, ImportedMoment } from "../prepare.ts";
import type { Sorted } from "../spool.ts";
import { subtract } from "../../base/spans.ts";

/** Between events that come without visits, a longer silence is time away. Reading a page makes no events. */
const LONGEST_SILENCE_MS = 15 * MINUTE_MS;

/** What has been added to the store. */
export interface Added {
  events: number;
  visits: number;
  gaps: number;
  /** Windows of one computer that were in front while another's was, and are kept as visits of no length. */
  overlapped: number;
}

/** The user chose not to have this time recorded, and another recorder's guess does not overrule that. */
const isChosen = (reason: GapReason): boolean => reason === "paused" || reason === "excluded";

function isAt(row: VisitRow, { app, window }: AdmittedWindow): boolean {
  const title = window.title ?? "";
  const url = window.url ?? "";
  return row.key === storableName(app.id) && (row.url ?? "") === storableName(url) &&
    (row.title === title || titleGist(row.title ?? "") === titleGist(title));
}

/** The work of one transaction. */
export class Merge {
  #last?: { key: string; id: number };

  constructor(private readonly reader: Reader, private readonly writer: StoreWriter, private readonly added: Added) {}

  /** `before` is the entry just before, if that was an event without a visit. Returns the `before` of the next. */
  add({ entry, visit }: Sorted, before: ImportedMoment | undefined): ImportedMoment | undefined {
    if (entry.kind === "moment" && !visit) return this.#loose(entry, before);
    if (entry.kind === "moment") {
      if (entry.event && visit?.place) this.#event(this.#recorded(visit, visit.place), entry);
      return undefined;
    }
    const span = { since: entry.start, until: entry.end };
    if (entry.kind === "gap") this.#gap(span, entry.reason);
    else if (entry.estimated || !entry.place) this.#estimated(span, entry.place, true);
    else this.#recorded(entry, entry.place);
    if (entry.kind === "visit" && entry.contested && entry.place) this.#keepTitle(span, entry.place);
    return undefined;
  }

  /** A visit that daybook recorded goes in as it is. Returns its id. */
  #recorded({ start, end, textless }: AdmittedVisit, place: AdmittedWindow): number {
    const key = JSON.stringify([start, end, place]);
    if (this.#last?.key === key) return this.#last.id;
    // An earlier export may have caught the visit while it was shorter, or had another title.
    const rivals = this.reader.visits.in({ since: start, until: start + 1 }).filter((row) => row.since === start);
    const same = rivals.find((row) => isAt(row, place) && row.until === end) ??
      rivals.find((row) => isAt(row, place)) ??
      rivals.find((row) => row.key === place.app.id && row.until > start && end > start);
    const known = same?.until ?? start;
    if (end > known && this.#isCovered({ since: known, until: end })) this.writer.clearGaps(known, end);
    if (same && end > known) this.writer.updateVisit(same.id, { end });
    this.#last = { key, id: same?.id ?? this.#visit({ since: start, until: end }, place, textless) };
    return this.#last.id;
  }

  /** An event without a visit: the time since the one before it went to that one's window. */
  #loose(moment: ImportedMoment, before: ImportedMoment | undefined): ImportedMoment {
    const { start, place, event } = moment;
    const near = before && start - before.start <= LONGEST_SILENCE_MS;
    if (near) this.#estimated({ since: before.start, until: start }, before.place, false);
    if (place && event) {
      const instant = { since: start, until: start };
      this.#event(this.#reaching(start, place)?.id ?? this.#visit(instant, place), moment);
    }
    // A field that lost the focus reports from a window that may have been left already.
    return near && moment.blur ? { ...before, start } : moment;
  }

  /** Gives `place` the parts of `span` that no visit has. Search finds only events, so `announce` adds one. */
  #estimated(span: Span, place: AdmittedWindow | undefined, announce: boolean): void {
    if (!place) return this.#gap(span, "excluded");
    for (const part of this.#claim(span, isChosen)) {
      const going = this.#reaching(part.since, place);
      if (going?.until === part.since) this.writer.updateVisit(going.id, { end: part.until });
      else {
        const id = this.#visit(part, place);
        if (announce) this.#event(id, { start: part.since, place, event: { kind: "window.changed" } });
      }
    }
  }

  /** If other visits have all of `span`, a visit of no length lets search find the window's title. */
  #keepTitle(span: Span, place: AdmittedWindow): void {
    const rivals = this.reader.visits.in({ since: span.since - 1, until: span.until });
    if (rivals.some((row) => isAt(row, place))) return;
    if (this.reader.gaps.in(span).some(({ reason }) => isChosen(reason))) return;
    const start = span.since;
    const id = this.#visit({ since: start, until: start }, place);
    this.#event(id, { start, place, event: { kind: "window.changed" } });
    this.added.overlapped++;
  }

  #gap(span: Span, reason: GapReason): void {
    for (const { since, until } of this.#claim(span, (stored) => stored !== "erased" || reason === "erased")) {
      const going = reason === "excluded" &&
        this.reader.gaps.in({ since: since - 1, until: since }).find((row) =>
          row.until === since && row.reason === reason
        );
      if (going) this.writer.extendGap(going.id, until);
      else {
        this.writer.addGap({ start: since, end: until, reason });
        this.added.gaps++;
      }
    }
  }

  /** The parts of `span` outside visits and the gaps that `stay`. Other gaps are taken out of those parts. */
  #claim(span: Span, stay: (reason: GapReason) => boolean): Span[] {
    if (!this.#isCovered(span)) return subtract(span, []);
    const gaps = this.reader.gaps.in(span);
    const parts = subtract(span, [...this.reader.visits.in(span), ...gaps.filter(({ reason }) => stay(reason))]);
    for (const { since, until } of gaps.length ? parts : []) this.writer.clearGaps(since, until);
    return parts;
  }

  #isCovered(span: Span): boolean {
    return this.reader.gaps.covered(span).some(({ since, until }) => since < span.until && until > span.since);
  }

  /** The latest visit to `place` that holds `at`, its ends included. */
  #reaching(at: number, place: AdmittedWindow): VisitRow | undefined {
    return this.reader.visits.in({ since: at - 1, until: at + 1 }).findLast((row) =>
      row.until >= at && isAt(row, place)
    );
  }

  #visit({ since, until }: Span, place: AdmittedWindow, textless?: boolean): number {
    this.added.visits++;
    return this.writer.addVisit({ start: since, end: until, ...place, textless });
  }

  #event(visit: number, { start, place, event }: Pick<ImportedMoment, "start" | "place" | "event">): void {
    this.added.events++;
    this.writer.addEvent(visit, { ...event!, ...place!, ts: start });
  }
}
