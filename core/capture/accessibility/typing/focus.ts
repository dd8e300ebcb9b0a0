import type { Control, Observer, Signal, WindowKey } from "../../../ports/observer.ts";
import type { SourceReport } from "../../../privacy/admit_event.ts";
import { LruCache } from "../../../base/lru_cache.ts";
import { scrub } from "../../../privacy/scrub/mod.ts";
import { attempt } from "../../../ports/attempt.ts";
import type { Moment } from "../../../base/clock.ts";
import { type Edit, EMBEDDED_OBJECT } from "./edits.ts";
import { type Commit, Field, type FreshLines } from "./field.ts";
import type { OpenVerdict } from "../judged_window.ts";
import { captionedSecret, readSurroundings, secretInPlace, type Surroundings, takesCaption } from "./surroundings.ts";
import { TerminalTail } from "../terminal.ts";
import { HOLD_MS, withoutUnfinished } from "./unfinished.ts";

/** How many fields are remembered, so that a draft that the user comes back to stays one text. */
const REMEMBERED_FIELDS = 16;
const REMEMBERED_WINDOWS = 256;
/** Changes to a control that is not known to have the focus are kept this long, in case the news is on its way. */
const EARLY_MS = 1000;
const MAX_EARLY_EDITS = 1000;
/** An editor may load its file this long after its window has appeared. */
const OPENING_MS = 1500;
/** Outside a browser, more than this in one change did not come from the keyboard. */
const KEYED_CHARS = 8;

/** Follows the keyboard focus from field to field, and turns what settles in them into events. */
export class Focus {
  terminal?: TerminalTail;
  #field?: Field;
  #fields = new LruCache<Field>(REMEMBERED_FIELDS);
  #early: { edit: Edit; at: number }[] = [];
  #askAt = 0;
  #askedAt = -Infinity;
  /** Recording has been interrupted, so any text that is found in a field may have been typed meanwhile. */
  #strict = false;
  /** How often each window's fields have come to hold text that is not to be recorded. */
  #distrusted = new LruCache<number>(REMEMBERED_WINDOWS);
  #verdict?: OpenVerdict;
  #firstSeen = new LruCache<number>(REMEMBERED_WINDOWS);
  #openingUntil = 0;
  /** When the focused field was found after just one change in a page, if nothing has been typed since. */
  #filledAt = -Infinity;
  /** What stands around the focused box. It is read when the box is first typed in. */
  #surroundings?: Surroundings;
  /** When each control last changed. */
  #editedAt = new LruCache<number>(REMEMBERED_WINDOWS);

  constructor(private readonly observer: Observer) {}

