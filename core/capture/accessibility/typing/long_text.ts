import { MAX_FIELD_BYTES } from "../../../model.ts";
import type { Edit } from "./edits.ts";

/** How much of the text around the caret is read, besides what was typed. */
export const CARET_CHARS = 1000;
/** Typing is looked for this soon, before the caret can have gone far. */
const LOOK_MS = 400;
/** Less than this turns up anywhere by chance. */
const TELLING_CHARS = 4;

/** A part of a text, without and with what was typed into it. */
export interface Passage {
  before: string;
  after: string;
}

/** Toolkits do not report a line break or a space as the character that the text then has. */
const flat = (text: string): string => text.replace(/\s/g, " ");

/** The longest end of `typed` that `around` holds. */
function endIn(around: string, typed: string): string {
  let found = 0;
  let lacking = typed.length + 1;
  while (lacking - found > 1) {
    const length = (found + lacking) >> 1;
    if (around.includes(typed.slice(-length))) found = length;
    else lacking = length;
  }
  return found < Math.min(typed.length, TELLING_CHARS) ? "" : typed.slice(typed.length - found);
}

/** `around` without the `typed` that ends nearest to its middle, where the caret is. */
function without(around: string, typed: string): string {
  const ideal = Math.max(0, (around.length >> 1) - typed.length);
  const at = [flat(around).lastIndexOf(typed, ideal), flat(around).indexOf(typed, ideal)].filter((at) => at >= 0)
    .sort((a, b) => Math.abs(a - ideal) - Math.abs(b - ideal))[0]!;
  return around.slice(0, at) + around.slice(at + typed.length);
}

/** Finds the passages that are typed in, in a text too long to be read whole. */
export class LongText {
  /** When `look` should be called. */
  due = Infinity;
  /** What was typed in one run, at the latest place; undefined if the system does not say. */
  #typed?: string = "";
  #latest?: Passage;
  #earlier: Passage[] = [];

  note({ inserted, removed }: Edit, at: number): void {
    this.due = Math.min(this.due, at + LOOK_MS);
    if (inserted === undefined && removed === undefined) return this.#typed = undefined;
    const typed = this.#typed ?? "";
    // Qt reports what is removed as so many spaces.
    const takenBack = removed && (!removed.trim() || typed.endsWith(flat(removed)));
    const left = takenBack ? typed.slice(0, -removed.length) : typed;
    this.#typed = (left + flat(inserted ?? "")).slice(-MAX_FIELD_BYTES);
  }

  /** `read` gives that many characters around the caret. */
  look(read: (chars: number) => string): void {
    if (this.due === Infinity) return;
    this.due = Infinity;
    if (this.#typed === "") return this.#latest = undefined;
    const after = read(CARET_CHARS + 2 * (this.#typed?.length ?? 0));
    if (this.#typed === undefined) return void (this.#latest = { before: "", after });
    const here = endIn(flat(after), this.#typed);
    if (here !== this.#typed) {
      if (this.#latest) this.#earlier.push(this.#latest);
      this.#typed = here;
    }
    this.#latest = here ? { before: without(after, here), after } : undefined;
  }

  /** The passages that were typed in since the last call. */
  take(): Passage[] {
    const passages = this.#earlier.splice(0).concat(this.#latest ?? []);
    this.#latest = undefined;
    this.#typed = "";
    this.due = Infinity;
    return passages;
  }
}
