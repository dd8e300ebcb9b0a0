/** `form_app.ts JSON` shows a form of standard Windows controls. It runs under Wine. */

import * as C from "../../ffi/windows/native/constants.ts";
import { user32 } from "../../ffi/windows/native/libraries.ts";
import { createWindow, pumpUntil, raise } from "../../ffi/windows/native/own_window.ts";
import { addControl } from "../../ffi/windows/shell/test_window.ts";
import { ask } from "../../ffi/windows/native/window.ts";

const EM_SETSEL = 0xb1;
const ES_AUTOHSCROLL = 0x80;
const ROW = 30;

const { title, lines = [], fields = [], password } = JSON.parse(Deno.args[0]);
const boxes = [];
let [closed, rows] = [false, 0];

/** Focuses the field with this number, with the caret at its end. */
function focus(index) {
  user32().SetFocus(boxes[index]);
  const end = ask(boxes[index], C.WM_GETTEXTLENGTH);
  ask(boxes[index], EM_SETSEL, end, end);
}

function handle(message, wParam) {
  closed ||= message === C.WM_CLOSE;
  if (message === C.WM_APP) focus(Number(wParam));
  if (message === C.WM_SETFOCUS) focus(boxes.length - 1);
}

using scope = new DisposableStack();
const window = createWindow(scope, { title, size: { width: 500, height: 360 }, handle });
const add = (kind, text, style = 0) =>
  addControl(window, kind, text, style, { x: 10, y: rows++ * ROW, width: 390, height: ROW - 5 });
for (const line of lines) add("Static", line);
for (const field of [...fields, password]) {
  add("Static", field.label);
  boxes.push(add("Edit", field.value, ES_AUTOHSCROLL | (field === password ? C.ES_PASSWORD : 0)));
}
raise(window);
while (!closed) pumpUntil(() => closed, 1000);
