import type { WindowKey } from "../../../core/ports/observer.ts";
import { Link } from "../native/link.ts";
import { lockerRuns } from "../presence/lockers.ts";
import { GnomeWindows } from "./gnome.ts";
import { KWinWindows } from "./kwin.ts";
import type { ReportedWindows } from "./reported_windows.ts";
import { Compositor } from "./wayland/compositor.ts";
import { type DisplayWindow, SHELL_WINDOW, type WindowList } from "./window.ts";
import { XWindows } from "./x11/windows.ts";

/** Looking for the extension or the script costs next to nothing, and `desktop install` should work at once. */
const LOOK_FOR_REPORTS_MS = 1000;

/** The display server: X11, or a Wayland compositor with or without XWayland. */
export class Display {
  readonly x11: Link<XWindows> = new Link(() => XWindows.open());
  readonly wayland: Link<Compositor> = new Link(() => Compositor.open());
  readonly reported: Link<ReportedWindows> = new Link<ReportedWindows>(
    () => GnomeWindows.open() ?? KWinWindows.open(),
    LOOK_FOR_REPORTS_MS,
  );
  /** The last window of an app that the compositor had in front. */
  #lastFront?: WindowKey;

  get session(): "wayland" | "x11" | "none" {
    return this.wayland.get() ? "wayland" : this.x11.get() ? "x11" : "none";
  }

  /** Whether there may be windows that only the accessibility bus knows of. */
  get hidesWindows(): boolean {
    return this.session === "wayland" && !this.#list;
  }

  get #list(): WindowList | undefined {
    const compositor = this.wayland.get();
    if (!compositor) return undefined;
    return compositor.listsWindows ? compositor : this.reported.get();
  }

  front(): DisplayWindow | undefined {
    const list = this.#list;
    if (!list) return this.x11.get()?.front({ focused: this.session === "wayland" });
    const listed = list.front();
    if (listed && !listed.shell) {
      this.#lastFront = listed.key;
      return this.#knownBest(listed);
    }
    // A panel's menu or a launcher takes the focus from a window and gives it back. One that has closed has no such claim.
    if (this.#lastFront === undefined) return listed;
    return list.all().some(({ key }) => key === this.#lastFront) ? SHELL_WINDOW : undefined;
  }

  all(): DisplayWindow[] {
    const x11 = this.x11.get()?.all() ?? [];
    const isInX11 = (window: DisplayWindow): boolean =>
      x11.some(({ classes }) => window.x11 ?? classes.includes(window.classes[0] ?? ""));
    return [...x11, ...this.#list?.all().filter((window) => !isInX11(window)) ?? []];
  }

  lives(key: WindowKey): boolean {
    return this.all().some((window) => window.key === key);
  }

  /** XWayland sees only the input that goes to its own windows, so it is not asked. */
  idleMs(): number | undefined {
    const compositor = this.wayland.get();
    return compositor ? compositor.idleMs() : this.x11.get()?.server.idleMs();
  }

  /** Whether a locker that tells no bus covers the screen. Under Wayland it takes the focus from every window. */
  locked(): boolean {
    const compositor = this.wayland.get();
    if (!compositor) return this.x11.get()?.locked ?? false;
    if (!compositor.listsWindows) return this.reported.get()?.locked ?? false;
    return !compositor.front() && lockerRuns();
  }

  monitors(): number {
    return (this.wayland.get()?.monitors() ?? this.x11.get()?.server.monitors()) || 1;
  }

  /** X11 knows more of an XWayland window, but hears of a change of focus a moment later than the compositor. */
  #knownBest(listed: DisplayWindow): DisplayWindow | undefined {
    const server = listed.x11 === false ? undefined : this.x11.get();
    if (!server) return listed;
    const x11 = server.front({ focused: !listed.x11 });
    if (listed.x11) return x11?.pid === listed.pid || x11?.title === listed.title ? x11 : undefined;
    return x11?.classes.some((name) => listed.classes.includes(name)) ? x11 : listed;
  }
}
