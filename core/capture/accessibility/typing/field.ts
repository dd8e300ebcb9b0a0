import { type CommitReason, MAX_FIELD_BYTES } from "../../../model.ts";
import type { Control, Excerpt, Observer } from "../../../ports/observer.ts";
import { scrub } from "../../../privacy/scrub/mod.ts";
import { type Edit, undo, vanishedTexts } from "./edits.ts";
import { CARET_CHARS, LongText, type Passage } from "./long_text.ts";
import { appeared, completeSent } from "./sent.ts";
import { addedText, changedLines } from "./typed_part.ts";
import { HOLD_MS, withoutUnfinished } from "./unfinished.ts";

/** A field has settled when it has not changed for this long. */
const IDLE_MS = 1500;
/** A longer text is read only around the caret. */
const WHOLE_CHARS = 64_000;
/** A text up to this long may be a message, and is read at each change in case the next one sends it. */
const MESSAGE_CHARS = 4000;
/** One change this large was not typed: it is a paste, or another document being loaded. */
const BULK_CHARS = 200;
/** A field that is emptied this soon after typing may have held more than was reported. */
const REPORT_LAG_MS = 500;
/** Text that comes faster than a character in this time is not typed by hand. */
const BURST_MS = 50;

/** Gives the lines on screen that were not there when it was last read. */
export type FreshLines = () => string[];

export interface Commit {
  reason: CommitReason;
  text: string;
  /** There is more in the field than `text`, and it could not be compared. */
  partial: boolean;
  /** The field's whole value, as far as it was read. */
  value: string;
}

/** Follows the value of one editable control, and says when it has settled and what was typed into it. */
export class Field {
  /** When it last changed by more than a person types at once. */
  bulkAt = -Infinity;
  /** The value when it was first seen, which was not typed under our eyes. */
  #baseline = "";
  #value = "";
  #partial = false;
  #shrinking = false;
  /** The changes that came after `#value` was read. */
  #unread: Edit[] = [];
  #sinceBulk: Edit[] = [];
  #loaded = false;
  /** The first value already had changes that were yet to be reported. */
  #behind = false;
  #long = new LongText();
  #settlesAt = Infinity;
  #committed = "";
  /** When it last changed. */
  #editedAt = -Infinity;
  /** When a browser's field was found empty, if nothing has been typed since. It may report that change again. */
  #clearedAt = -Infinity;
  /** The run of typing that is going on, or was the last. */
  #run = { from: -Infinity, until: -Infinity, chars: 0 };

  /** With `strict`, nothing of what the field already holds is ever committed, not even on a line that is edited. */
  constructor(
    private readonly observer: Observer,
    public control: Control,
    private readonly strict: boolean,
  ) {}

  get empty(): boolean {
    return this.#value === "";
  }

  /** Its value when it was last read, unless it is too long to be read whole. */
  get wholeValue(): string | undefined {
    return this.#partial ? undefined : this.#value;
  }

  get settlesAt(): number {
    return this.#settlesAt;
  }

