import type { Box } from "../../shared/geometry.ts";
import { type Handle, wide } from "../native/abi.ts";
import * as C from "../native/constants.ts";
import { user32 } from "../native/libraries.ts";
import { createWindow, pumpUntil, raise } from "../native/own_window.ts";
import { rectOf } from "../native/window.ts";

const SIZE = { width: 520, height: 200 };

/** Adds a standard control, such as an "Edit", to a window of ours. */
export function addControl(parent: Handle, className: string, text: string, style: number, box: Box): Handle {
  const { x, y, width, height } = box;
  const kind = wide(className);
  const shown = C.WS_CHILD | C.WS_VISIBLE | style;
  return user32().CreateWindowExW(0, kind, wide(text), shown, x, y, width, height, parent, 0n, 0n, 0n);
}

/** Shows a window in front with `text` in an edit box, for `ms`. */
export function showTestWindow({ title, text, ms }: { title: string; text: string; ms: number }): void {
  using scope = new DisposableStack();
  let closed = false;
  const handle = (message: number): void => void (closed ||= message === C.WM_CLOSE);
  const window = createWindow(scope, { title, size: SIZE, handle });
  const box = addControl(window, "Edit", text, C.ES_MULTILINE, rectOf(window, "GetClientRect"));
  raise(window);
  user32().SetFocus(box);
  pumpUntil(() => closed, ms);
}
