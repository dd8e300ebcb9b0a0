import type { Observer, Signal } from "../../ports/observer.ts";
import { isShell } from "../../privacy/rules/builtin.ts";
import { createGate, type Gate } from "../../privacy/windows/gate.ts";
import { doubtAfterPause } from "../../privacy/screen/after_pause.ts";
import { Views } from "../../privacy/screen/views.ts";
import type { ShotRequest } from "../shots.ts";
import type { Erasures } from "../../store/mod.ts";
import { attempt } from "../../ports/attempt.ts";
import type { Moment } from "../../base/clock.ts";
import type { ErasedText } from "../erased_text.ts";
import { Intake } from "../intake.ts";
import type { Ledger, SeenPage } from "../ledger.ts";
import { AccessibilityReader, type SecondLook } from "./reader.ts";
import { type JudgedWindow, look, placeOf, type Policy, samePage } from "./judged_window.ts";
import { askAgainMs, type Doubt, doubtAfter, startAfter } from "./doubt.ts";
import { SeenApps } from "./seen_apps.ts";
import { ActiveVisit, type Ticks } from "./active_visit.ts";

/** A switcher, launcher or tray menu that is left within this time is a part of the visit that it interrupted. */
const DETOUR_MS = 20_000;
const ANNOUNCE_INTERVAL_MS = 1000;
/** A page that gets its real title this soon after its URL is not a second visit. */
const YOUNG_PAGE_MS = 4000;
/** Input this long after an erase is new work, and not the end of asking for it. */
const NEW_WORK_MS = 3000;

/** Follows the front window from visit to visit, and has each one read as far as the rules allow. */
export class Follower {
  readonly seen: SeenApps = new SeenApps();
  activeVisit?: ActiveVisit;
  /** Since when it could not be told which window is in front. */
  blindSince?: number;
  #gate: Gate;
  #views = new Views();
  #reader: AccessibilityReader;
  #doubt?: Doubt;
  /** Since when the desktop's shell has been in front, and whether that still counts as a part of the last visit. */
  #detour?: { since: Moment; waiting: boolean };
  #lookAt = 0;
  #steppedAt = 0;
  #announcedAt = -Infinity;
  #lastApp?: string;
  #policy!: Policy;
  #idle = false;
  /** When the next step has work to do, if no signal comes first. */
  due = 0;

  constructor(
    private readonly observer: Observer,
    private readonly ledger: Ledger,
    private readonly erased: ErasedText,
  ) {
    this.#gate = createGate(observer, this.#views);
    this.#reader = new AccessibilityReader(observer, (visit) => this.lookAgain(visit));
  }

  /** The visit whose window is known to be in front, if its content may be recorded. */
  get openVisit(): ActiveVisit | undefined {
    return this.activeVisit?.screen && !this.#doubt && !this.#detour ? this.activeVisit : undefined;
  }

  /** For how long signals may be left to gather, since nothing would be read any sooner for them. */
  get gatherMs(): number {
    return this.#reader.focus.gatherMs;
  }

