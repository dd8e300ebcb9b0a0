import type { GapReason } from "../model.ts";
import { describe, type SeenEvent } from "../privacy/admit_event.ts";
import type { Scrubbed } from "../privacy/scrub/mod.ts";
import { CHECKPOINT_MS, type Erasures, type Journal, type NewEvent, StoreError, type Writer } from "../store/mod.ts";
import type { ErasedText, WindowPage } from "./erased_text.ts";

/** How much text may wait for a busy store before recording stops. */
const MAX_WAITING_CHARS = 4_000_000;
/** What a waiting entry costs besides its text. */
const ENTRY_CHARS = 200;
/** An erase up to "now" may get the store this long after it looked at the clock. */
const ERASE_LAG_MS = 2000;

/** One window on one page, as it was seen. The rules are matched against this, and it is never stored as it is. */
export interface SeenPage extends WindowPage {
  aliases: string[];
  title?: string;
  textless?: boolean;
}

/** An event that has been admitted. Its place gives its app and window. */
export type PendingEvent = SeenEvent<Scrubbed>;

/** A visit or a gap. It has an id once it is stored. */
interface Stretch {
  of: SeenPage | GapReason;
  start: number;
  end: number;
  id?: number;
  retitled?: boolean;
}

/** Turns "the user is now here" into visits and gaps, and holds them and their events until the store takes them. */
export class Ledger {
  /** Why the store has stopped taking what is recorded. */
  fault?: StoreError;
  #live?: Stretch;
  /** The visit of no length that takes events while a gap is live. */
  #aside?: Stretch;
  #unsaved = new Set<Stretch>();
  #events: { visit: Stretch; place: SeenPage; event: NewEvent }[] = [];
  /** When the store was last written to, and what it was told is live. */
  #saved: { at: number; live?: Stretch } = { at: -Infinity };
  #uncounted: [since: number, until: number][] = [];

  constructor(private readonly journal: Journal, private readonly erased: ErasedText) {}

  /** The stored id of the live visit. */
  get visitId(): number | undefined {
    return typeof this.#live?.of === "object" ? this.#live.id : undefined;
  }

