/**
 * How a field is followed. Signals say that it has changed, a read says what it holds, and what was typed is the
 * difference between that value and the draft's baseline. A change puts the field in the phase `typing`. When the
 * changes stop, it commits and is `settled`, or `holding` if its end may be the start of a secret: then it commits once
 * more after a longer rest. It also commits when it loses the focus, and when its text vanishes, as a sent message does.
 */

import { type CommitReason, MAX_FIELD_BYTES } from "../../../model.ts";
import type { Control, Excerpt, Observer } from "../../../ports/observer.ts";
import { scrub } from "../../../privacy/scrub/mod.ts";
import { type Edit, undo, vanishedTexts } from "./edits.ts";
import { CARET_CHARS, LongText, type Passage } from "./long_text.ts";
import { BULK_CHARS, Rhythm } from "./rhythm.ts";
import { appeared, completeSent } from "./sent.ts";
import { slides, SlidingText } from "./sliding_text.ts";
import { addedText, changedLines } from "./typed_part.ts";
import { HOLD_MS, withoutUnfinished } from "./unfinished.ts";

/** A field has settled when it has not changed for this long. */
const IDLE_MS = 1500;
/** A longer text is read only around the caret. */
const WHOLE_CHARS = 64_000;
/** A text up to this long may be a message, and is read at each change in case the next one sends it. */
const MESSAGE_CHARS = 4000;
/** The keys in a longer one are taken together, this often. */
const GATHER_MS = 400;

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

type Phase = { is: "settled" } | { is: "typing" | "holding"; editedAt: number };

/** The text that is being written. */
interface Draft {
  /** What the field held before, which was not typed under our eyes. */
  baseline: string;
  /**
   * The baseline is `ahead` while it has changes that are yet to be reported, and `replaced` once a document has been
   * loaded over it. The next read puts either right.
   */
  standing: "firm" | "ahead" | "replaced";
  /** The text of the last commit. */
  committed: string;
}

/** What the last read gave. */
interface LastRead {
  value: string;
  /** The text is too long to be read whole. */
  partial: boolean;
  /** It was shorter than the read before, as when the user is backspacing. */
  shrinking: boolean;
}

/** Follows the value of one editable control, and says when it has settled and what was typed into it. */
export class Field {
  #phase: Phase = { is: "settled" };
  #draft: Draft = { baseline: "", standing: "firm", committed: "" };
  #last: LastRead = { value: "", partial: false, shrinking: false };
  /** The changes that came after the last read. */
  #unread: Edit[] = [];
  readonly #rhythm = new Rhythm();
  readonly #long: LongText | SlidingText;

  /** With `strict`, nothing of what the field already holds is ever committed, not even on a line that is edited. */
  constructor(
    private readonly observer: Observer,
    public control: Control,
    private readonly strict: boolean,
  ) {
    this.#long = slides(control) ? new SlidingText() : new LongText();
  }

  get empty(): boolean {
    return this.#last.value === "";
  }

  /** Its value when it was last read, unless it is too long to be read whole. */
  get wholeValue(): string | undefined {
    return this.#last.partial ? undefined : this.#last.value;
  }

