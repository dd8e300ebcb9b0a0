/**
 * A terminal in a web page takes the keyboard through a hidden input, which also holds what is typed and not echoed.
 * Its class is not sent on every system and its label is translated, so it is known by its shape as well: xterm.js
 * gives it no size at all, or that of the cell under the cursor.
 */

import type { Control } from "../../ports/observer.ts";

/** Chromium reports a box with no size as a sliver, at most this thick. */
const SLIVER = 2;
/** A line of large type on a screen that is scaled three times. */
const TALLEST_CELL = 120;
/** A cell's width over its height, at most. A wide character takes two columns, which is a little over a square. */
const WIDEST_CELL = 1.4;
/** Monaco hides its input in the same way, but that holds only the text that the editor shows. */
const EDITOR_CLASSES = ["inputarea", "native-edit-context"];
const TERMINAL_KEYBOARD = { className: "xterm-helper-textarea", label: /^Terminal (?:input$|\d+, )/ };

/** Whether the control has the class or one of the usual labels of xterm.js's hidden input. */
export function isTerminalKeyboard({ classes, label, frames }: Control): boolean {
  return classes?.includes(TERMINAL_KEYBOARD.className) || (frames.length > 0 && TERMINAL_KEYBOARD.label.test(label));
}

/** Whether the control is a web page's field that is invisible, or about one character in size. */
export function isHiddenInput({ role, frames, size, classes = [] }: Control): boolean {
  // xterm.js says that its text area has one line, so browsers may call it either kind of field.
  if (frames.length === 0 || !size || (role !== "text_area" && role !== "text_field")) return false;
  if (classes.some((name) => EDITOR_CLASSES.includes(name))) return false;
  const { width, height } = size;
  if (width <= SLIVER || height <= SLIVER) return true;
  return height <= TALLEST_CELL && width <= height * WIDEST_CELL;
}