  /** While `idle`, events are recorded but the ledger's time is left alone. */
  step(signals: Signal[], moment: Moment, policy: Policy, idle: boolean): void {
    const { monotonicMs } = moment;
    if (this.#policy && policy.settings.content !== this.#policy.settings.content) this.stop(moment, "drop");
    if (policy !== this.#policy) this.#lookAt = 0;
    if (policy.settings.snapshots && !this.#policy?.settings.snapshots) this.activeVisit?.screen?.readBy(monotonicMs);
    this.#policy = policy;
    this.#idle = idle;
    this.#steppedAt = monotonicMs;
    for (const signal of signals) {
      if (signal.type === "window") this.#lookAt = 0;
      if (this.activeVisit) this.#reader.note(this.activeVisit, signal, monotonicMs);
    }
    const settlesAt = this.#doubt || this.#detour ? Infinity : this.activeVisit?.settlesAt ?? Infinity;
    if (monotonicMs >= Math.min(this.#lookAt, settlesAt)) this.#look(moment);
    const due = this.activeVisit && !this.#doubt?.waiting && !this.#detour
      ? this.#read(this.activeVisit, moment)
      : Infinity;
    this.due = Math.min(due, this.#lookAt);
  }

  /** A pause has ended. What was typed or run during it is still on screen, and must stay out. */
  noticePause({ monotonicMs }: Moment): void {
    this.#steppedAt = monotonicMs;
    this.#views.notePause(doubtAfterPause(this.observer, () => this.#steppedAt));
    this.#reader.focus.drop();
  }

  /** Gives the ledger's time back to the front window. */
  resumeCounting(now: number): void {
    this.#idle = false;
    this.#count(now);
  }

  /** Stops following. What is unsettled is recorded as last seen, or dropped. */
  stop(moment: Moment, unsettled: "keep" | "drop"): void {
    if (unsettled === "drop") this.#reader.focus.drop();
    else this.#reader.leave(this.activeVisit, moment, false);
    if (this.activeVisit) this.observer.watch(null);
    this.activeVisit = undefined;
    this.#doubt = undefined;
    this.#detour = undefined;
    this.#lastApp = undefined;
    this.blindSince = undefined;
    this.#lookAt = 0;
  }

  /**
   * History was erased, and with `present` this visit up to now. The erase has marked the text that it took, so what is
   * left to do concerns the text that it could not see. Work that it did not touch goes on undisturbed.
   */
  noticeErase({ until, byText, pending }: Erasures, present: boolean, { wallMs, monotonicMs }: Moment): void {
    const visit = this.activeVisit;
    if (!visit?.place) return;
    if (present) visit.erasedAt = wallMs;
    if (until >= visit.began.wallMs) this.erased.suspect(visit.place);
    // An erase by text takes only that text, and its marks say which as soon as it is no longer pending.
    if (!present || (byText && !pending)) return;
    visit.screen?.suppress(monotonicMs, { stored: pending });
    this.#reader.focus.dropField(visit.place.window);
  }

  /** The user last touched something at `inputAt`. Where no snapshot can show that work has gone on, that does. */
  noticeInput(inputAt: number): void {
    this.#reader.inputAt = inputAt;
    const visit = this.activeVisit;
    if (!visit?.erasedAt || inputAt < visit.erasedAt + NEW_WORK_MS) return;
    if (!visit.screen?.hasText || !this.#policy.settings.snapshots) this.#revive(inputAt);
  }

  /** The visit that may be pictured: one that is stored, and whose window is being read. */
  shotRequest(erasures = 0): ShotRequest | undefined {
    const visit = this.ledger.visitId;
    if (!this.activeVisit?.screen || visit === undefined) return undefined;
    const { judged, place, screen } = this.activeVisit;
    return {
      visit,
      erasures,
      judged,
      title: place?.title ?? "",
      policy: this.#policy,
      look: () => attempt(() => look(this.observer, this.#gate, this.#policy.rules)),
      suppresses: (text) => screen.suppresses([place?.title, place?.url, text].join("\n")),
    };
  }

  #count(since: number): void {
    const visit = this.activeVisit;
    if (this.#idle) return;
    const nothing = this.blindSince === undefined ? "unseen" : "stopped";
    const present = visit?.erasedAt ? "erased" : visit?.place ?? "excluded";
    this.ledger.turnTo(visit ? present : nothing, since);
  }

  #look(moment: Moment): void {
    const { monotonicMs } = moment;
    const pollMs = this.#policy.settings.sampleSeconds * 1000;
    const judged = attempt(() => look(this.observer, this.#gate, this.#policy.rules));
    this.blindSince = judged === undefined ? this.blindSince ?? monotonicMs : undefined;
    if (judged && isShell(judged.front)) return this.#passThrough(judged, moment, pollMs);
    this.#detour = undefined;
    if (judged) this.seen.noteFront(judged.front);
    const key = judged?.front.key;
    const start = startAfter(this.#doubt, key, moment);
    this.#doubt = doubtAfter(this.#doubt, judged, moment);
    const unsure = this.#doubt?.since ?? (judged!.front.accessible ? undefined : this.#lastSwitch(judged!, moment));
    this.#lookAt = monotonicMs + Math.min(unsure ? askAgainMs(unsure, moment) : Infinity, pollMs);

    if (judged && this.activeVisit && samePage(judged, this.activeVisit.judged)) {
      return this.#remain(this.activeVisit, judged, moment);
    }
    const sameWindow = !judged || key === this.activeVisit?.judged.front.key;
    if (sameWindow && judged?.verdict.kind === "excluded") this.#reader.focus.abandon();
    if (this.#doubt?.waiting && sameWindow) return;
    this.#reader.leave(this.activeVisit, moment, !sameWindow || judged?.verdict.kind === "open");
    this.activeVisit = undefined;
    if (!this.#doubt?.waiting) this.#enter(judged ?? undefined, start, moment);
    else if (!this.#idle) this.ledger.turnTo(undefined, moment.wallMs);
  }

  /** Nothing is read while the shell is in front. If it stays there, all its time becomes an excluded gap. */
  #passThrough(shell: JudgedWindow, moment: Moment, pollMs: number): void {
    this.#doubt = undefined;
    this.#detour ??= { since: moment, waiting: true };
    const detour = this.#detour;
    const endsAt = detour.since.monotonicMs + DETOUR_MS;
    if (detour.waiting && moment.monotonicMs >= endsAt) {
      detour.waiting = false;
      this.#reader.leave(this.activeVisit, detour.since, true);
      this.#enter(shell, detour.since, moment);
    }
    this.#lookAt = Math.min(moment.monotonicMs + pollMs, detour.waiting ? endsAt : Infinity);
  }

  #lastSwitch(judged: JudgedWindow, moment: Moment): Moment {
    return this.activeVisit?.judged.front.key === judged.front.key ? this.activeVisit.began : moment;
  }

  #remain(visit: ActiveVisit, judged: JudgedWindow, moment: Moment): void {
    visit.see(judged, moment);
    const changed = visit.takeSettledTitle(moment.monotonicMs);
    if (!changed) return;
    this.#reader.focus.retitled(changed.monotonicMs);
    if (visit.place?.url && changed.monotonicMs - visit.began.monotonicMs < YOUNG_PAGE_MS) {
      visit.adoptTitle();
      return this.ledger.amend("title");
    }
    visit.screen?.leave(changed);
    this.#enter(judged, changed, changed, visit.ticks);
  }

  #enter(judged: JudgedWindow | undefined, since: Moment, { monotonicMs }: Moment, ticks?: Ticks): void {
    const { content } = this.#policy.settings;
    const place = judged && placeOf(judged, content);
    const window = content && judged?.verdict.kind === "open" ? judged.front.key : null;
    const intake = place && this.#intakeOf(place);
    const screen = window ? this.#reader.open(intake!, monotonicMs) : undefined;
    if (judged) this.#reader.noteVerdict(judged, this.#policy.rules);
    this.activeVisit = judged && new ActiveVisit(judged, since, intake, screen, ticks);
    this.observer.watch(window);
    this.#count(since.wallMs);
    if (place?.app.id !== this.#lastApp) intake?.record(this.#reader, { ts: since.wallMs, kind: "app.activated" });
    this.#lastApp = place?.app.id;
  }

  #intakeOf(place: SeenPage): Intake {
    return new Intake(place, this.erased, () => this.#policy.settings, (event) => {
      this.#revive(event.ts);
      this.ledger.add(place, event);
    });
  }

  /** Something new has happened, so a visit that was erased counts again. */
  #revive(now: number): void {
    if (!this.activeVisit?.erasedAt) return;
    this.activeVisit.erasedAt = undefined;
    this.#count(now);
  }

  /** Reads and records what is due, and returns when that will next be so. */
  #read(visit: ActiveVisit, moment: Moment): number {
    const { verdict } = visit.judged;
    if (verdict.kind !== "open") return Infinity;
    const { settings } = this.#policy;
    const typingDue = this.#reader.readTyping(visit, verdict, settings, moment);
    const due = Math.min(typingDue, visit.settlesAt);
    if (moment.monotonicMs < visit.heldUntil) return Math.min(due, visit.heldUntil);

    const announceAt = this.#announce(visit, moment);
    const screenDue = this.#reader.readScreen(visit, verdict, settings, moment);
    this.#judgeContent(visit, moment);
    return Math.min(due, announceAt, screenDue);
  }

  /** Marks the visit, and its app, by what any source has really read of the window. */
  #judgeContent(visit: ActiveVisit, { monotonicMs }: Moment): void {
    const { screen, place } = visit;
    if (!screen || !place) return;
    const content = this.#reader.contentOf(visit);
    if (content) this.seen.noteContent(visit, content, monotonicMs);
    const textless = content !== undefined && content !== "read";
    if (textless === Boolean(place.textless)) return;
    place.textless = textless;
    this.ledger.amend("textless");
  }

  /** Records the window's title if it is new and its turn has come; otherwise returns when that will be. */
  #announce(visit: ActiveVisit, { wallMs, monotonicMs }: Moment): number {
    const gist = visit.adoptTitle();
    if (gist === visit.announced || visit.erasedAt) return Infinity;
    if (monotonicMs < this.#announcedAt + ANNOUNCE_INTERVAL_MS) return this.#announcedAt + ANNOUNCE_INTERVAL_MS;
    visit.announced = gist;
    this.#announcedAt = monotonicMs;
    visit.intake?.record(this.#reader, { ts: wallMs, kind: "window.changed" });
    return Infinity;
  }

  /** What was just read counts only if the window did not turn into something else meanwhile. */
  lookAgain(visit: ActiveVisit): SecondLook {
    const judged = attempt(() => look(this.observer, this.#gate, this.#policy.rules));
    if (judged?.front.title !== visit.judged.front.title) this.#lookAt = 0;
    if (judged && samePage(judged, visit.judged)) return "same";
    this.#lookAt = 0;
    return judged?.front.key === visit.judged.front.key && judged.verdict.kind === "excluded" ? "forbidden" : "other";
  }
}
