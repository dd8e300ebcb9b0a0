/** The icon in the notification area, its menu and the shortcut. */

import { assetPath } from "../../../core/base/install.ts";
import type { Tray, TrayLook, TrayView } from "../../../core/ports/platform.ts";
import { type Handle, Struct, wide } from "../native/abi.ts";
import * as C from "../native/constants.ts";
import { shell32, user32 } from "../native/libraries.ts";
import { createWindow, pumpUntil, useRealPixels } from "../native/own_window.ts";
import { NOTIFYICONDATAW } from "../native/structs.ts";
import { loadIcon } from "./icon.ts";
import { chooseFrom } from "./tray_menu.ts";

const ICON_ID = 1;
const HOTKEY_ID = 1;
const HOTKEY = { modifiers: C.MOD_CONTROL | C.MOD_WIN | C.MOD_NOREPEAT, key: "H".charCodeAt(0) };
const ICON_MESSAGE = C.WM_APP;
/** Explorer may be too busy to take the icon, above all at login. */
const RETRY_MS = 5000;

type IconData = ConstructorParameters<typeof Struct<keyof typeof NOTIFYICONDATAW.fields>>[1];

/** A tray for the calling thread. Its icon appears at the first `show`. */
export function openTray(): Tray {
  const scope = new DisposableStack();
  const user = user32();
  useRealPixels();
  const taskbarCreated = user.RegisterWindowMessageW(wide("TaskbarCreated"));
  const icons = new Map<TrayLook, Handle>();
  const chosen: string[] = [];
  let view: TrayView | undefined;
  let added = false;
  let clicked = false;
  let retryAt = Infinity;

  function handle(message: number, _wParam: bigint, lParam: bigint): void {
    if (message === C.WM_HOTKEY) chosen.push("open");
    if (message === ICON_MESSAGE) clicked ||= [C.WM_LBUTTONUP, C.WM_RBUTTONUP].includes(Number(lParam));
    // Explorer has restarted, and has forgotten every icon.
    if (message === taskbarCreated) {
      added = false;
      retryAt = 0;
    }
  }

  const window = createWindow(scope, { title: "daybook tray", handle });
  if (user.RegisterHotKey(window, HOTKEY_ID, HOTKEY.modifiers, HOTKEY.key)) {
    scope.defer(() => user.UnregisterHotKey(window, HOTKEY_ID));
  }

  function tell(action: number, fields: IconData = {}): boolean {
    const data = new Struct(NOTIFYICONDATAW, { cbSize: NOTIFYICONDATAW.size, hWnd: window, uID: ICON_ID, ...fields });
    return shell32().Shell_NotifyIconW(action, data.bytes) !== 0;
  }

  function draw(): void {
    if (!view) return;
    const { look, tooltip } = view;
    if (!icons.has(look)) icons.set(look, loadIcon(scope, assetPath(`icons/tray-${look}.png`), C.SM_CXSMICON));
    const uFlags = C.NIF_ICON | C.NIF_TIP | C.NIF_MESSAGE;
    const fields = { uFlags, hIcon: icons.get(look), szTip: tooltip, uCallbackMessage: ICON_MESSAGE };
    const order = added ? [C.NIM_MODIFY, C.NIM_ADD] : [C.NIM_ADD, C.NIM_MODIFY];
    added = order.some((action) => tell(action, fields));
    retryAt = added ? Infinity : performance.now() + RETRY_MS;
  }

  return {
    hosted: () => added,
    show(next) {
      view = next;
      draw();
    },
    notify: (title, body) => void tell(C.NIM_MODIFY, { uFlags: C.NIF_INFO, szInfoTitle: title, szInfo: body }),
    wait(timeoutMs) {
      pumpUntil(() => clicked || chosen.length > 0, timeoutMs);
      if (performance.now() >= retryAt) draw();
      const id = clicked && view ? chooseFrom(view.menu, window) : undefined;
      clicked = false;
      return [...chosen.splice(0), ...id === undefined ? [] : [id]];
    },
    close() {
      tell(C.NIM_DELETE);
      scope.dispose();
    },
  };
}
