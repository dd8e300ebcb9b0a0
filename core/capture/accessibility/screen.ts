import { MAX_FIELD_BYTES, MAX_SNAPSHOT_BYTES } from "../../model.ts";
import type { Excerpt, Observer, ReadFilter, Signal } from "../../ports/observer.ts";
import { admitText, type Source } from "../../privacy/admit_event.ts";
import { withoutOwnOutput } from "../../privacy/own_output/mod.ts";
import { scrub } from "../../privacy/scrub/mod.ts";
import type { OpenVerdict } from "./judged_window.ts";
import { attempt } from "../../ports/attempt.ts";
import type { Moment } from "../../base/clock.ts";
import type { Focus } from "./typing/focus.ts";
import type { Intake } from "../intake.ts";
import { ContentJudge } from "./content.ts";
import { Flicker, wordsOf } from "./flicker.ts";
import { withoutIconGlyphs } from "./icon_glyphs.ts";
import { SnapshotSchedule } from "./snapshot_schedule.ts";
import { changedLines } from "./typing/typed_part.ts";

/** A selection is recorded when it has stood for this long. */
const SELECTION_MS = 1000;
/** More is read than is kept, so that a secret that lies across the cut is seen whole. */
const OVERREAD = 2;
/** What stands for this long after it was read has been looked at, as each of a run of mails is. */
const LOOKED_AT_MS = 1200;
/** It is stored out of turn if the next read would take this many words with it. */
const TELLING_WORDS = 3;

/** What a read of the screen needs. */
export interface ScreenRead {
  verdict: OpenVerdict;
  snapshots: boolean;
  pollMs: number;
  /** Looks at the front window again, and says whether it is still the one that was to be read. */
  unchanged(): boolean;
}

/** What was read and checked, and waits for its turn. */
type Held = Excerpt & { readAt?: number; outdated?: boolean; lookedAt?: boolean };

/** The snapshots and selections of one visit. */
export class Screen {
  /** Whether any read has found text; undefined until one has been made. */
  hasText?: boolean;
  readonly content: ContentJudge;
  #schedule: SnapshotSchedule;
  #held?: Held;
  readonly #flicker = new Flicker();
  #shown = "";
  #selectionAt = Infinity;
  #selection = "";
  #suppressNext = false;

  constructor(
    private readonly observer: Observer,
    private readonly source: Source,
    private readonly intake: Intake,
    private readonly focus: Focus,
    at: number,
  ) {
    this.content = new ContentJudge(observer, intake.page.window);
    this.#schedule = new SnapshotSchedule(at);
  }

