import { messageOf, UserError } from "../base/errors.ts";
import type { App, GapReason, Problem, State } from "../model.ts";
import type { Observer, Signal } from "../ports/observer.ts";
import { admit } from "../privacy/admit.ts";
import { describe } from "../privacy/admit_event.ts";
import { compileRules } from "../privacy/rules/mod.ts";
import type { ShotTaker } from "./shots.ts";
import { type Settings, switchedOff } from "../settings/schema.ts";
import { type Journal, type Store, StoreError } from "../store/mod.ts";
import { PresenceTracker } from "./presence.ts";
import type { Clock, Moment } from "../base/clock.ts";
import { ErasedText } from "./erased_text.ts";
import type { SeenApp } from "./accessibility/seen_apps.ts";
import { Follower } from "./accessibility/follower.ts";
import type { Policy } from "./accessibility/judged_window.ts";
import { Ledger, type SeenPage } from "./ledger.ts";
import { type LiveSource, LiveSources } from "./live_sources.ts";

/** Steps come every few seconds at least, so this long between two means that the machine slept or the clock was set. */
const SLEEP_MS = 15_000;
const BACKWARDS_MS = 1000;
/** Recording counts as failed when the front window could not be told for this long. */
const BLIND_MS = 30_000;
/** What was typed during a pause may be on screen for this long, so a start within it counts as the end of a pause. */
const PAUSE_LINGERS_MS = 24 * 3_600_000;
const RETRY_STORE_MS = 1000;
/** An erase that has removed nothing in this time may have been killed. It is then taken to remove all it could. */
const ERASE_PATIENCE_MS = 5000;

/** What the recorder is doing. It is held in memory only, since it names apps that are not recorded. */
export interface Condition {
  session: string | null;
  front?: "recorded" | "excluded" | "textless" | "unseen" | "away";
  problem?: Problem;
  state: Exclude<State, "stopped">;
  /** The app whose window is being recorded, and the id of that visit. */
  app?: App;
  visit?: number;
  seen: SeenApp[];
}

export interface RecorderParts {
  observer: Observer;
  journal: Journal & Pick<Store, "gaps">;
  clock: Clock;
  /** Returns the same object until the settings change, and throws a UserError if they cannot be read. */
  settings(): Settings;
  /** The sources besides accessibility. */
  sources?: LiveSource[];
}

const isSwitchedOff = (reason: GapReason): boolean => reason === "off" || reason === "paused" || reason === "stopped";

/** What `read` returns, or undefined if the store cannot be read now. */
function fromStore<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof StoreError)) throw error;
  }
}

/** Decides from moment to moment whether to record at all, and sees that every stretch of time is accounted for. */
export class Recorder {
  readonly ledger: Ledger;
  /** Set once screenshots have been turned on. */
  photographer?: ShotTaker;
  #follower: Follower;
  #sources: LiveSources;
  #presence: PresenceTracker;
  #policy?: Policy;
  /** The settings that everything waiting in the ledger was recorded under. */
  #recordedUnder?: Settings;
  #last: Moment;
  #halted?: GapReason | "starting" = "starting";
  #settingsProblem?: Problem;
  #erased: ErasedText;
  /** How many erases have been dealt with, and since when the next has been waited for. */
  #erasures?: number;
  #erasingSince?: number;
  #flushAt = 0;
  #idle = false;
  /** There has been a pause since the front window was last followed. */
  #paused: boolean;

