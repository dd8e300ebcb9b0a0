import type { Moment } from "../base/clock.ts";
import type { Source, SourceReport } from "../privacy/admit_event.ts";
import type { Follower } from "./accessibility/follower.ts";
import type { JudgedWindow } from "./accessibility/judged_window.ts";

/** A source that brings events for the visit that is going on. It is given to the recorder in its `sources`. */
export interface LiveSource extends Source {
  /** The monotonic time by which it wants to be asked again. */
  readonly due: number;
  /**
   * Hands over what it has seen since it was last asked, which is at every step. Without `front` nothing may be
   * recorded, as during a pause or in an excluded window: the source must read nothing, and what it gives is dropped.
   */
  take(front: JudgedWindow | undefined, moment: Moment): SourceReport[];
}

/** Holds the live sources to the front window's verdict, to pauses and to erases. */
export class LiveSources {
  /** An event from before this time may be from a pause, an excluded window or an erased span. */
  #notBefore = -Infinity;
  #wasOpen = false;

  constructor(private readonly sources: LiveSource[], private readonly follower: Follower) {}

  get due(): number {
    return Math.min(...this.sources.map(({ due }) => due));
  }

  noticeErase(until: number, now: number): void {
    this.#notBefore = Math.max(this.#notBefore, Math.min(until, now));
  }

  step(moment: Moment): void {
    const visit = this.follower.openVisit;
    if (!this.#wasOpen) this.#notBefore = moment.wallMs;
    this.#wasOpen = visit !== undefined;
    for (const source of this.sources) {
      const reports = source.take(visit?.judged, moment).filter(({ ts }) => ts >= this.#notBefore);
      if (!visit || !reports.length || this.follower.lookAgain(visit) !== "same") continue;
      for (const report of reports) visit.intake?.record(source, report);
    }
  }
}
