import type { Observer } from "../../../core/ports/observer.ts";
import { NO_TEXT } from "../../shared/text.ts";
import { enterApartment } from "../native/com.ts";
import * as C from "../native/constants.ts";
import { user32 } from "../native/libraries.ts";
import { useRealPixels } from "../native/own_window.ts";
import { handleIn, rectOf, windowOf } from "../native/window.ts";
import { FocusReader } from "./focus.ts";
import { Windows } from "./front.ts";
import { MsaaNode } from "./msaa_node.ts";
import { readPage, readPageArea } from "./page.ts";
import { followPresence } from "./presence.ts";
import { Signals } from "./signals.ts";
import { openUia } from "./uia.ts";
import { UiaNode } from "./uia_node.ts";
import { readVisible } from "./visible.ts";

/** Reads the desktop from the calling thread, which must be the one that calls `wait`. */
export function openObserver(): Observer {
  using opening = new DisposableStack();
  useRealPixels();
  enterApartment(opening, C.COINIT_MULTITHREADED);
  const uia = openUia(opening);
  const windows = new Windows();
  const focus = opening.use(new FocusReader(uia));
  const signals = opening.use(new Signals(focus));
  const presence = followPresence(opening, () => signals.note("system"));
  const opened = opening.move();

  return {
    wait: (timeoutMs) => signals.wait(timeoutMs),
    watch: (key) => signals.watch(key === null ? 0n : handleIn(key)),
    access: () => ({ session: "windows" }),
    presence,
    front: () => windows.front(),
    page: (key, { marks }) => readPage(uia, windowOf(key), marks),
    pageArea: (key) => readPageArea(uia, windowOf(key)),
    focus(key) {
      const window = windowOf(key);
      const control = focus.take(window);
      signals.focusIs(window, control);
      return control;
    },
    value: (control, maxChars) => focus.value(control, maxChars),
    selection: (key, filter, maxChars) => focus.selection(windowOf(key), filter, maxChars),
    visible(key, filter, maxChars) {
      using scope = new DisposableStack();
      const window = windowOf(key);
      const view = rectOf(window);
      return readVisible(UiaNode.ofWindow(scope, uia, window), view, filter, maxChars) ??
        readVisible(MsaaNode.ofWindow(scope, window), view, filter, maxChars) ?? NO_TEXT;
    },
    apps: () => windows.apps(),
    monitors: () => user32().GetSystemMetrics(C.SM_CMONITORS),
    close: () => opened.dispose(),
  };
}
