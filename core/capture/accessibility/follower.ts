import type { App } from "../../model.ts";
import type { Observer, Signal } from "../../ports/observer.ts";
import { isShell } from "../../privacy/rules/builtin.ts";
import { createGate, type Gate } from "../../privacy/windows/gate.ts";
import { LruCache } from "../../base/lru_cache.ts";
import type { RuleSet } from "../../privacy/rules/mod.ts";
import { Views } from "../../privacy/screen/views.ts";
import type { ShotRequest } from "../../screenshots/photographer.ts";
import type { Settings } from "../../settings/schema.ts";
import type { Erasures } from "../../store/journal.ts";
import { attempt } from "../../ports/attempt.ts";
import type { Moment } from "../../base/clock.ts";
import type { ErasedText } from "../erased_text.ts";
import { Focus } from "./typing/focus.ts";
import type { Ledger, PendingEvent } from "../ledger.ts";
import { Screen } from "./screen.ts";
import { isPending, type JudgedWindow, look, placeOf, samePage } from "./judged_window.ts";
import { ActiveVisit } from "./active_visit.ts";

/** How long a doubt is waited out before it is recorded: a page that is loading, or no window in front. */
const PATIENCE_MS = 2000;
/** A switcher, launcher or tray menu that is left within this time is a part of the visit that it interrupted. */
const DETOUR_MS = 20_000;
const ASK_AGAIN_MS = 200;
const ANNOUNCE_INTERVAL_MS = 1000;
/** A page that gets its real title this soon after its URL is not a second visit. */
const YOUNG_PAGE_MS = 4000;
/** A message that was sent is looked for this soon, before the user can leave. */
const MESSAGE_SHOWS_MS = 350;
/** For this long after a pause, a terminal or field that is seen for the first time may have been used during it. */
const AFTER_PAUSE_MS = 15 * 60_000;
const REMEMBERED_WINDOWS = 64;
/** Input this long after an erase is new work, and not the end of asking for it. */
const NEW_WORK_MS = 3000;

export interface Policy {
  settings: Settings;
  rules: RuleSet;
}

/** Follows the front window from visit to visit, and has each one read as far as the rules allow. */
export class Follower {
  /** Every app that has been in front, recorded or not. It is kept only in memory. */
  readonly seen: Map<string, App & { aliases: string[] }> = new Map();
  activeVisit?: ActiveVisit;
  /** Since when it could not be told which window is in front. */
  blindSince?: number;
  #gate: Gate;
  #views = new Views();
  #focus: Focus;
  /** The rules that each window was last excluded under. */
  #excludedUnder = new LruCache<RuleSet>(REMEMBERED_WINDOWS);
  /** Since when the front window has been missing or not yet judged, and whether that is still being waited out. */
  #doubt?: { key?: string; since: Moment; waiting: boolean };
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
    this.#focus = new Focus(observer);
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
      if (this.activeVisit?.screen) {
        this.activeVisit.screen.note(signal, monotonicMs, this.#focus.note(signal, monotonicMs));
      }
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
    const running = new Set(attempt(() => this.observer.apps())?.map(({ app }) => app.id));
    const front = attempt(() => this.observer.front())?.app.id;
    // A list that lacks the app in front cannot be trusted to have the others.
    const complete = running.size > 0 && (front === undefined || running.has(front));
    this.#views.notePause((app) => this.#steppedAt - monotonicMs < AFTER_PAUSE_MS && (!complete || running.has(app)));
  }

  /** Gives the ledger's time back to the front window. */
  resumeCounting(now: number): void {
    this.#idle = false;
    this.#count(now);
  }

  /** Stops following. What is unsettled is recorded as last seen, or dropped. */
  stop(moment: Moment, unsettled: "keep" | "drop"): void {
    if (unsettled === "drop") this.#focus.drop();
    else this.#leave(moment, false);
    if (this.activeVisit) this.observer.watch(null);
    this.activeVisit =
      this.#doubt =
      this.#detour =
      this.#lastApp =
      this.blindSince =
        undefined;
    this.#lookAt = 0;
  }

  /**
   * History was erased, and with `present` this visit up to now. The erase has marked the text that it took, so what is
   * left to do concerns the text that it could not see. Work that it did not touch goes on undisturbed.
   */
  noticeErase({ until, byText, pending }: Erasures, present: boolean, { wallMs, monotonicMs }: Moment): void {
    const { activeVisit } = this;
    if (!activeVisit?.place) return;
    if (present) activeVisit.erasedAt = wallMs;
    if (until >= activeVisit.began.wallMs) this.erased.suspect(activeVisit.place);
    // An erase by text takes only that text, and its marks say which as soon as it is no longer pending.
    if (!present || (byText && !pending)) return;
    activeVisit.screen?.suppress(monotonicMs, { stored: pending });
    this.#focus.dropField(activeVisit.place.window);
  }

