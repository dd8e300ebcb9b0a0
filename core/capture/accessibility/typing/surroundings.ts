/** A box with no label of its own is named by the text around it, so what is typed there is judged in that text. */

import { MAX_SNAPSHOT_BYTES } from "../../../model.ts";
import type { Control, Observer, ReadFilter, WindowKey } from "../../../ports/observer.ts";
import { labelledSecret } from "../../../privacy/windows/field_labels.ts";
import { findSecrets } from "../../../privacy/scrub/find.ts";
import type { OpenVerdict } from "../judged_window.ts";

/** The text on screen on either side of a box. */
export interface Surroundings {
  before: string;
  after: string;
}

/** Stands for the box while the screen is read. It is a noncharacter. */
const MARK = "\ufdd1";
const REACH = 600;
/** A longer line above a box is a sentence or a message, and not its caption. */
const CAPTION = /^(?:[^\n]{1,48}[:：]|(?:\S+ ){0,3}\S*[^\s?.!])$/;

/** Whether the control is a box in a form, as against an editor or a composer that says what it is. */
export function takesCaption({ role, label, frames }: Control): boolean {
  return role === "text_field" || (frames.length > 0 && !label);
}

/** Reads the screen around `box`. Both sides are empty if it is not on screen. */
export function readSurroundings(
  observer: Observer,
  window: WindowKey,
  verdict: OpenVerdict,
  box: Control,
): Surroundings {
  const { filter } = verdict.reader();
  const field: ReadFilter["field"] = (control, read) => {
    const value = filter.field(control, read);
    return control.key === box.key ? MARK : value;
  };
  const { text } = observer.visible(window, { ...filter, field }, MAX_SNAPSHOT_BYTES);
  const at = text.indexOf(MARK);
  if (at < 0) return { before: "", after: "" };
  return { before: text.slice(Math.max(0, at - REACH), at), after: text.slice(at + 1, at + REACH) };
}

/** Whether `box` has no label, and the caption before it names a secret. */
export function captionedSecret(box: Control, { before }: Surroundings): boolean {
  const caption = before.trimEnd().split(/[\n\t]/).at(-1)!.trim();
  return !box.label && CAPTION.test(caption) && labelledSecret({ ...box, label: caption });
}

/** Whether `typed`, which has been scrubbed, holds a secret when it is read in its place. */
export function secretInPlace(typed: string, { before, after }: Surroundings): boolean {
  const secrets = findSecrets(before + typed + after);
  return secrets.some(({ start, end }) => start < before.length + typed.length && end > before.length);
}