  get due(): number {
    return Math.min(this.#schedule.readAt, this.#selectionAt, this.#held ? this.#schedule.storeAt : Infinity);
  }

  note({ type }: Signal, at: number, typing: boolean): void {
    if (type === "selection") this.#selectionAt = at + SELECTION_MS;
    if (type !== "content" && type !== "edit") return;
    this.#schedule.changed(at, typing);
    if (!this.#held || this.#held.outdated) return;
    this.#held.outdated = true;
    this.#held.lookedAt ||= !typing && at - (this.#held.readAt ?? at) >= LOOKED_AT_MS;
  }

  /** Has the screen read by `at`, out of turn. */
  readBy(at: number): void {
    this.#schedule.hurry(at);
  }

  /** The present was erased: what is on screen and not yet stored stays out, and with `stored` the rest too. */
  suppress(at: number, { stored }: { stored: boolean }): void {
    if (stored) this.intake.lastSnapshot = "";
    this.#suppress(this.focus.terminal?.take(this.#shown) ?? this.#shown);
    // What is known to have changed is read at once, so that as little as can be of what comes next is taken with it.
    this.#suppressNext = this.#schedule.behind;
    if (this.#suppressNext) this.#schedule.hurry(at);
    this.#held = undefined;
    this.#selectionAt = Infinity;
  }

  /** Whether `text`, which has been scrubbed, may hold something that was erased. */
  suppresses(text: string): boolean {
    return this.#suppressNext || this.intake.erased.without(this.intake.page, text) !== text;
  }

  advance(reading: ScreenRead, moment: Moment): void {
    const { monotonicMs } = moment;
    if (monotonicMs >= this.#selectionAt) this.#readSelection(reading, moment);
    if (monotonicMs >= this.#schedule.readAt) {
      // Without snapshots the window is still looked at, since a page can change its URL and signal only new content.
      const found = reading.snapshots ? this.#read(reading, moment) : reading.unchanged();
      this.#schedule.read(monotonicMs, found, reading.pollMs);
      if (found && reading.snapshots) this.#watchForFlicker(monotonicMs);
    }
    if (!reading.snapshots) this.#held = undefined;
    if (this.#held && monotonicMs >= this.#schedule.storeAt) this.#store(this.#held, moment);
  }

  /** The lines on screen now that the last read did not find. */
  freshLines(verdict: OpenVerdict): string[] {
    // They are counted, since a message may be sent twice.
    const known = Map.groupBy(this.#shown.split("\n"), (line) => line);
    return this.#visible(verdict)?.text.split("\n").filter((line) => known.get(line)?.pop() === undefined) ?? [];
  }

  /** The user has gone elsewhere: records what was seen and not yet stored, without reading. */
  leave(moment: Moment): void {
    this.#holdUnseen();
    if (!this.#suppressNext) this.#release(moment);
  }

  /** A terminal's last sample is newer than any read of the window. */
  #holdUnseen(): void {
    const unseen = this.focus.terminal?.unseen;
    if (unseen !== undefined) this.#held = { text: unseen, partial: false };
  }

  #suppress(text: string): void {
    this.intake.erased.addUnstored(this.intake.page, changedLines(this.intake.lastSnapshot, admitText(text).text));
  }

  /** What is on screen. With `at`, a secret that is half typed at that time is left out. */
  #visible(verdict: OpenVerdict, at?: number, reader = verdict.reader()): Excerpt | undefined {
    const field: ReadFilter["field"] = (control, read) => {
      const value = reader.filter.field(control, read);
      this.content.noteField(control, value);
      return at === undefined ? value : this.focus.withoutHalfTyped(control, value, at);
    };
    const filter = { ...reader.filter, field };
    const seen = attempt(() => this.observer.visible(this.intake.page.window, filter, OVERREAD * MAX_SNAPSHOT_BYTES));
    if (seen && reader.outdated()) return this.#visible(verdict, at);
    return seen && { ...seen, text: reader.clean(seen.text) };
  }

  #read({ verdict, unchanged }: ScreenRead, moment: Moment): boolean {
    const at = moment.monotonicMs;
    const seen = this.#visible(verdict, at);
    this.hasText ||= Boolean(seen?.text.trim());
    this.content.noteRead(verdict, seen?.text ?? "", this.focus.control);
    if (!seen?.text.trim()) {
      this.#suppressNext &&= !seen;
      return false;
    }
    if (seen.text === this.#held?.text) this.#held.outdated = false;
    if (seen.text === this.#shown && !this.#suppressNext && this.focus.terminal?.unseen === undefined) return true;
    if (!unchanged()) return false;
    if (this.#wouldLose(seen.text)) this.#release(moment);
    this.#shown = seen.text;
    if (this.#suppressNext) this.#suppress(seen.text);
    else this.#held = { ...seen, readAt: at };
    this.#suppressNext = false;
    return true;
  }

  /** Whether holding `next` in its place would lose what the user has looked at. A terminal keeps such lines itself. */
  #wouldLose(next: string): boolean {
    if (!this.#held?.lookedAt || this.#flicker.active || this.focus.terminal) return false;
    return new Set(wordsOf(this.#held.text)).difference(new Set(wordsOf(next))).size >= TELLING_WORDS;
  }

  #watchForFlicker(at: number): void {
    const flickered = this.#flicker.active;
    this.#flicker.noteRead(withoutIconGlyphs(this.#shown), at);
    if (flickered || this.#flicker.active) this.#schedule.keepPace(at);
  }

  /** Stores what is held. Of a flickering screen it stores only what has stood, and goes on holding the whole. */
  #store({ text: visible, readAt }: Held, moment: Moment): void {
    const share = readAt === moment.monotonicMs ? this.#flicker.sift(readAt) : "whole";
    if (share === "whole") return this.#release(moment);
    this.#schedule.stored(moment.monotonicMs);
    if (share === "nothing") return;
    const { terminal } = this.focus;
    const text = withoutIconGlyphs(terminal?.withoutHalfTyped(visible) ?? visible);
    const snapshot = { ts: moment.wallMs, kind: "content.snapshot", text, terminal: Boolean(terminal) } as const;
    this.intake.record(this.source, { ...snapshot, truncated: true }, share.passing);
  }

  #release({ wallMs, monotonicMs }: Moment): void {
    if (this.#held?.outdated) this.#holdUnseen();
    if (!this.#held) return;
    const { text: visible, partial, readAt = monotonicMs, outdated } = this.#held;
    this.#held = undefined;
    const { terminal } = this.focus;
    const text = withoutIconGlyphs(terminal?.take(visible) ?? visible);
    // Under a later time, a draft that has since been deleted would look like a message that was sent.
    const ts = outdated ? wallMs - Math.max(0, Math.round(monotonicMs - readAt)) : wallMs;
    const snapshot = { ts, kind: "content.snapshot", text, truncated: partial, terminal: Boolean(terminal) } as const;
    if (this.intake.record(this.source, snapshot)) this.#schedule.stored(monotonicMs);
  }

  #readSelection({ verdict, unchanged }: ScreenRead, { wallMs }: Moment): void {
    this.#selectionAt = Infinity;
    const seen = attempt(() =>
      this.observer.selection(this.intake.page.window, verdict.reader("selection").filter, OVERREAD * MAX_FIELD_BYTES)
    );
    const previous = this.#selection;
    this.#selection = seen?.text ?? "";
    if (!seen?.text.trim() || seen.text === previous || !this.#safeAlone(seen.text, verdict) || !unchanged()) return;
    const selected = { element: this.focus.control, text: seen.text, truncated: seen.partial };
    this.intake.record(this.source, { ts: wallMs, kind: "selection.changed", ...selected });
  }

  /**
   * A selection comes without what is around it: a password without its label, an old answer without its fence. So it
   * is kept only if cleaning the screen around it takes nothing from it that cleaning it alone would leave.
   */
  #safeAlone(selection: string, verdict: OpenVerdict): boolean {
    const reader = verdict.reader();
    const seen = this.#visible(verdict, undefined, reader);
    if (!seen || withoutOwnOutput(selection) !== selection) return false;
    const cleaned = admitText(seen.text, { withoutErased: this.intake.erased.filterFor(this.intake.page) }).text;
    const words = scrub(selection, { typing: true }).match(/\S+/g) ?? [];
    const shown = `${seen.text}\n${reader.uncleaned()}`;
    return words.every((word) => cleaned.includes(word) || !shown.includes(word));
  }
}
