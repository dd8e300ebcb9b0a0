/** `provider_app.ts app|browser TITLE` shows a window whose tree comes from a UI Automation provider. It runs under Wine. */

import { setImmediate } from "node:timers";
import { enterApartment } from "../../ffi/windows/native/com.ts";
import * as C from "../../ffi/windows/native/constants.ts";
import { createWindow, pump, raise } from "../../ffi/windows/native/own_window.ts";
import { rectOf } from "../../ffi/windows/native/window.ts";
import { provide, WM_GETOBJECT } from "./provider.ts";
import { browser, element, layOut, line, page, text } from "./tree.ts";

const TREES = {
  app: () => [
    text("Shipment 4471 is late"),
    line("Status", "held at customs"),
    element("Edit", "Password", { IsPassword: true }, [text("provider-secret")]),
    element("Text", "scrolled away", { IsOffscreen: true }),
    element("MenuBar", "", {}, [element("MenuItem", "File")]),
  ],
  browser: () => browser("Offer - Chromium (Incognito)", page("", "Offer", text("private page"))),
};

const [kind, title] = Deno.args;
const root = element("Window", title, {}, TREES[kind]());

using scope = new DisposableStack();
enterApartment(scope, C.COINIT_APARTMENTTHREADED);
let closed = false;
const window = createWindow(scope, {
  title,
  className: kind === "browser" ? "Chrome_WidgetWin_1" : "Provider",
  size: { width: 700, height: 400 },
  handle(message, wParam, lParam) {
    closed ||= message === C.WM_CLOSE;
    if (message === WM_GETOBJECT) return provide(window, root, wParam, lParam);
  },
});
const { x, y } = rectOf(window);
layOut(root, x, y);
raise(window);
// Wine releases providers from threads of its own, and Deno serves those calls only from its event loop.
while (!closed) await new Promise((resolve) => setImmediate(() => resolve(pump(1))));