  /** From `at` on, time goes to this place, to a gap with this reason, or nowhere. */
  turnTo(of: SeenPage | GapReason | undefined, at: number): void {
    if (of === this.#live?.of) return;
    if (this.#live) {
      at = Math.max(at, this.#live.start);
      this.#live.end = at;
      this.#unsaved.add(this.#live);
    }
    this.#aside = undefined;
    this.#live = of && { of, start: at, end: at };
    if (this.#live) this.#unsaved.add(this.#live);
  }

  /** The user turns out to have been away since `since`. */
  turnIdle(since: number, now: number): void {
    this.turnTo("idle", since);
    // Visits that began by themselves in the meantime lose their time to the gap too.
    if (this.#live!.id === undefined) this.#live!.start = since;
    this.#uncounted.push([since, now]);
  }

  add(place: SeenPage, pending: PendingEvent): void {
    const { ts } = pending;
    if (this.#live?.of !== place && this.#aside?.of !== place) {
      this.#aside = { of: place, start: ts, end: ts };
      this.#unsaved.add(this.#aside);
    }
    const visit = this.#live?.of === place ? this.#live : this.#aside!;
    this.#events.push({ visit, place: { ...place }, event: { ...pending, ...describe(place) } });
  }

  /** The live visit's place has a better title, or has turned out to have text or to have none. */
  amend(part: "title" | "textless"): void {
    if (!this.#live) return;
    this.#live.retitled ||= part === "title";
    this.#unsaved.add(this.#live);
  }

  /**
   * After an erase: forgets what is waiting that it may have been meant to take, and never again writes to a visit
   * that it has cut. Returns whether it took the present moment from the live visit.
   */
  noteErase({ since, until, byText, liveVisit }: Erasures, now: number): boolean {
    const live = this.#live;
    const cut = (visit: Stretch): boolean =>
      visit.id === undefined
        ? visit.start < until && (visit === live || visit.end >= since)
        : visit === this.#saved.live && visit.id !== liveVisit;
    const events = this.#events;
    const visits = [...this.#unsaved].filter(({ of }) => typeof of === "object");
    this.#events = events.filter(({ visit, event: { ts } }) => !cut(visit) && (ts < since || ts >= until));
    for (const { visit, place, event } of byText ? [] : events) {
      if (cut(visit) && event.ts < until) this.erased.addUnstored(place, event.text ?? event.window.title ?? "");
    }
    for (const visit of visits.filter(cut)) this.#unsaved.delete(visit);
    this.#aside = undefined;
    if (!live || (typeof live.of === "object" && !cut(live))) return false;
    const present = typeof live.of === "object" && until > this.#saved.at - ERASE_LAG_MS;
    const stored = typeof live.of === "object" && live.id !== undefined;
    this.#live = undefined;
    this.turnTo(present ? "erased" : live.of, stored ? Math.min(present ? until : now, now) : live.end);
    return present;
  }

  /**
   * Stores what is waiting. `judge` is called inside the transaction, and tells for each place why it may not be
   * recorded after all. Returns whether nothing is left waiting.
   */
  flush(now: number, judge: () => (place: SeenPage) => GapReason | undefined): boolean {
    const live = this.#live;
    const checkpoint = live && now - live.end >= CHECKPOINT_MS - 1000;
    if (!checkpoint && !this.#unsaved.size && !this.#events.length && !this.erased.unsaved) return true;
    if (live) {
      live.end = Math.max(live.start, now);
      this.#unsaved.add(live);
    }
    try {
      const ids = this.journal.write((writer) => this.#save(writer, judge()));
      for (const [stretch, id] of ids) stretch.id = id;
    } catch (error) {
      if (!(error instanceof StoreError)) throw error;
      const waiting = this.#events.reduce((sum, { event }) => sum + ENTRY_CHARS + (event.text?.length ?? 0), 0);
      if (error.fault !== "busy" || waiting > MAX_WAITING_CHARS) this.fault = error;
      return false;
    }
    if (live) live.retitled = false;
    this.#saved = { at: now, live };
    this.erased.noteSaved();
    this.#unsaved.clear();
    this.#events = [];
    this.#uncounted = [];
    this.fault = undefined;
    return true;
  }

  #describe(place: SeenPage): ReturnType<typeof describe> {
    const { app, window } = describe(place);
    return { app, window: this.erased.windowWithout(place, window) };
  }

  #save(writer: Writer, refusal: (place: SeenPage) => GapReason | undefined): Map<Stretch, number> {
    const ids = new Map<Stretch, number>();
    for (const stretch of this.#unsaved) {
      const { of, start, end, id, retitled } = stretch;
      const reason = typeof of === "string" ? of : refusal(of);
      if (typeof of === "string" && id !== undefined) writer.extendGap(id, end);
      else if (typeof of === "string") ids.set(stretch, writer.addGap({ start, end, reason: of }));
      else if (id !== undefined) {
        writer.updateVisit(id, {
          end,
          textless: of.textless,
          ...retitled && !reason && { window: this.#describe(of).window },
        });
      } else if (!reason) {
        ids.set(stretch, writer.addVisit({ start, end, ...this.#describe(of), textless: of.textless }));
      } else if (end > start && stretch !== this.#live) writer.addGap({ start, end, reason });
    }
    const idOf = (stretch?: Stretch): number | undefined => stretch && (stretch.id ?? ids.get(stretch));
    for (const { visit, place, event } of this.#events) {
      const id = idOf(visit);
      if (id === undefined || refusal(place)) continue;
      const kept = this.erased.eventWithout(place, event);
      if (kept) writer.addEvent(id, kept);
    }
    this.erased.save(writer);
    for (const [since, until] of this.#uncounted) writer.uncount(since, until);
    const id = idOf(this.#live);
    writer.setLive(id === undefined ? null : typeof this.#live?.of === "string" ? { gap: id } : { visit: id });
    return ids;
  }
}