  constructor(private readonly parts: RecorderParts) {
    this.#erased = new ErasedText(parts.journal);
    this.ledger = new Ledger(parts.journal, this.#erased);
    this.#follower = new Follower(parts.observer, this.ledger, this.#erased);
    this.#sources = new LiveSources(parts.sources ?? [], this.#follower);
    this.#presence = new PresenceTracker(parts.observer);
    this.#last = parts.clock();
    const covered = parts.journal.coveredUntil(this.#last.wallMs);
    if (covered !== undefined) this.ledger.turnTo("stopped", covered);
    const lately = { since: this.#last.wallMs - PAUSE_LINGERS_MS, until: this.#last.wallMs + 1 };
    this.#paused = parts.journal.gaps(lately).some(({ reason }) => reason === "paused");
  }

  /** The monotonic time by which `step` should next be called. */
  get due(): number {
    const { wallMs, monotonicMs } = this.#last;
    const retry = this.#flushAt > monotonicMs ? this.#flushAt : Infinity;
    if (!this.#halted) {
      return Math.min(retry, this.#follower.due, this.#sources.due, this.photographer?.due ?? Infinity);
    }
    const pauseEnds = this.#halted === "paused" && this.#policy?.settings.pause?.until;
    return Math.min(retry, pauseEnds ? monotonicMs + Date.parse(pauseEnds) - wallMs : Infinity);
  }

  /** For how long signals may be left to gather before the next step. */
  get gatherMs(): number {
    return this.#follower.gatherMs;
  }

  get condition(): Condition {
    const { activeVisit, seen } = this.#follower;
    const problem = this.#problem();
    const blocked = this.#halted === "blocked" && this.#presence.access?.blocked;
    const common = { session: this.#presence.access?.session ?? null, seen: seen.list() };
    if (problem) return { ...common, state: "failed", problem };
    if (this.#halted === "off" || this.#halted === "paused") return { ...common, state: this.#halted };
    if (blocked) return { ...common, state: "blocked", problem: blocked };
    const place = activeVisit?.place;
    const treatment = !activeVisit ? "unseen" : !place ? "excluded" : place.textless ? "textless" : "recorded";
    const front = this.#presence.idleSince === undefined ? treatment : "away";
    const app = place && describe({ app: place.app }).app;
    return { ...common, state: "recording", front, app, visit: this.ledger.visitId };
  }

  /** For a source that is loaded only once it has been turned on. */
  addSource(source: LiveSource): void {
    this.#sources.add(source);
  }

  /** A `brief` step does not look for new erases. Nothing is stored past one even so, since each write looks too. */
  step(signals: Signal[], { brief = false } = {}): void {
    const moment = this.parts.clock();
    const elapsed = moment.wallMs - this.#last.wallMs;
    if (elapsed > SLEEP_MS || elapsed < -BACKWARDS_MS) this.#noticeJump(elapsed > 0);
    if (!brief) this.#noticeErase(moment);
    const policy = this.#readPolicy();
    const halt = policy
      ? switchedOff(policy.settings, moment.wallMs) ?? this.#halt(signals, moment, policy)
      : "stopped";
    if (halt) this.#stop(halt, moment);
    else this.#follow(signals, moment, policy!);
    this.#sources.step(moment, halt && isSwitchedOff(halt) ? undefined : policy?.rules);
    this.#flush(moment);
    this.photographer?.step(this.#follower.shotRequest(this.#erasures), moment);
    this.#last = moment;
  }

  /** Stores what is unsettled, and ends the visit. */
  close(): void {
    const moment = this.parts.clock();
    this.#erasingSince = -Infinity;
    this.#noticeErase(moment);
    this.#follower.stop(moment, "keep");
    this.ledger.turnTo(undefined, moment.wallMs);
    this.#flushAt = 0;
    this.#flush(moment);
  }

  #problem(): Problem | undefined {
    const { fault } = this.ledger;
    if (fault) {
      return { cause: fault.message, remedy: "Recording goes on by itself as soon as history can be written." };
    }
    if (this.#last.monotonicMs - (this.#follower.blindSince ?? Infinity) < BLIND_MS) return this.#settingsProblem;
    return { cause: "The desktop does not say which window is in front.", remedy: "Run `daybook doctor`." };
  }

  #readPolicy(): Policy | undefined {
    try {
      const settings = this.parts.settings();
      if (settings !== this.#policy?.settings) this.#policy = { settings, rules: compileRules(settings.rules) };
      this.#settingsProblem = undefined;
      return this.#policy;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.#settingsProblem = {
        cause: messageOf(error),
        remedy: "Recording goes on by itself when it is valid again.",
      };
    }
  }

  #halt(signals: Signal[], moment: Moment, { settings }: Policy): GapReason | undefined {
    if (this.ledger.fault) return "stopped";
    this.#presence.update(signals, moment, settings.idleMinutes * 60_000);
    return this.#presence.halt;
  }

  #stop(reason: GapReason, moment: Moment): void {
    const bySwitch = isSwitchedOff(reason);
    if (reason !== this.#halted) this.#follower.stop(moment, bySwitch ? "drop" : "keep");
    if (bySwitch) this.#presence.interrupt();
    this.#halted = reason;
    this.#paused ||= reason === "paused";
    this.ledger.turnTo(reason, moment.wallMs);
  }

  #follow(signals: Signal[], moment: Moment, policy: Policy): void {
    const { idleSince, backSince } = this.#presence;
    const wasIdle = this.#idle;
    this.#idle = idleSince !== undefined;
    if (this.#halted) this.ledger.turnTo(undefined, moment.wallMs);
    else if (wasIdle && !this.#idle) this.#follower.resumeCounting(backSince);
    if (idleSince !== undefined && (!wasIdle || this.#halted)) this.ledger.turnIdle(idleSince, moment.wallMs);
    this.#halted = undefined;
    if (this.#paused) this.#follower.noticePause(moment);
    this.#paused = false;
    this.#follower.noticeInput(this.#presence.inputAt);
    this.#follower.step(signals, moment, policy, this.#idle);
  }

  /** Whatever was going on ended at the last step, on the old clock. */
  #noticeJump(forwards: boolean): void {
    this.#follower.stop(this.#last, "keep");
    this.#presence.interrupt();
    this.ledger.turnTo(forwards ? "asleep" : undefined, this.#last.wallMs);
    this.#halted = "asleep";
  }

  /** An erase marks what it takes as it takes it, so nothing is written until it has been done. */
  #noticeErase(moment: Moment): void {
    fromStore(() => this.#erased.refresh(moment.wallMs));
    const erasures = fromStore(() => this.parts.journal.erasures());
    if (!erasures) return;
    this.#erasures ??= erasures.count;
    const missed = erasures.count - this.#erasures;
    if (missed === 0) return;
    this.#erasingSince ??= moment.monotonicMs;
    if (erasures.pending && moment.monotonicMs - this.#erasingSince < ERASE_PATIENCE_MS) return;
    this.#erasures = erasures.count;
    this.#erasingSince = undefined;
    this.#flushAt = 0;
    if (missed !== 1) Object.assign(erasures, { since: -Infinity, until: moment.wallMs, byText: false });
    if (erasures.pending) erasures.liveVisit = null;
    const present = this.ledger.noteErase(erasures, moment.wallMs);
    this.#follower.noticeErase(erasures, present, moment);
    this.#sources.noticeErase(erasures.until, moment.wallMs, present && (erasures.pending || !erasures.byText));
  }

  /** The switches, the rules and any erase are checked again inside the transaction, which makes them immediate. */
  #flush(moment: Moment): void {
    if (moment.monotonicMs < this.#flushAt) return;
    this.#recordedUnder ??= this.#policy?.settings;
    const done = this.ledger.flush(moment.wallMs, () => {
      const { count } = this.parts.journal.erasures();
      this.#erasures ??= count;
      if (count !== this.#erasures) throw new StoreError("busy", "An erase is going on.");
      this.#erased.refresh(moment.wallMs);
      const policy = this.#readPolicy();
      if (policy?.settings === this.#recordedUnder) return () => undefined;
      const off = policy ? switchedOff(policy.settings, moment.wallMs) : "stopped";
      return (place: SeenPage) => off ?? (admit(place, policy!.rules).kind === "open" ? undefined : "excluded");
    });
    if (done) this.#recordedUnder = undefined;
    else this.#flushAt = moment.monotonicMs + RETRY_STORE_MS;
  }
}
