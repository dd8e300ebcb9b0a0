import type { App } from "../../model.ts";
import type { Observer, Signal } from "../../ports/observer.ts";
import { isShell } from "../../privacy/rules/builtin.ts";
import { createGate, type Gate } from "../../privacy/windows/gate.ts";
import { Recent } from "../../base/lru_cache.ts";
import type { RuleSet } from "../../privacy/rules/mod.ts";
import { Views } from "../../privacy/screen/views.ts";
import type { Sitting } from "../../screenshots/photographer.ts";
import type { Settings } from "../../settings/schema.ts";
import type { Erasures } from "../../store/journal.ts";
import { attempt } from "../../ports/attempt.ts";
import type { Moment } from "../../base/clock.ts";
import type { ErasedText } from "../erased_text.ts";
import { Focus } from "./typing/focus.ts";
import type { Happening, Ledger } from "../ledger.ts";
import { Screen } from "./screen.ts";
import { isPending, look, placeOf, samePage, type Sight } from "./judged_window.ts";
import { Stay } from "./active_visit.ts";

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
  stay?: Stay;
  /** Since when it could not be told which window is in front. */
  blindSince?: number;
  #gate: Gate;
  #views = new Views();
  #focus: Focus;
  /** The rules that each window was last excluded under. */
  #excludedUnder = new Recent<RuleSet>(REMEMBERED_WINDOWS);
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
    const { at } = moment;
    if (this.#policy && policy.settings.content !== this.#policy.settings.content) this.stop(moment, "drop");
    if (policy !== this.#policy) this.#lookAt = 0;
    if (policy.settings.snapshots && !this.#policy?.settings.snapshots) this.stay?.screen?.readBy(at);
    this.#policy = policy;
    this.#idle = idle;
    this.#steppedAt = at;
    for (const signal of signals) {
      if (signal.type === "window") this.#lookAt = 0;
      if (this.stay?.screen) this.stay.screen.note(signal, at, this.#focus.note(signal, at));
    }
    const settlesAt = this.#doubt || this.#detour ? Infinity : this.stay?.settlesAt ?? Infinity;
    if (at >= Math.min(this.#lookAt, settlesAt)) this.#look(moment);
    const due = this.stay && !this.#doubt?.waiting && !this.#detour ? this.#read(this.stay, moment) : Infinity;
    this.due = Math.min(due, this.#lookAt);
  }

  /** A pause has ended. What was typed or run during it is still on screen, and must stay out. */
  noticePause({ at }: Moment): void {
    const running = new Set(attempt(() => this.observer.apps())?.map(({ app }) => app.id));
    const front = attempt(() => this.observer.front())?.app.id;
    // A list that lacks the app in front cannot be trusted to have the others.
    const complete = running.size > 0 && (front === undefined || running.has(front));
    this.#views.notePause((app) => this.#steppedAt - at < AFTER_PAUSE_MS && (!complete || running.has(app)));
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
    if (this.stay) this.observer.watch(null);
    this.stay =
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
  noticeErase({ until, byText, pending }: Erasures, present: boolean, { now, at }: Moment): void {
    const { stay } = this;
    if (!stay?.place) return;
    if (present) stay.erasedAt = now;
    if (until >= stay.began.now) this.erased.suspect(stay.place);
    // An erase by text takes only that text, and its marks say which as soon as it is no longer pending.
    if (!present || (byText && !pending)) return;
    stay.screen?.suppress(at, { stored: pending });
    this.#focus.dropField(stay.place.window);
  }

  /** The user last touched something at `inputAt`. Where no snapshot can show that work has gone on, that does. */
  noticeInput(inputAt: number): void {
    const { stay } = this;
    if (!stay?.erasedAt || inputAt < stay.erasedAt + NEW_WORK_MS) return;
    if (!stay.screen?.hasText || !this.#policy.settings.snapshots) this.#revive(stay, inputAt);
  }

  /** The visit that may be pictured: one that is stored, and whose window is being read. */
  sitting(erasures = 0): Sitting | undefined {
    const { stay, ledger: { visitId: visit } } = this;
    if (!stay?.screen || visit === undefined) return undefined;
    const { sight, place, screen } = stay;
    return {
      visit,
      erasures,
      sight,
      title: place?.title ?? "",
      policy: this.#policy,
      look: () => attempt(() => look(this.observer, this.#gate, this.#policy.rules)),
      suppresses: (text) => screen.suppresses([place?.title, place?.url, text].join("\n")),
    };
  }

  #count(since: number): void {
    const { stay } = this;
    const nothing = this.blindSince === undefined ? "unseen" : "stopped";
    if (!this.#idle) this.ledger.turnTo(!stay ? nothing : stay.erasedAt ? "erased" : stay.place ?? "excluded", since);
  }

  #look(moment: Moment): void {
    const { at } = moment;
    const pollMs = this.#policy.settings.sampleSeconds * 1000;
    const sight = attempt(() => look(this.observer, this.#gate, this.#policy.rules));
    this.blindSince = sight === undefined ? this.blindSince ?? at : undefined;
    if (sight && isShell(sight.front)) return this.#passThrough(sight, moment, pollMs);
    this.#detour = undefined;
    if (sight) this.seen.set(sight.front.app.id, { ...sight.front.app, aliases: sight.front.aliases });
    const key = sight?.front.key;
    const earlier = this.#doubt?.key === key || this.#doubt?.key === undefined ? this.#doubt : undefined;
    const doubtful = !sight || isPending(sight);
    this.#doubt = doubtful ? { key, since: moment, waiting: true, ...earlier?.key === key && earlier } : undefined;
    // A page that is loading, or an app that has only just started, is soon worth another look.
    const unsure = this.#doubt?.since ?? (sight!.front.accessible ? undefined : this.#lastSwitch(sight!, moment));
    this.#lookAt = at + Math.min(unsure ? Math.max(ASK_AGAIN_MS, (at - unsure.at) / 4) : Infinity, pollMs);
    if (this.#doubt && at - this.#doubt.since.at >= PATIENCE_MS) this.#doubt.waiting = false;

    if (sight && this.stay && samePage(sight, this.stay.sight)) return this.#remain(this.stay, sight, moment);
    const sameWindow = !sight || key === this.stay?.sight.front.key;
    if (sameWindow && sight?.verdict.kind === "excluded") this.#focus.abandon();
    if (this.#doubt?.waiting && sameWindow) return;
    this.#leave(moment, !sameWindow || sight?.verdict.kind === "open");
    this.stay = undefined;
    if (!this.#doubt?.waiting) this.#enter(sight ?? undefined, earlier?.waiting ? earlier.since : moment, moment);
    else if (!this.#idle) this.ledger.turnTo(undefined, moment.now);
  }

  /** Nothing is read while the shell is in front. If it stays there, all its time becomes an excluded gap. */
  #passThrough(shell: Sight, moment: Moment, pollMs: number): void {
    this.#doubt = undefined;
    const detour = this.#detour ??= { since: moment, waiting: true };
    const endsAt = detour.since.at + DETOUR_MS;
    if (detour.waiting && moment.at >= endsAt) {
      detour.waiting = false;
      this.#leave(detour.since, true);
      this.#enter(shell, detour.since, moment);
    }
    this.#lookAt = Math.min(moment.at + pollMs, detour.waiting ? endsAt : Infinity);
  }

  #lastSwitch(sight: Sight, moment: Moment): Moment {
    return this.stay?.sight.front.key === sight.front.key ? this.stay.began : moment;
  }

  #remain(stay: Stay, sight: Sight, moment: Moment): void {
    stay.see(sight, moment);
    const changed = stay.takeSettledTitle(moment.at);
    if (!changed) return;
    this.#focus.retitled(changed.at);
    if (stay.place?.url && changed.at - stay.began.at < YOUNG_PAGE_MS) {
      stay.adoptTitle();
      return this.ledger.amend("title");
    }
    this.#record(stay.screen?.leave(changed, this.#policy.settings.snapshots));
    this.#enter(sight, changed, changed);
  }

  #leave(moment: Moment, readable: boolean): void {
    if (!this.stay) return;
    this.#record(this.stay.screen?.leave(moment, this.#policy.settings.snapshots));
    this.#record(this.#focus.leave(moment, readable));
  }

  #enter(sight: Sight | undefined, since: Moment, { at }: Moment): void {
    const { content } = this.#policy.settings;
    const place = sight && placeOf(sight, content);
    const window = content && sight?.verdict.kind === "open" ? sight.front.key : null;
    const screen = window ? new Screen(this.observer, place!, this.#focus, this.erased, at) : undefined;
    if (sight) this.#noteExclusion(sight);
    this.stay = sight && new Stay(sight, since, place, screen);
    this.observer.watch(window);
    this.#count(since.now);
    if (place && place.app.id !== this.#lastApp) this.#record([{ ts: since.now, kind: "app.activated" }]);
    this.#lastApp = place?.app.id;
  }

  /** What was typed under a rule is not typing once that rule has gone. */
  #noteExclusion({ front: { key }, verdict }: Sight): void {
    const { rules } = this.#policy;
    const changed = (this.#excludedUnder.get(key) ?? rules) !== rules;
    if (changed) this.#focus.distrust(key);
    if (changed || verdict.kind === "excluded") this.#excludedUnder.set(key, rules);
  }

  #revive(stay: Stay, now: number): void {
    if (!stay.erasedAt) return;
    stay.erasedAt = undefined;
    this.#count(now);
  }

  #record(happenings: Happening[] = []): void {
    const { stay } = this;
    if (!stay?.place || !happenings[0]) return;
    this.#revive(stay, happenings[0].ts);
    for (const happening of happenings) this.ledger.add(stay.place, happening);
  }

  /** Reads and records what is due, and returns when that will next be so. */
  #read(stay: Stay, moment: Moment): number {
    const { screen, sight: { front, verdict } } = stay;
    if (verdict.kind !== "open") return Infinity;
    const reads = screen && front.accessible;
    const fresh = (): string[] => this.#policy.settings.snapshots ? screen!.freshLines(verdict) : [];
    const typed = reads ? this.#focus.advance(front.key, verdict, moment, fresh) : [];
    if (typed.length && this.#lookAgain(stay) !== "forbidden") this.#record(typed);
    if (typed.some(({ reason }) => reason === "cleared")) screen!.readBy(moment.at + MESSAGE_SHOWS_MS);
    const due = Math.min(reads ? this.#focus.due : Infinity, stay.settlesAt);
    if (moment.at < stay.heldUntil) return Math.min(due, stay.heldUntil);

    const announceAt = this.#announce(stay, moment);
    if (!screen) return Math.min(due, announceAt);
    const { snapshots, sampleSeconds } = this.#policy.settings;
    const unchanged = (): boolean => this.#lookAgain(stay) === "same";
    if (reads) this.#record(screen.advance({ verdict, snapshots, pollMs: sampleSeconds * 1000, unchanged }, moment));
    const textless = !(screen.hasText ?? front.accessible);
    if (textless !== Boolean(stay.place!.textless)) {
      stay.place!.textless = textless;
      this.ledger.amend("textless");
    }
    return Math.min(due, announceAt, reads ? screen.due : Infinity);
  }

  /** Records the window's title if it is new and its turn has come; otherwise returns when that will be. */
  #announce(stay: Stay, { now, at }: Moment): number {
    const gist = stay.adoptTitle();
    if (gist === stay.announced || stay.erasedAt) return Infinity;
    if (at < this.#announcedAt + ANNOUNCE_INTERVAL_MS) return this.#announcedAt + ANNOUNCE_INTERVAL_MS;
    stay.announced = gist;
    this.#announcedAt = at;
    this.#record([{ ts: now, kind: "window.changed" }]);
    return Infinity;
  }

  /** What was just read counts only if the window did not turn into something else meanwhile. */
  #lookAgain(stay: Stay): "same" | "other" | "forbidden" {
    const sight = attempt(() => look(this.observer, this.#gate, this.#policy.rules));
    if (sight?.front.title !== stay.sight.front.title) this.#lookAt = 0;
    if (sight && samePage(sight, stay.sight)) return "same";
    this.#lookAt = 0;
    return sight?.front.key === stay.sight.front.key && sight.verdict.kind === "excluded" ? "forbidden" : "other";
  }
}