  get settlesAt(): number {
    if (this.#phase.is === "settled") return Infinity;
    return this.#phase.editedAt + (this.#phase.is === "typing" ? IDLE_MS : HOLD_MS);
  }

  /** For how long the next changes may wait, since it will not be read before they stop. */
  get gatherMs(): number {
    const isDocument = !this.#last.partial && this.#last.value.length > MESSAGE_CHARS;
    return isDocument && this.#phase.is === "typing" ? GATHER_MS : 0;
  }

  /** When it last changed by more than a person types at once. */
  get bulkAt(): number {
    return this.#rhythm.bulk.at;
  }

  get due(): number {
    return Math.min(this.settlesAt, this.#last.partial ? this.#long.due : Infinity);
  }

  /** Takes the present value as given. `early` are the changes that came before the control was known. */
  begin(early: Edit[], at: number): void {
    const known = this.#last.value;
    const answer = this.#ask();
    this.#read(answer);
    if (this.#long instanceof SlidingText) this.#long.begin(answer.text);
    if (this.#draft.standing !== "replaced") this.#draft.standing = answer.ahead ? "ahead" : "firm";
    const before = this.#valueBefore(early);
    if (before !== known) this.#draft.baseline = before;
    this.#last.value = before;
    for (const edit of early) this.note(edit, at);
  }

  /** The last large change was a document being loaded: only what came after it was typed. */
  restart(at: number): void {
    this.#read();
    const typed = this.#rhythm.bulk.since.splice(0);
    this.forget();
    this.#last.value = typed.reduceRight(undo, this.#last.value);
    this.#draft.baseline = this.#last.value;
    for (const edit of typed) this.note(edit, at);
  }

  /** A document has just been loaded into it. */
  noteLoad(): void {
    this.#rhythm.bulk.since = [];
    this.#draft.standing = "replaced";
  }

  /** Forgets what was typed, without reading. */
  forget(): void {
    this.#draft.baseline = this.#last.value;
    this.#draft.standing = "firm";
    this.#unread = [];
    this.#long.take();
    this.#phase = { is: "settled" };
  }

  note(edit: Edit, at: number): void {
    if (this.#unread.length < MESSAGE_CHARS) this.#unread.push(edit);
    this.#long.note(edit, at);
    this.#rhythm.note(edit, at);
    this.#phase = { is: "typing", editedAt: at };
  }

  /** Reads the value if it may be about to vanish or has settled. */
  advance(at: number, fresh?: FreshLines): Commit[] {
    if (this.#draft.standing === "replaced") this.restart(at);
    const phase = this.#phase;
    const settled = phase.is !== "settled" && at >= this.settlesAt;
    const emptied = this.#unread.some((edit) => (edit.removed?.length ?? 0) > BULK_CHARS);
    if (settled) this.#phase = { is: "settled" };
    const short = !this.#last.partial && this.#last.value.length <= MESSAGE_CHARS;
    const cleared = settled || emptied || short ? this.#catchUp(at, fresh) : [];
    if (at >= this.#long.due) this.#lookAtCaret();
    if (!settled) return cleared;
    const restingSince = at - phase.editedAt < HOLD_MS ? phase.editedAt : undefined;
    return [...cleared, ...this.#commit("idle", this.#last.value, restingSince)];
  }

  /** The focus has left it. With `readable` false, the last value read is used. */
  blur(at: number, readable: boolean): Commit[] {
    if (this.#draft.standing === "replaced") this.forget();
    const unsettled = this.#phase.is !== "settled";
    const cleared = readable ? this.#catchUp(at, undefined, true) : [];
    if (readable) this.#lookAtCaret();
    this.#phase = { is: "settled" };
    return unsettled ? [...cleared, ...this.#commit("blur", this.#last.value)] : cleared;
  }

  /**
   * What the field held before `edits`, which the last read already has. Some systems do not say what an edit was, and
   * GTK 4 must not be asked. A line that was edited is committed whole, so a box of one line then counts as having been
   * empty.
   */
  #valueBefore(edits: Edit[]): string {
    const untold = edits.some(({ inserted, removed }) => inserted === undefined && removed === undefined);
    return untold && !this.strict && this.control.role === "text_field"
      ? ""
      : edits.reduceRight(undo, this.#last.value);
  }

  #lookAtCaret(): void {
    if (this.#last.partial) this.#long.look((chars) => this.observer.value(this.control, chars).text);
  }

  #ask(): Excerpt {
    const nearCaret = this.#last.partial && !slides(this.control);
    return this.observer.value(this.control, nearCaret ? CARET_CHARS : WHOLE_CHARS);
  }

  #read({ text, partial }: Excerpt = this.#ask()): void {
    const shown = text.trim();
    // An empty composer often reads as its placeholder, but the same word can also be typed.
    const named = shown === this.control.label || this.control.hints.includes(shown);
    this.#last.value = !shown || (named && !this.#spells(shown)) ? "" : text;
    this.#last.partial = partial || slides(this.control);
  }

  /** Whether the keys since the last read have made the value `text`. */
  #spells(text: string): boolean {
    const keys = this.#unread.map(({ inserted = "" }) => inserted);
    return (this.#last.value + keys.join("")).trim() === text && (text.length === 1 || !keys.includes(text));
  }

  #catchUp(at: number, fresh?: FreshLines, lastChance = false): Commit[] {
    if (this.#unread.length === 0) return [];
    const answer = this.#ask();
    // Changes that the value already has would be counted twice, so it is read again when they have come.
    if (answer.ahead && !lastChance) return [];
    let previous = this.#last.value;
    this.#read(answer);
    const edits = this.#unread.splice(0);
    if (this.#draft.standing === "ahead") {
      const before = this.#valueBefore(edits);
      if (this.#draft.baseline === previous) this.#draft.baseline = before;
      previous = before;
    }
    this.#draft.standing = "firm";
    const leapt = Math.abs(this.#last.value.length - previous.length) > BULK_CHARS && !this.#last.partial;
    if (leapt && at !== this.bulkAt) this.#rhythm.bulk = { at, since: [] };
    return this.#last.partial ? [] : this.#commitVanished(previous, edits, at, fresh);
  }

  /** Commits the texts that `edits` took out of the field since it held `previous`. */
  #commitVanished(previous: string, edits: Edit[], at: number, fresh?: FreshLines): Commit[] {
    // Backspacing through a text is not clearing it.
    const vanished = vanishedTexts(previous, edits, this.#last.value)
      .filter(({ text }) => (text.length > 1 || !this.#last.shrinking) && !this.#rhythm.echoesSend(at));
    this.#last.shrinking = this.#last.value !== "" && this.#last.value.length < previous.length;
    const late = this.#rhythm.mayLag(at) || edits.some(({ inserted = "" }) => /[\p{L}\p{N}]/u.test(inserted));
    const unsure = this.control.frames.length > 0 && vanished.some(({ whole }) => late || !whole);
    const lines = unsure && fresh ? fresh() : [];
    const { burst } = this.#rhythm;
    const commits = vanished.filter(({ text, whole }) => whole || appeared(text, lines)).flatMap(({ text }) => {
      const commit = this.#commit("cleared", late ? completeSent(text, lines, { burst }) : text);
      this.#draft = { baseline: "", standing: "firm", committed: "" };
      return commit;
    });
    if (!this.#last.value) this.#draft.baseline = "";
    if (commits.length && this.control.frames.length && !this.#last.value) this.#rhythm.noteSend(at);
    return commits;
  }

  /** `restingSince` is the time of the last change, if more may yet be typed. */
  #commit(reason: CommitReason, value: string, restingSince?: number): Commit[] {
    const inLong = this.#long.take();
    const partial = this.#last.partial;
    return (partial ? inLong : [{ before: this.#draft.baseline, after: value }]).flatMap((passage) => {
      const typed = this.#typedIn(passage);
      const text = reason === "cleared" ? typed : this.#finishedPart(typed, restingSince);
      if (!text || (reason !== "cleared" && text === this.#draft.committed)) return [];
      this.#draft.committed = text;
      // Begin a new draft before this one outgrows its cap, so that a long text is kept whole, in parts.
      if (reason === "idle" && text.length > MAX_FIELD_BYTES / 4) this.#draft.baseline = value;
      return { reason: reason === "cleared" && this.control.editsDocument ? "blur" : reason, text, value, partial };
    });
  }

  /** `typed` without what may be the beginning of a secret. The field settles once more if that comes to nothing. */
  #finishedPart(typed: string, restingSince?: number): string {
    const rested = restingSince === undefined;
    const finished = withoutUnfinished(typed, { rested, label: this.control.label });
    if (finished !== typed && !rested) this.#phase = { is: "holding", editedAt: restingSince };
    return finished.trim();
  }

  /** Both are scrubbed whole before they are compared, since the label of a secret may be in the unchanged part. */
  #typedIn({ before, after }: Passage): string {
    // Where a long text does not say what changed, old and new cannot be told apart.
    if (after === before || (this.strict && this.#last.partial && !before)) return "";
    return (this.strict ? addedText : changedLines)(scrub(before), scrub(after, { typing: true }));
  }
}
