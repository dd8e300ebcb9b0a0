import type { Moment } from "../../base/clock.ts";
import { LruCache } from "../../base/lru_cache.ts";
import type { Observer, Signal } from "../../ports/observer.ts";
import type { Source, SourceReport } from "../../privacy/admit_event.ts";
import type { RuleSet } from "../../privacy/rules/mod.ts";
import type { Settings } from "../../settings/schema.ts";
import type { Intake } from "../intake.ts";
import type { ActiveVisit } from "./active_visit.ts";
import type { ContentRead } from "./content.ts";
import type { JudgedWindow, OpenVerdict } from "./judged_window.ts";
import { Screen } from "./screen.ts";
import { Focus } from "./typing/focus.ts";

/** A message that was sent is looked for this soon, before the user can leave. */
const MESSAGE_SHOWS_MS = 350;
const REMEMBERED_WINDOWS = 64;
/** A browser signals whatever a page does by itself, so while nobody touches it its safety poll is this much rarer. */
const UNTOUCHED_POLLS = 5;

/** What the front window has become since a visit's was judged. */
export type SecondLook = "same" | "other" | "forbidden";

/** The accessibility source: it reads what is typed and shown in the window of a visit. */
export class AccessibilityReader implements Source {
  readonly readsThroughGate = true;
  readonly focus: Focus;
  /** When the user last touched anything, as far as is known. */
  inputAt = -Infinity;
  /** The rules that each window was last excluded under. */
  #excludedUnder = new LruCache<RuleSet>(REMEMBERED_WINDOWS);

  constructor(private readonly observer: Observer, private readonly lookAgain: (visit: ActiveVisit) => SecondLook) {
    this.focus = new Focus(observer);
  }

  /** The screen of a visit that begins `at`. */
  open(intake: Intake, at: number): Screen {
    return new Screen(this.observer, this, intake, this.focus, at);
  }

  note({ screen }: ActiveVisit, signal: Signal, at: number): void {
    if (!screen) return;
    const typing = this.focus.note(signal, at);
    screen.note(signal, at, typing);
  }

  /** What was typed under a rule is not typing once that rule has gone. */
  noteVerdict({ front: { key }, verdict }: JudgedWindow, rules: RuleSet): void {
    const changed = (this.#excludedUnder.get(key) ?? rules) !== rules;
    if (changed) this.focus.distrust(key);
    if (changed || verdict.kind === "excluded") this.#excludedUnder.set(key, rules);
  }

  /** Records the typing that has settled, and returns when it should next be called. */
  readTyping(visit: ActiveVisit, verdict: OpenVerdict, { snapshots }: Settings, moment: Moment): number {
    const { screen, judged: { front } } = visit;
    if (!screen || !front.accessible) return Infinity;
    const typed = this.focus.advance(front.key, verdict, moment, () => snapshots ? screen.freshLines(verdict) : []);
    if (typed.length && this.lookAgain(visit) !== "forbidden") this.#record(visit, typed);
    if (typed.some(({ reason }) => reason === "cleared")) screen.readBy(moment.monotonicMs + MESSAGE_SHOWS_MS);
    return this.focus.due;
  }

  /** Records the snapshot and the selection that are due, and returns when it should next be called. */
  readScreen(visit: ActiveVisit, verdict: OpenVerdict, settings: Settings, moment: Moment): number {
    const { screen, judged: { front } } = visit;
    if (!screen || !front.accessible) return Infinity;
    const unchanged = (): boolean => this.lookAgain(visit) === "same";
    const sampleMs = settings.sampleSeconds * 1000;
    const untouched = verdict.browser && screen.hasText && moment.wallMs - this.inputAt > sampleMs / 2;
    const pollMs = untouched ? UNTOUCHED_POLLS * sampleMs : sampleMs;
    screen.advance({ verdict, snapshots: settings.snapshots, pollMs, unchanged }, moment);
    return screen.due;
  }

  /** What this source or any other has read of the visit's window. Undefined until a read has been made. */
  contentOf({ screen, intake, judged: { front } }: ActiveVisit): ContentRead | undefined {
    for (const source of intake?.shownBy ?? []) if (source !== this) return "read";
    return front.accessible ? screen?.content.verdict : "none";
  }

  /** Records what was seen and not yet stored. With `readable` false nothing more is read. */
  leave(visit: ActiveVisit | undefined, moment: Moment, readable: boolean): void {
    if (!visit) return;
    visit.screen?.leave(moment);
    this.#record(visit, this.focus.leave(moment, readable));
  }

  #record({ intake }: ActiveVisit, reports: SourceReport[]): void {
    for (const report of reports) intake?.record(this, report);
  }
}
