/** The windows, and which is in front, in the form that ffi/linux/display/reported_windows.ts reads. */

import Meta from "gi://Meta";
import * as Main from "resource:///org/gnome/shell/ui/main.js";

const SHELL_TYPES = [Meta.WindowType.DESKTOP, Meta.WindowType.DOCK, Meta.WindowType.NOTIFICATION];

/** Whether the shell has the keyboard: in the overview, a switcher, a menu of the top bar, a prompt or the lock screen. */
function shellIsInFront() {
  return Main.overview.visible || Main.modalCount > 0;
}

export function isInFront(id) {
  return !shellIsInFront() && global.display.focus_window?.get_id().toString() === id;
}

function describe(window) {
  const frame = window.get_frame_rect();
  const buffer = window.get_buffer_rect();
  return {
    id: `${window.get_id()}`,
    owner: window.get_transient_for()?.get_id().toString(),
    pid: window.get_pid(),
    title: window.get_title() ?? "",
    classes: [window.get_wm_class(), window.get_gtk_application_id(), window.get_sandboxed_app_id()].filter(Boolean),
    size: { width: frame.width, height: frame.height },
    surface: { x: buffer.x - frame.x, y: buffer.y - frame.y, width: buffer.width, height: buffer.height },
    x11: window.get_client_type() === Meta.WindowClientType.X11,
    shell: SHELL_TYPES.includes(window.get_window_type()),
  };
}

function report() {
  const windows = global.display.list_all_windows().filter((window) => !window.is_override_redirect());
  return {
    windows: windows.map(describe),
    front: global.display.focus_window?.get_id().toString(),
    shell: shellIsInFront(),
    locked: Main.sessionMode.isLocked,
  };
}

export class WindowWatch {
  constructor() {
    this._renew();
    const changed = () => this._changed();
    global.display.connectObject("notify::focus-window", () => this._follow(), "window-left-monitor", changed, this);
    global.stage.connectObject("notify::is-grabbed", changed, "notify::key-focus", changed, this);
    Main.overview.connectObject("showing", changed, "hidden", changed, this);
    Main.sessionMode.connectObject("updated", changed, this);
    this._follow();
  }

  /** The state now, and then after each change. A reader that is slow misses all but the latest. */
  async *reports() {
    while (!this._destroyed) {
      const change = this._change;
      yield report();
      await change;
    }
  }

  destroy() {
    const sources = [global.display, global.stage, Main.overview, Main.sessionMode, this._front];
    for (const source of sources) source?.disconnectObject(this);
    this._destroyed = true;
    this._changed();
  }

  _follow() {
    this._front?.disconnectObject(this);
    this._front = global.display.focus_window;
    for (const signal of ["notify::title", "notify::wm-class", "size-changed", "unmanaged"]) {
      this._front?.connectObject(signal, () => this._changed(), this);
    }
    this._changed();
  }

  _changed() {
    this._announce();
    this._renew();
  }

  _renew() {
    this._change = new Promise((resolve) => this._announce = resolve);
  }
}
