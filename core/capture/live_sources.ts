import type { Moment } from "../base/clock.ts";
import { LruCache } from "../base/lru_cache.ts";
import type { WindowKey } from "../ports/observer.ts";
import { admit } from "../privacy/admit.ts";
import { admitText, type Source, type SourceReport } from "../privacy/admit_event.ts";
import type { RuleSet } from "../privacy/rules/mod.ts";
import type { ActiveVisit } from "./accessibility/active_visit.ts";
import type { Follower } from "./accessibility/follower.ts";
import type { JudgedWindow } from "./accessibility/judged_window.ts";
import type { Intake } from "./intake.ts";

const REMEMBERED_WINDOWS = 256;

/** The window that was in front at a time, and could be recorded. Only `LiveSources` makes and reads one. */
export interface Pin {
  readonly window: WindowKey;
  readonly at: number;
  readonly intake: Intake;
}

/** With `startedIn`, the event belongs to that window, whichever is in front when it is handed over. */
export type LiveReport = SourceReport & { startedIn?: Pin };

/** A source that brings events for the visit that is going on. It is given to the recorder in its `sources`. */
export interface LiveSource extends Source {
  /** The monotonic time by which it wants to be asked again. */
  readonly due: number;
  /** Hears at every step whether recording is on, that is neither off, paused nor failed. */
  switchTo?(on: boolean, moment: Moment): void;
  /** Hears of each erase, and whether it took all that the front window shows. */
  noticeErase?(present: boolean): void;
  /**
   * Hands over what it has seen since it was last asked, which is at every step. Without `front` nothing may be
   * recorded, as during a pause or in an excluded window: the source must read nothing, and what it gives is dropped
   * unless it is pinned. `pin` tells where something was that happened since the last step.
   */
  take(front: JudgedWindow | undefined, moment: Moment, pin: () => Pin | undefined): LiveReport[];
}

/** Holds the live sources to the front window's verdict, to pauses and to erases. */
export class LiveSources {
  /** An event from before this time may be from a pause, an excluded window or an erased span. */
  #notBefore = -Infinity;
  #erasedUntil = -Infinity;
  /** The visit that could be recorded at the last step. */
  #previous?: ActiveVisit;
  /** When each window was last seen to be excluded, as by a title that a command gave it. */
  #excludedAt = new LruCache<number>(REMEMBERED_WINDOWS);

  constructor(private readonly sources: LiveSource[], private readonly follower: Follower) {}

  add(source: LiveSource): void {
    this.sources.push(source);
  }

  get due(): number {
    return Math.min(...this.sources.map(({ due }) => due));
  }

  noticeErase(until: number, now: number, present: boolean): void {
    for (const source of this.sources) source.noticeErase?.(present);
    this.#erasedUntil = Math.max(this.#erasedUntil, Math.min(until, now));
    this.#notBefore = Math.max(this.#notBefore, this.#erasedUntil);
  }

  /** `rules` are given while recording is on. */
  step(moment: Moment, rules: RuleSet | undefined): void {
    const visit = this.follower.openVisit;
    const previous = this.#previous;
    this.#previous = visit;
    if (!previous) this.#notBefore = moment.wallMs;
    const judged = this.follower.activeVisit?.judged;
    if (judged?.verdict.kind === "excluded") this.#excludedAt.set(judged.front.key, moment.wallMs);

    for (const source of this.sources) {
      let same: boolean | undefined;
      const isStillInFront = (): boolean => same ??= visit !== undefined && this.follower.lookAgain(visit) === "same";
      const pin = (): Pin | undefined =>
        previous?.intake && isStillInFront()
          ? { window: previous.judged.front.key, at: moment.wallMs, intake: previous.intake }
          : undefined;
      source.switchTo?.(rules !== undefined, moment);
      for (const { startedIn, ...report } of source.take(visit?.judged, moment, pin)) {
        if (startedIn && rules) this.#recordPinned(source, report, startedIn, rules);
        else if (report.ts >= this.#notBefore && isStillInFront()) visit!.intake?.record(source, report);
      }
    }
  }

  #recordPinned(source: Source, report: SourceReport, { window, at, intake }: Pin, rules: RuleSet): void {
    const { page } = intake;
    // An editor may show a file beside the one that its title names.
    const titles = report.file ? [page.title, report.file] : [page.title];
    if (titles.some((title) => admit({ ...page, title }, rules).kind !== "open")) return;
    if ((this.#excludedAt.get(window) ?? -Infinity) >= at) return;
    if (at < this.#erasedUntil) return intake.erased.addUnstored(page, admitText(report.text ?? "").text);
    const present = this.follower.openVisit;
    const isHere = present?.judged.front.key === window && present.intake?.page.url === page.url;
    if (isHere && this.follower.lookAgain(present) === "forbidden") return;
    (isHere ? present.intake : intake)?.record(source, report);
  }
}
