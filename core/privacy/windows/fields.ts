/** Which fields hold secrets. It remembers what it has seen, since "show password" takes the signs away. */

import type { Control, WindowKey } from "../../ports/observer.ts";
import { explainsNumber, labelledSecret, namesOtherNumber } from "./field_labels.ts";
import { isHiddenInput, isTerminalKeyboard } from "./hidden_inputs.ts";
import { LastingSet, LruCache } from "../../base/lru_cache.ts";

/** A field that was read, and what it held. */
export interface ReadField {
  control: Control;
  value: string;
}

export interface Fields {
  /** The control is a secret's field from now on. */
  noteSecret(window: WindowKey, control: Control): void;
  /** Takes note if the last of `boxes`, which were read in this order, ends a row for a card number or a phrase. */
  noteRow(window: WindowKey, boxes: ReadField[]): void;
  /** Whether the control is known to be one of the boxes of a card number or a recovery phrase. */
  isInRow(window: WindowKey, control: Control): boolean;
  /** Whether the control is, or ever was, a secret's field. */
  isSecret(window: WindowKey, control: Control): boolean;
  /** Whether `value` is a row of dots, with which a plain box hides a secret. If so, the box is a secret's from now on. */
  isMasked(window: WindowKey, control: Control, value: string): boolean;
  /** Whether `value` may be one box's share of a card number, code or phrase. Ask in the order the boxes are read or typed in. */
  isPiece(window: WindowKey, control: Control, value: string): boolean;
}

/** What one box of a split card number or code holds. The longest group on a card has six digits. */
const PIECE = /^(?:\p{Nd}{1,6}|[\p{L}\p{N}]|(?=.*\d)[A-Z\d]{2,4})$/u;
const MASK = /^(?:[•●∗✱]{2,}|\*{4,})$/;
const CARD_GROUP = /^\p{Nd}{4}$/u;
/** This many boxes in a row with four digits each are a card number, whatever their labels say. */
const GROUPS_OF_A_CARD = 3;
const FIRST_GROUP = /^(?:[3-6]\d|2[2-7])\d\d$/;
const ROW_BOXES = 4;
/** A wallet asks for its recovery phrase in at least this many boxes, which are numbered if they have labels at all. */
const PHRASE_BOXES = 12;
const PHRASE_WORD = /^\p{Ll}{0,9}$/u;
const COUNTING_LABEL = /^(?:\D{0,16}\d{1,2}\W?)?$/;
const REMEMBERED_ROWS = 256;
const MAX_PLACE_CHARS = 300;

/** Where a field stands and what it is called, which outlasts a page swapping one input for another. */
function placeOf(window: WindowKey, { frames: [frame = ""], label }: Control): string {
  return `${window}\n${frame.slice(0, MAX_PLACE_CHARS).split(/[?#]/)[0]}\n${label.slice(0, MAX_PLACE_CHARS)}`;
}

/** A memory of fields, of bounded size, for as long as the recorder runs. */
export function createFields(): Fields {
  const secret = new LastingSet();
  const cardBoxes = new LastingSet();
  const wordBoxes = new LastingSet();
  /** The labels of the boxes just seen that each held four digits, by control. */
  const run = new Map<string, string>();

  function noteGroup(id: string, label: string): void {
    run.set(id, label);
    if (run.size < GROUPS_OF_A_CARD && new Set(run.values()).size === run.size) return;
    for (const box of run.keys()) cardBoxes.add(box);
    if (run.size >= GROUPS_OF_A_CARD) run.delete(run.keys().next().value!);
  }

  /** The boxes of each row that could take a card number, by the first of them. */
  const rows = new LruCache<string[]>(REMEMBERED_ROWS);

  /** A row whose first box holds the start of a card number is a card's, before the others are filled. */
  function noteFirstGroup(id: string, content: string): void {
    if (!FIRST_GROUP.test(content)) return;
    for (const box of rows.get(id) ?? []) cardBoxes.add(box);
  }

  function notePhraseRow(window: WindowKey, row: ReadField[]): void {
    const fits = ({ control, value }: ReadField): boolean =>
      control.role === "text_field" && PHRASE_WORD.test(value.trim()) && COUNTING_LABEL.test(control.label);
    if (row.length < PHRASE_BOXES || !row.every(fits)) return;
    for (const { control } of row) wordBoxes.add(`${window}\n${control.key}`);
  }

  return {
    noteSecret: (window, { key }) => secret.add(`${window}\n${key}`),

    noteRow(window, boxes) {
      notePhraseRow(window, boxes.slice(-PHRASE_BOXES));
      const row = boxes.slice(-ROW_BOXES);
      const fits = ({ control, value }: ReadField): boolean =>
        control.role === "text_field" && /^\d{0,4}$/.test(value.trim()) && !namesOtherNumber(control.label);
      if (row.length < ROW_BOXES || !row.every(fits)) return;
      const ids = row.map(({ control }) => `${window}\n${control.key}`);
      const first = ids[0]!;
      rows.set(first, ids);
      noteFirstGroup(first, row[0]!.value.trim());
    },

    isInRow: (window, { key }) => [cardBoxes, wordBoxes].some((boxes) => boxes.has(`${window}\n${key}`)),

    isSecret(window, control) {
      const id = `${window}\n${control.key}`;
      const oneLine = control.role === "text_field";
      // A terminal or an editor is "secure" only while the system's secure input is on.
      if (control.secure && !oneLine && control.role !== "other") return true;
      if (control.secure) secret.add(placeOf(window, control));
      const found = control.secure || secret.has(id) || (oneLine && secret.has(placeOf(window, control))) ||
        labelledSecret(control) || isTerminalKeyboard(control);
      if (found) secret.add(id);
      // The shape is not remembered, since an ordinary field has no size while it is scrolled away or folded up.
      return found || isHiddenInput(control);
    },

    isMasked(window, control, value) {
      const masked = control.role === "text_field" && MASK.test(value);
      if (masked) secret.add(`${window}\n${control.key}`);
      return masked;
    },

    isPiece(window, { key, role, label }, value) {
      const id = `${window}\n${key}`;
      const content = value.trim();
      if (role !== "text_field" || !content) return false;
      if (wordBoxes.has(id) && PHRASE_WORD.test(content)) return true;
      noteFirstGroup(id, content);
      if (CARD_GROUP.test(content)) noteGroup(id, label);
      else run.clear();
      return PIECE.test(content) && (cardBoxes.has(id) || !explainsNumber(label));
    },
  };
}