  /** The user last touched something at `inputAt`. Where no snapshot can show that work has gone on, that does. */
  noticeInput(inputAt: number): void {
    const { activeVisit } = this;
    if (!activeVisit?.erasedAt || inputAt < activeVisit.erasedAt + NEW_WORK_MS) return;
    if (!activeVisit.screen?.hasText || !this.#policy.settings.snapshots) this.#revive(activeVisit, inputAt);
  }

  /** The visit that may be pictured: one that is stored, and whose window is being read. */
  shotRequest(erasures = 0): ShotRequest | undefined {
    const { activeVisit, ledger: { visitId: visit } } = this;
    if (!activeVisit?.screen || visit === undefined) return undefined;
    const { judged, place, screen } = activeVisit;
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
    const { activeVisit } = this;
    const nothing = this.blindSince === undefined ? "unseen" : "stopped";
    if (!this.#idle) {
      this.ledger.turnTo(
        !activeVisit ? nothing : activeVisit.erasedAt ? "erased" : activeVisit.place ?? "excluded",
        since,
      );
    }
  }

  #look(moment: Moment): void {
    const { monotonicMs } = moment;
    const pollMs = this.#policy.settings.sampleSeconds * 1000;
    const judged = attempt(() => look(this.observer, this.#gate, this.#policy.rules));
    this.blindSince = judged === undefined ? this.blindSince ?? monotonicMs : undefined;
    if (judged && isShell(judged.front)) return this.#passThrough(judged, moment, pollMs);
    this.#detour = undefined;
    if (judged) this.seen.set(judged.front.app.id, { ...judged.front.app, aliases: judged.front.aliases });
    const key = judged?.front.key;
    const earlier = this.#doubt?.key === key || this.#doubt?.key === undefined ? this.#doubt : undefined;
    const doubtful = !judged || isPending(judged);
    this.#doubt = doubtful ? { key, since: moment, waiting: true, ...earlier?.key === key && earlier } : undefined;
    // A page that is loading, or an app that has only just started, is soon worth another look.
    const unsure = this.#doubt?.since ?? (judged!.front.accessible ? undefined : this.#lastSwitch(judged!, moment));
    this.#lookAt = monotonicMs +
      Math.min(unsure ? Math.max(ASK_AGAIN_MS, (monotonicMs - unsure.monotonicMs) / 4) : Infinity, pollMs);
    if (this.#doubt && monotonicMs - this.#doubt.since.monotonicMs >= PATIENCE_MS) this.#doubt.waiting = false;

    if (judged && this.activeVisit && samePage(judged, this.activeVisit.judged)) {
      return this.#remain(this.activeVisit, judged, moment);
    }
    const sameWindow = !judged || key === this.activeVisit?.judged.front.key;
    if (sameWindow && judged?.verdict.kind === "excluded") this.#focus.abandon();
    if (this.#doubt?.waiting && sameWindow) return;
    this.#leave(moment, !sameWindow || judged?.verdict.kind === "open");
    this.activeVisit = undefined;
    if (!this.#doubt?.waiting) this.#enter(judged ?? undefined, earlier?.waiting ? earlier.since : moment, moment);
    else if (!this.#idle) this.ledger.turnTo(undefined, moment.wallMs);
  }

  /** Nothing is read while the shell is in front. If it stays there, all its time becomes an excluded gap. */
  #passThrough(shell: JudgedWindow, moment: Moment, pollMs: number): void {
    this.#doubt = undefined;
    const detour = this.#detour ??= { since: moment, waiting: true };
    const endsAt = detour.since.monotonicMs + DETOUR_MS;
    if (detour.waiting && moment.monotonicMs >= endsAt) {
      detour.waiting = false;
      this.#leave(detour.since, true);
      this.#enter(shell, detour.since, moment);
    }
    this.#lookAt = Math.min(moment.monotonicMs + pollMs, detour.waiting ? endsAt : Infinity);
  }

  #lastSwitch(judged: JudgedWindow, moment: Moment): Moment {
    return this.activeVisit?.judged.front.key === judged.front.key ? this.activeVisit.began : moment;
  }

  #remain(activeVisit: ActiveVisit, judged: JudgedWindow, moment: Moment): void {
    activeVisit.see(judged, moment);
    const changed = activeVisit.takeSettledTitle(moment.monotonicMs);
    if (!changed) return;
    this.#focus.retitled(changed.monotonicMs);
    if (activeVisit.place?.url && changed.monotonicMs - activeVisit.began.monotonicMs < YOUNG_PAGE_MS) {
      activeVisit.adoptTitle();
      return this.ledger.amend("title");
    }
    this.#record(activeVisit.screen?.leave(changed, this.#policy.settings.snapshots));
    this.#enter(judged, changed, changed);
  }

  #leave(moment: Moment, readable: boolean): void {
    if (!this.activeVisit) return;
    this.#record(this.activeVisit.screen?.leave(moment, this.#policy.settings.snapshots));
    this.#record(this.#focus.leave(moment, readable));
  }

  #enter(judged: JudgedWindow | undefined, since: Moment, { monotonicMs }: Moment): void {
    const { content } = this.#policy.settings;
    const place = judged && placeOf(judged, content);
    const window = content && judged?.verdict.kind === "open" ? judged.front.key : null;
    const screen = window ? new Screen(this.observer, place!, this.#focus, this.erased, monotonicMs) : undefined;
    if (judged) this.#noteExclusion(judged);
    this.activeVisit = judged && new ActiveVisit(judged, since, place, screen);
    this.observer.watch(window);
    this.#count(since.wallMs);
    if (place && place.app.id !== this.#lastApp) this.#record([{ ts: since.wallMs, kind: "app.activated" }]);
    this.#lastApp = place?.app.id;
  }

  /** What was typed under a rule is not typing once that rule has gone. */
  #noteExclusion({ front: { key }, verdict }: JudgedWindow): void {
    const { rules } = this.#policy;
    const changed = (this.#excludedUnder.get(key) ?? rules) !== rules;
    if (changed) this.#focus.distrust(key);
    if (changed || verdict.kind === "excluded") this.#excludedUnder.set(key, rules);
  }

  #revive(activeVisit: ActiveVisit, now: number): void {
    if (!activeVisit.erasedAt) return;
    activeVisit.erasedAt = undefined;
    this.#count(now);
  }

  #record(pendingEvents: PendingEvent[] = []): void {
    const { activeVisit } = this;
    if (!activeVisit?.place || !pendingEvents[0]) return;
    this.#revive(activeVisit, pendingEvents[0].ts);
    for (const pending of pendingEvents) this.ledger.add(activeVisit.place, pending);
  }

  /** Reads and records what is due, and returns when that will next be so. */
  #read(activeVisit: ActiveVisit, moment: Moment): number {
    const { screen, judged: { front, verdict } } = activeVisit;
    if (verdict.kind !== "open") return Infinity;
    const reads = screen && front.accessible;
    const fresh = (): string[] => this.#policy.settings.snapshots ? screen!.freshLines(verdict) : [];
    const typed = reads ? this.#focus.advance(front.key, verdict, moment, fresh) : [];
    if (typed.length && this.#lookAgain(activeVisit) !== "forbidden") this.#record(typed);
    if (typed.some(({ reason }) => reason === "cleared")) screen!.readBy(moment.monotonicMs + MESSAGE_SHOWS_MS);
    const due = Math.min(reads ? this.#focus.due : Infinity, activeVisit.settlesAt);
    if (moment.monotonicMs < activeVisit.heldUntil) return Math.min(due, activeVisit.heldUntil);

    const announceAt = this.#announce(activeVisit, moment);
    if (!screen) return Math.min(due, announceAt);
    const { snapshots, sampleSeconds } = this.#policy.settings;
    const unchanged = (): boolean => this.#lookAgain(activeVisit) === "same";
    if (reads) this.#record(screen.advance({ verdict, snapshots, pollMs: sampleSeconds * 1000, unchanged }, moment));
    const textless = !(screen.hasText ?? front.accessible);
    if (textless !== Boolean(activeVisit.place!.textless)) {
      activeVisit.place!.textless = textless;
      this.ledger.amend("textless");
    }
    return Math.min(due, announceAt, reads ? screen.due : Infinity);
  }

  /** Records the window's title if it is new and its turn has come; otherwise returns when that will be. */
  #announce(activeVisit: ActiveVisit, { wallMs, monotonicMs }: Moment): number {
    const gist = activeVisit.adoptTitle();
    if (gist === activeVisit.announced || activeVisit.erasedAt) return Infinity;
    if (monotonicMs < this.#announcedAt + ANNOUNCE_INTERVAL_MS) return this.#announcedAt + ANNOUNCE_INTERVAL_MS;
    activeVisit.announced = gist;
    this.#announcedAt = monotonicMs;
    this.#record([{ ts: wallMs, kind: "window.changed" }]);
    return Infinity;
  }

  /** What was just read counts only if the window did not turn into something else meanwhile. */
  #lookAgain(activeVisit: ActiveVisit): "same" | "other" | "forbidden" {
    const judged = attempt(() => look(this.observer, this.#gate, this.#policy.rules));
    if (judged?.front.title !== activeVisit.judged.front.title) this.#lookAt = 0;
    if (judged && samePage(judged, activeVisit.judged)) return "same";
    this.#lookAt = 0;
    return judged?.front.key === activeVisit.judged.front.key && judged.verdict.kind === "excluded"
      ? "forbidden"
      : "other";
  }
}