  get control(): Control | undefined {
    return (this.#field ?? this.terminal)?.control;
  }

  get due(): number {
    return Math.min(this.#askAt, this.#field?.due ?? Infinity, this.terminal?.due ?? Infinity);
  }

  get gatherMs(): number {
    return this.#field?.gatherMs ?? 0;
  }

  get unsettled(): boolean {
    return (this.#field?.settlesAt ?? Infinity) < Infinity;
  }

  /** Returns whether the signal is of typing in the focused field. */
  note(signal: Signal, at: number): boolean {
    if (signal.type === "focus") this.#askAt = 0;
    // Chromium reports what a page's field comes with as inserted, just before it says that the page has loaded.
    if (signal.type === "window" && at - this.#filledAt < EARLY_MS) this.#field?.noteLoad();
    if (signal.type === "edit" || signal.type === "content") this.terminal?.note(at);
    if (signal.type !== "edit" || signal.control === this.terminal?.control.key) return false;
    if (this.#isLoad(signal, at)) {
      this.#early = [];
      if (signal.control === this.#field?.control.key) this.#field.noteLoad();
      return false;
    }
    this.#editedAt.set(signal.control, at);
    if (signal.control === this.#field?.control.key) {
      this.#field.note(signal, at);
      this.#filledAt = -Infinity;
      // Some password fields can be told from plain ones only once they hold something.
      if (this.#field.empty) this.#askAt = 0;
      return true;
    }
    if (this.#early.length < MAX_EARLY_EDITS) this.#early.push({ edit: signal, at });
    // Not every toolkit announces the focus, but a change may show where it is.
    if (!this.#early.slice(0, -1).some(({ edit }) => edit.control === signal.control)) {
      this.#askAt = Math.min(this.#askAt, this.#askedAt + EARLY_MS);
    }
    return false;
  }

  advance(window: WindowKey, verdict: OpenVerdict, moment: Moment, fresh: FreshLines): SourceReport[] {
    const { monotonicMs } = moment;
    this.#firstSeen.set(window, this.#firstSeen.get(window) ?? monotonicMs);
    this.#openingUntil = this.#firstSeen.get(window)! + OPENING_MS;
    // A field that is about to settle is looked at again, since it may have become a password field.
    const left = Math.min(this.#askAt, this.#field?.settlesAt ?? Infinity) <= monotonicMs
      ? this.#refocus(window, verdict, moment)
      : [];
    this.#early = this.#early.filter((early) => monotonicMs - early.at < EARLY_MS);
    attempt(() => this.terminal?.advance(monotonicMs));
    const commits = attempt(() => this.#field?.advance(monotonicMs, fresh)) ?? [];
    if (commits.length || this.unsettled) this.#lookAround(window, verdict);
    return [...left, ...this.#reports(commits, moment)];
  }

  /** `value`, which the control shows, without a secret that is only half typed. */
  withoutHalfTyped({ key, role, label }: Control, value: string, at: number): string {
    const editedAt = this.#editedAt.get(key);
    if (editedAt === undefined || role === "terminal") return value;
    const kept = withoutUnfinished(scrub(value, { typing: true }), { rested: at - editedAt >= HOLD_MS, label });
    return kept === scrub(value) ? value : kept;
  }

  /** The focus has gone elsewhere. With `readable` false nothing more is read. */
  leave(moment: Moment, readable: boolean): SourceReport[] {
    const field = this.#field;
    const commits = field &&
      (attempt(() => field.blur(moment.monotonicMs, readable)) ?? field.blur(moment.monotonicMs, false));
    const reports = this.#reports(commits ?? [], moment);
    this.#letGo();
    return reports;
  }

  /** The window has a new title since `at`. A large change at about that time was another document being loaded. */
  retitled(at: number): void {
    if (this.#field && Math.abs(this.#field.bulkAt - at) < EARLY_MS) attempt(() => this.#field?.restart(at + EARLY_MS));
  }

  /** Drops what is unsettled, and sees to it that nothing now in any field is later taken for typing. */
  drop(): void {
    this.#letGo();
    this.#fields = new LruCache(REMEMBERED_FIELDS);
    this.#early = [];
    this.#strict = true;
  }

  /** Sees to it that nothing now in a field of this window is taken for typing when it next has the focus. */
  distrust(window: WindowKey): void {
    this.#distrusted.set(window, (this.#distrusted.get(window) ?? 0) + 1);
  }

  /** The same for the focused field, which is in `window`. What is unsettled in it is dropped. */
  dropField(window: WindowKey): void {
    this.distrust(window);
    this.#field = undefined;
    this.#early = [];
    this.#askAt = 0;
  }

  /** Drops what is unsettled in the focused field, whose window may no longer be recorded. */
  abandon(): void {
    this.#field?.forget();
    this.#letGo();
  }

  #letGo(): void {
    this.#field = undefined;
    this.terminal = undefined;
    this.#askAt = 0;
  }

  #lookAround(window: WindowKey, verdict: OpenVerdict): void {
    const box = this.#field?.control;
    if (!box || this.#surroundings || !takesCaption(box)) return;
    this.#surroundings = attempt(() => readSurroundings(this.observer, window, verdict, box));
    if (this.#surroundings && captionedSecret(box, this.#surroundings)) verdict.noteSecret(box);
  }

  /** What is typed in a box is kept only once its surroundings have been read, and do not show it to be a secret. */
  #safeInPlace(control: Control, text: string): boolean {
    return !takesCaption(control) || (this.#surroundings !== undefined && !secretInPlace(text, this.#surroundings));
  }

  #isLoad({ inserted = "" }: Edit, at: number): boolean {
    const control = this.#field?.control;
    const inEditor = !this.#verdict?.browser && (!control || control.role === "text_area");
    // A mail program puts the message that is answered into its rich text editor as a few objects.
    const bulky = inserted.length > KEYED_CHARS || inserted.includes(EMBEDDED_OBJECT);
    return inEditor && at < this.#openingUntil && bulky;
  }

  #refocus(window: WindowKey, verdict: OpenVerdict, moment: Moment): SourceReport[] {
    const control = attempt(() => this.observer.focus(window));
    this.#askedAt = moment.monotonicMs;
    const allowed = control && verdict.mayRead(control);
    const same = control === undefined || control?.key === this.control?.key;
    if (control && same && !allowed) this.abandon();
    const left = same ? [] : this.leave(moment, true);
    this.#verdict = verdict;
    const followed = control !== undefined &&
      (same || !allowed || attempt(() => this.#follow(window, control, moment.monotonicMs)));
    this.#askAt = followed ? Infinity : moment.monotonicMs + EARLY_MS;
    return left;
  }

  #follow(window: WindowKey, control: Control, at: number): true {
    if (control.role === "terminal") this.terminal = new TerminalTail(this.observer, control, this.#verdict!);
    else if (control.editable) {
      const distrusted = this.#distrusted.get(window) ?? 0;
      const key = `${distrusted} ${control.key}`;
      const field = this.#fields.get(key) ?? new Field(this.observer, control, this.#strict || distrusted > 0);
      field.control = control;
      const early = this.#early.map(({ edit }) => edit).filter((edit) => edit.control === control.key);
      field.begin(early, at);
      this.#surroundings = undefined;
      if (field.wholeValue !== undefined) this.#verdict!.noteValue(control, field.wholeValue);
      this.#filledAt = control.frames.length > 0 && early.length === 1 ? at : -Infinity;
      this.#fields.set(key, field);
      this.#field = field;
    }
    this.#early = [];
    return true;
  }

  #reports(commits: Commit[], { wallMs }: Moment): SourceReport[] {
    return commits.flatMap(({ reason, text, value, partial }) => {
      const { control } = this.#field!;
      if (!partial) this.#verdict?.noteValue(control, value);
      if (!this.#verdict?.mayKeep(control, value) || !this.#safeInPlace(control, text)) return [];
      return { ts: wallMs, kind: "text.committed", reason, element: control, text, truncated: partial };
    });
  }
}
