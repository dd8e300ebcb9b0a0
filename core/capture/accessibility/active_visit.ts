import type { Moment } from "../../base/clock.ts";
import type { Intake } from "../intake.ts";
import type { SeenPage } from "../ledger.ts";
import type { Screen } from "./screen.ts";
import type { JudgedWindow } from "./judged_window.ts";
import { titleGist } from "../../base/titles.ts";

/** A new title starts a visit when it has stood for this long. */
const TITLE_SETTLES_MS = 1200;
/** A title that keeps moving holds up recording for no longer than this. */
const TITLE_PATIENCE_MS = 2000;

/** When only the numbers in a title change so often in a row, each time within so long, they are a counter or a rate. */
const TICKING = { times: 3, withinMs: 20_000 };

/** How often in a row only the numbers in a window's title have changed, and when they last did. */
export interface Ticks {
  times: number;
  at: number;
}

const withoutNumbers = (gist: string): string => gist.split(" ").filter((word) => !/^\d+$/.test(word)).join(" ");

function titleOf({ verdict }: JudgedWindow): string {
  return verdict.kind === "open" ? verdict.title : "";
}

/** One window on one page, for as long as it is in front under one title. An excluded one has no place. */
export class ActiveVisit {
  /** When it was erased, if nothing new has happened here since. */
  erasedAt?: number;
  /** The gist of the last title that an event announced. */
  announced?: string;
  #gist: string;
  /** Since when the title has differed from the visit's, and since when it has been what it is. */
  #retitled?: { first: Moment; last: Moment };

  constructor(
    public judged: JudgedWindow,
    readonly began: Moment,
    readonly intake?: Intake,
    readonly screen?: Screen,
    readonly ticks: Ticks = { times: 0, at: -Infinity },
  ) {
    this.#gist = titleGist(titleOf(judged));
  }

  get place(): SeenPage | undefined {
    return this.intake?.page;
  }

  /** When a title that has changed will have settled. */
  get settlesAt(): number {
    return (this.#retitled?.last.monotonicMs ?? Infinity) + TITLE_SETTLES_MS;
  }

  /** Until when nothing should be recorded, since it may belong to the next visit. */
  get heldUntil(): number {
    return this.#retitled ? Math.min(this.settlesAt, this.#retitled.first.monotonicMs + TITLE_PATIENCE_MS) : -Infinity;
  }

  /** The same page has been seen again. */
  see(judged: JudgedWindow, moment: Moment): void {
    const before = titleGist(titleOf(this.judged));
    const gist = titleGist(titleOf(judged));
    this.judged = judged;
    if (gist !== before && this.#isTick(before, gist, moment.monotonicMs)) {
      if (withoutNumbers(this.announced ?? "") === withoutNumbers(gist)) this.announced = gist;
      if (withoutNumbers(this.#gist) === withoutNumbers(gist)) this.#gist = gist;
    }
    if (gist === this.#gist) this.#retitled = undefined;
    else if (gist !== before) this.#retitled = { first: this.#retitled?.first ?? moment, last: moment };
  }

  /** When the title changed, if it has settled by `at`. From then on it counts as this visit's own. */
  takeSettledTitle(at: number): Moment | undefined {
    if (at < this.settlesAt) return undefined;
    const changed = this.#retitled!.last;
    this.#retitled = undefined;
    this.#gist = titleGist(titleOf(this.judged));
    return changed;
  }

  /** Gives the place the latest title, and returns its gist. */
  adoptTitle(): string {
    const title = titleOf(this.judged);
    if (this.place && title) this.place.title = title;
    return titleGist(title);
  }

  /** Counts a change of title, and says whether it is one more of a number that keeps changing. */
  #isTick(before: string, gist: string, at: number): boolean {
    const { ticks } = this;
    if (at - ticks.at > TICKING.withinMs) ticks.times = 0;
    ticks.times = withoutNumbers(before) === withoutNumbers(gist) ? ticks.times + 1 : 0;
    ticks.at = at;
    return ticks.times >= TICKING.times;
  }
}