  get due(): number {
    return Math.min(this.#settlesAt, this.#partial ? this.#long.due : Infinity);
  }

  /** Takes the present value as given. `early` are the changes that came before the control was known. */
  begin(early: Edit[], at: number): void {
    const known = this.#value;
    const answer = this.#ask();
    this.#read(answer);
    this.#behind = Boolean(answer.ahead);
    const before = early.reduceRight(undo, this.#value);
    if (before !== known) this.#baseline = before;
    this.#value = before;
    for (const edit of early) this.note(edit, at);
  }

  /** The last large change was a document being loaded: only what came after it was typed. */
  restart(at: number): void {
    this.#read();
    const typed = this.#sinceBulk.splice(0);
    this.forget();
    this.#value = this.#baseline = typed.reduceRight(undo, this.#value);
    for (const edit of typed) this.note(edit, at);
  }

  /** A document has just been loaded into it. */
  noteLoad(): void {
    this.#sinceBulk = [];
    this.#loaded = true;
  }

  /** Forgets what was typed, without reading. */
  forget(): void {
    this.#baseline = this.#value;
    this.#loaded = this.#behind = false;
    this.#unread = [];
    this.#long.take();
    this.#settlesAt = Infinity;
  }

  note(edit: Edit, at: number): void {
    if (this.#unread.length < MESSAGE_CHARS) this.#unread.push(edit);
    this.#long.note(edit, at);
    if (Math.max(edit.inserted?.length ?? 0, edit.removed?.length ?? 0) > BULK_CHARS) this.#noteBulk(at);
    else if (this.#sinceBulk.length < BULK_CHARS) this.#sinceBulk.push(edit);
    this.#editedAt = at;
    this.#settlesAt = at + IDLE_MS;
    if (!edit.inserted) return;
    this.#clearedAt = -Infinity;
    if (at - this.#run.until > REPORT_LAG_MS) this.#run = { from: at, until: at, chars: 0 };
    this.#run.until = at;
    this.#run.chars += edit.inserted.length;
  }

  /** Reads the value if it may be about to vanish or has settled. */
  advance(at: number, fresh?: FreshLines): Commit[] {
    if (this.#loaded) this.restart(at);
    const settled = at >= this.#settlesAt;
    const emptied = this.#unread.some((edit) => (edit.removed?.length ?? 0) > BULK_CHARS);
    if (settled) this.#settlesAt = Infinity;
    const short = !this.#partial && this.#value.length <= MESSAGE_CHARS;
    const cleared = settled || emptied || short ? this.#catchUp(at, fresh) : [];
    if (at >= this.#long.due) this.#lookAtCaret();
    return settled ? [...cleared, ...this.#commit("idle", this.#value, at - this.#editedAt >= HOLD_MS)] : cleared;
  }

  /** The focus has left it. With `readable` false, the last value read is used. */
  blur(at: number, readable: boolean): Commit[] {
    if (this.#loaded) this.forget();
    const unsettled = this.#settlesAt < Infinity;
    const cleared = readable ? this.#catchUp(at, undefined, true) : [];
    if (readable) this.#lookAtCaret();
    this.#settlesAt = Infinity;
    return unsettled ? [...cleared, ...this.#commit("blur", this.#value)] : cleared;
  }

  #noteBulk(at: number): void {
    this.bulkAt = at;
    this.#sinceBulk = [];
  }

  #lookAtCaret(): void {
    if (this.#partial) this.#long.look((chars) => this.observer.value(this.control, chars).text);
  }

  #ask(): Excerpt {
    return this.observer.value(this.control, this.#partial ? CARET_CHARS : WHOLE_CHARS);
  }

  #read({ text, partial }: Excerpt = this.#ask()): void {
    const shown = text.trim();
    // An empty composer often reads as its placeholder, but the same word can also be typed.
    const named = shown === this.control.label || this.control.hints.includes(shown);
    this.#value = !shown || (named && !this.#spells(shown)) ? "" : text;
    this.#partial = partial;
  }

  /** Whether the keys since the last read have made the value `text`. */
  #spells(text: string): boolean {
    const keys = this.#unread.map(({ inserted = "" }) => inserted);
    return (this.#value + keys.join("")).trim() === text && (text.length === 1 || !keys.includes(text));
  }

  #catchUp(at: number, fresh?: FreshLines, lastChance = false): Commit[] {
    if (this.#unread.length === 0) return [];
    const answer = this.#ask();
    // Changes that the value already has would be counted twice, so it is read again when they have come.
    if (answer.ahead && !lastChance) return [];
    let previous = this.#value;
    this.#read(answer);
    const edits = this.#unread.splice(0);
    if (this.#behind) {
      const before = edits.reduceRight(undo, this.#value);
      if (this.#baseline === previous) this.#baseline = before;
      previous = before;
    }
    this.#behind = false;
    const leapt = Math.abs(this.#value.length - previous.length) > BULK_CHARS && !this.#partial;
    if (leapt && at !== this.bulkAt) this.#noteBulk(at);
    if (this.#partial) return [];
    // Backspacing through a text is not clearing it.
    const vanished = vanishedTexts(previous, edits, this.#value)
      .filter(({ text }) => (text.length > 1 || !this.#shrinking) && at - this.#clearedAt > REPORT_LAG_MS);
    this.#shrinking = this.#value !== "" && this.#value.length < previous.length;
    const { from, until, chars } = this.#run;
    const late = at - until < REPORT_LAG_MS || edits.some(({ inserted = "" }) => /[\p{L}\p{N}]/u.test(inserted));
    const unsure = this.control.frames.length > 0 && vanished.some(({ whole }) => late || !whole);
    const lines = unsure && fresh ? fresh() : [];
    const burst = chars > 1 + (until - from) / BURST_MS;
    const commits = vanished.filter(({ text, whole }) => whole || appeared(text, lines)).flatMap(({ text }) => {
      const commit = this.#commit("cleared", late ? completeSent(text, lines, { burst }) : text);
      this.#baseline = this.#committed = "";
      return commit;
    });
    if (!this.#value) this.#baseline = "";
    if (commits.length && this.control.frames.length && !this.#value && this.#run.chars) this.#clearedAt = at;
    return commits;
  }

  #commit(reason: CommitReason, value: string, rested = true): Commit[] {
    const inLong = this.#long.take();
    const partial = this.#partial;
    return (partial ? inLong : [{ before: this.#baseline, after: value }]).flatMap((passage) => {
      const typed = this.#typedIn(passage);
      const text = reason === "cleared" ? typed : this.#finishedPart(typed, rested);
      if (!text || (reason !== "cleared" && text === this.#committed)) return [];
      this.#committed = text;
      // Begin a new draft before this one outgrows its cap, so that a long text is kept whole, in parts.
      if (reason === "idle" && text.length > MAX_FIELD_BYTES / 4) this.#baseline = value;
      return { reason, text, value, partial };
    });
  }

  /** `typed` without what may be the beginning of a secret. The field settles once more if that comes to nothing. */
  #finishedPart(typed: string, rested: boolean): string {
    const finished = withoutUnfinished(typed, { rested, label: this.control.label });
    if (finished !== typed && !rested) this.#settlesAt = this.#editedAt + HOLD_MS;
    return finished.trim();
  }

  /** Both are scrubbed whole before they are compared, since the label of a secret may be in the unchanged part. */
  #typedIn({ before, after }: Passage): string {
    // Where a long text does not say what changed, old and new cannot be told apart.
    if (after === before || (this.strict && this.#partial && !before)) return "";
    return (this.strict ? addedText : changedLines)(scrub(before), scrub(after, { typing: true }));
  }
}
