import type { Edit } from "./edits.ts";

/** One change this large was not typed: it is a paste, or another document being loaded. */
export const BULK_CHARS = 200;
/** A field that is emptied this soon after typing may have held more than was reported. */
const REPORT_LAG_MS = 500;
/** Text that comes faster than a character in this time is not typed by hand. */
const BURST_MS = 50;

/** What the size and timing of a field's changes tell about them. */
export class Rhythm {
  /** The last change that was more than a person types at once, and the changes since. */
  bulk: { at: number; since: Edit[] } = { at: -Infinity, since: [] };
  /** The run of typing that is going on, or was the last. */
  #run = { from: -Infinity, until: -Infinity, chars: 0 };
  /** When a browser's field was found empty, if nothing has been typed since. */
  #sentAt = -Infinity;

  get burst(): boolean {
    return this.#run.chars > 1 + (this.#run.until - this.#run.from) / BURST_MS;
  }

  note(edit: Edit, at: number): void {
    if (Math.max(edit.inserted?.length ?? 0, edit.removed?.length ?? 0) > BULK_CHARS) this.bulk = { at, since: [] };
    else if (this.bulk.since.length < BULK_CHARS) this.bulk.since.push(edit);
    if (!edit.inserted) return;
    this.#sentAt = -Infinity;
    if (at - this.#run.until > REPORT_LAG_MS) this.#run = { from: at, until: at, chars: 0 };
    this.#run.until = at;
    this.#run.chars += edit.inserted.length;
  }

  noteSend(at: number): void {
    if (this.#run.chars) this.#sentAt = at;
  }

  /** Whether a browser may still be reporting the last send over again. */
  echoesSend(at: number): boolean {
    return at - this.#sentAt <= REPORT_LAG_MS;
  }

  /** Whether there may be keys that have not been reported yet. */
  mayLag(at: number): boolean {
    return at - this.#run.until < REPORT_LAG_MS;
  }
}
