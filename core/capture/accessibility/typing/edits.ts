/** What can be told from the changes that a system reports of a field, between two reads of its value. */

import type { Signal } from "../../../ports/observer.ts";

export type Edit = Extract<Signal, { type: "edit" }>;

export const EMBEDDED_OBJECT = "\ufffc";

/** Roughly what `value` was before `edit`, which does not say where it happened. */
export function undo(value: string, { inserted = "", removed = "" }: Partial<Edit>): string {
  const at = value.lastIndexOf(inserted);
  return at < 0 ? value + removed : value.slice(0, at) + removed + value.slice(at + inserted.length);
}

export interface Vanished {
  text: string;
  /** If not, only most of it went: a browser reports a send and the start of the next message as one change. */
  whole: boolean;
}

/**
 * The texts that filled a field and were taken out of it in one go, between the reads that gave `previous` and `value`.
 * A message that is typed and sent at once is in neither read, but only in the change that removed it.
 */
export function vanishedTexts(previous: string, edits: Edit[], value: string): Vanished[] {
  const vanished: Vanished[] = [];
  let standing = previous;
  let shrinking = false;
  /** What stood before the removals that are going on, or "" once it has been counted. */
  let cut: string | undefined;
  for (const [i, { inserted = "", removed = "" }] of edits.entries()) {
    // Qt reports what is removed as so many spaces.
    const blanked = removed.length > 1 && removed.length === standing.length && !removed.trim();
    const taken = blanked ? standing : removed.replaceAll(EMBEDDED_OBJECT, "");
    const gone = taken.trim();
    if (gone && gone.length >= standing.trim().length) {
      const text = cut ?? (!shrinking || gone.length > 1 ? taken : "");
      if (text) vanished.push({ text, whole: cut === undefined });
      standing = "";
      cut &&= "";
    } else if (removed.includes(EMBEDDED_OBJECT) && edits[i + 1]?.inserted === EMBEDDED_OBJECT) {
      // A rich text editor empties itself by putting a new paragraph in the place of the old ones.
      const early = reportedEarly(edits, i, value);
      const text = standing.slice(0, standing.length - early.length).trimEnd();
      if (text && !shrinking) vanished.push({ text, whole: true });
      standing = early;
    } else if (removed.length === 1 && standing.endsWith(removed)) {
      standing = standing.slice(0, -removed.length);
      shrinking ||= gone !== "";
    } else if (gone.length > 1 && standing.includes(taken)) {
      cut ??= standing;
      standing = undo(standing, { inserted: taken });
      if (cut && standing.length <= cut.length / 2) {
        vanished.push({ text: cut, whole: false });
        cut = "";
      }
    }
    if (inserted) {
      shrinking = false;
      cut = undefined;
    }
    standing += inserted.replaceAll(EMBEDDED_OBJECT, "");
  }
  if (!value && !shrinking) {
    if (vanished.length === 0 && standing.trim()) vanished.push({ text: standing.trimEnd(), whole: true });
    // The field did end up empty, so the first text to go has gone for certain.
    else if (vanished[0]) vanished[0].whole = true;
  }
  // Some toolkits report every change as the whole text going out and coming in again.
  return vanished.filter(({ text, whole }, i) =>
    whole ? !continues(text, vanished[i + 1]?.text ?? value) : !value.startsWith(text)
  );
}

/** Chromium may report what is in a new paragraph just before the change at `swap`, which brings that paragraph in. */
function reportedEarly(edits: Edit[], swap: number, value: string): string {
  const early = edits[swap - 1]?.inserted ?? "";
  const since = edits.slice(swap).map(({ inserted = "" }) => inserted).join("").replaceAll(EMBEDDED_OBJECT, "");
  return value.startsWith(early) && value.trim().length > since.trim().length ? early : "";
}

/** Whether `later` is `earlier` with a little typed or taken away. */
function continues(earlier: string, later: string): boolean {
  const [short, long] = [earlier.trim(), later.trim()].sort((a, b) => a.length - b.length) as [string, string];
  if (short.length < earlier.trim().length / 2) return false;
  const half = Math.ceil(short.length / 2);
  return short.length > 0 && (long.startsWith(short.slice(0, half)) || long.endsWith(short.slice(-half)));
}
