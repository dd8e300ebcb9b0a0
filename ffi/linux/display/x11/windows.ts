import type { Signal } from "../../../../core/ports/observer.ts";
import type { DisplayWindow } from "../window.ts";
import { isLocker } from "../../presence/lockers.ts";
import { x11Key } from "../window_key.ts";
import { XConnection } from "./connection.ts";
import { AT, X } from "./protocol.ts";
import { XServer } from "./server.ts";

/** The bit in an event's type that says that a client sent it. */
const SENT_EVENT = 0x80;
const NAMES = ["_NET_ACTIVE_WINDOW", "_NET_WM_NAME", "WM_NAME", "WM_STATE"];
const NORMAL_STATE = 1;
/** The types of window that are a part of the desktop itself. */
const SHELL_TYPES = [
  "_NET_WM_WINDOW_TYPE_DESKTOP",
  "_NET_WM_WINDOW_TYPE_DOCK",
  "_NET_WM_WINDOW_TYPE_NOTIFICATION",
  "_KDE_NET_WM_WINDOW_TYPE_APPLET_POPUP",
  "_KDE_NET_WM_WINDOW_TYPE_CRITICAL_NOTIFICATION",
  "_KDE_NET_WM_WINDOW_TYPE_ON_SCREEN_DISPLAY",
];

/** The windows of an X11 desktop, and the changes to the one in front. */
export class XWindows {
  #followed = 0;
  #lockers = new Set<number>();
  #atoms: number[];

  private constructor(readonly server: XServer) {
    const { root } = server.connection;
    this.#atoms = NAMES.map((name) => server.atom(name));
    server.listen(root, X.EVENT_MASK_PROPERTY_CHANGE | X.EVENT_MASK_SUBSTRUCTURE_NOTIFY);
    for (const window of server.overlays(server.family(root).children)) this.#noteOverlay(window);
  }

  /** Connects to the server in DISPLAY, if there is one. */
  static open(): XWindows | undefined {
    const connection = Deno.env.get("DISPLAY") ? XConnection.open() : undefined;
    return connection && new XWindows(new XServer(connection));
  }

  get descriptor(): number {
    return this.server.connection.descriptor;
  }

  get connected(): boolean {
    return this.server.connection.connected;
  }

  /** Whether a screen locker's window covers the desktop. */
  get locked(): boolean {
    return this.#lockers.size > 0;
  }

  /** The active window. With `focused`, only if the keyboard is in X11 at all, and not in a Wayland window. */
  front({ focused }: { focused: boolean }): DisplayWindow | undefined {
    const [{ numbers: [active] }] = this.server.properties(this.server.connection.root, "_NET_ACTIVE_WINDOW");
    const window = focused && !this.server.focus() ? 0 : active ?? this.#focusedTopLevel();
    if (window !== this.#followed) {
      if (this.#followed) this.server.listen(this.#followed, 0);
      if (window) this.server.listen(window, X.EVENT_MASK_PROPERTY_CHANGE | X.EVENT_MASK_STRUCTURE_NOTIFY);
      this.#followed = window;
    }
    // A window manager may go on naming a window that has closed, whose id the next client is given for something else.
    const stale = window && active && this.server.properties(window, "WM_STATE")[0].numbers[0] !== NORMAL_STATE;
    const described = window && !stale ? this.#describe(window) : undefined;
    // A compositor parks the X11 focus on a nameless window of its own.
    return focused && !described?.classes.length ? undefined : described;
  }

  all(): DisplayWindow[] {
    const [{ numbers }] = this.server.properties(this.server.connection.root, "_NET_CLIENT_LIST");
    return numbers.flatMap((window) => this.#describe(window) ?? []);
  }

  /** The ids of all top-level windows. One that its app has hidden is no client, but is still a child of the root. */
  ids(): Set<number> {
    const { root } = this.server.connection;
    const children = (): number[] => this.server.family(root).children;
    // The root is asked on both sides, so that a window that is being shown or hidden is in one of the three answers.
    return new Set([...children(), ...this.server.properties(root, "_NET_CLIENT_LIST")[0].numbers, ...children()]);
  }

  takeSignals(): Signal[] {
    const wasLocked = this.locked;
    const types = new Set(this.server.connection.takeEvents().map((event) => this.#hear(event)));
    if (this.locked !== wasLocked) types.add("system");
    return [...types].flatMap((type) => type ? [{ type }] : []);
  }

  close(): void {
    this.server.connection.close();
  }

  #hear(event: DataView): "window" | "content" | "system" | undefined {
    const type = event.getUint8(0) & ~SENT_EVENT;
    const window = event.getUint32(AT.map_notify_event.window, true);
    if (type === X.PROPERTY_NOTIFY) {
      return this.#atoms.includes(event.getUint32(AT.property_notify_event.atom, true)) ? "window" : undefined;
    }
    if (type === X.CONFIGURE_NOTIFY && window === this.#followed) return "content";
    if (type === X.MAP_NOTIFY && event.getUint8(AT.map_notify_event.override_redirect)) this.#noteOverlay(window);
    if (type !== X.UNMAP_NOTIFY && type !== X.DESTROY_NOTIFY) return undefined;
    this.#lockers.delete(window);
    if (window !== this.#followed) return undefined;
    this.#followed = 0;
    return "window";
  }

  #noteOverlay(window: number): void {
    if (isLocker(this.server.pidOf(window))) this.#lockers.add(window);
  }

  /** For a window manager that does not name the active window. */
  #focusedTopLevel(): number {
    let window = this.server.focus();
    while (window && !this.server.properties(window, "WM_CLASS")[0].text) window = this.server.family(window).parent;
    return window;
  }

  #describe(window: number): DisplayWindow | undefined {
    const { server } = this;
    const [name, windowClass, gtkId, kdeId, claimedPid, transientFor, types] = server.properties(
      window,
      "_NET_WM_NAME",
      "WM_CLASS",
      "_GTK_APPLICATION_ID",
      "_KDE_NET_WM_DESKTOP_FILE",
      "_NET_WM_PID",
      "WM_TRANSIENT_FOR",
      "_NET_WM_WINDOW_TYPE",
    );
    const title = name.text || server.properties(window, "WM_NAME")[0].text;
    const shell = SHELL_TYPES.some((type) => types.numbers.includes(server.atom(type)));
    const pid = server.pidOf(window) || (claimedPid.numbers[0] ?? 0);
    const [owner] = transientFor.numbers;
    const ownerKey = owner && owner !== server.connection.root ? x11Key(owner, server.pidOf(owner) || pid) : undefined;
    // Asked last, so that a window that vanished on the way is not half described.
    const box = server.box(window);
    const classes = [...windowClass.text.split("\0").reverse(), gtkId.text, kdeId.text].filter(Boolean);
    return box && { key: x11Key(window, pid), owner: ownerKey, pid, title, classes, box, shell };
  }
}
