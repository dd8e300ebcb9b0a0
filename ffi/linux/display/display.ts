import type { WindowKey } from "../../../core/ports/observer.ts";
import { Link } from "../native/link.ts";
import type { DisplayWindow } from "./window.ts";
import { lockerRuns } from "../presence/lockers.ts";
import { Compositor } from "./wayland/compositor.ts";
import { XWindows } from "./x11/windows.ts";

/** The display server: X11, or a Wayland compositor with or without XWayland. */
export class Display {
  readonly x11: Link<XWindows> = new Link(() => XWindows.open());
  readonly wayland: Link<Compositor> = new Link(() => Compositor.open());

  get session(): "wayland" | "x11" | "none" {
    return this.wayland.get() ? "wayland" : this.x11.get() ? "x11" : "none";
  }

  /** Whether there may be windows that only the accessibility bus knows of. */
  get hidesWindows(): boolean {
    return this.wayland.get()?.listsWindows === false;
  }

  front(): DisplayWindow | undefined {
    const compositor = this.wayland.get();
    const native = compositor?.front();
    if (compositor?.listsWindows && !native) return undefined;
    const x11 = this.x11.get()?.front({ focused: compositor !== undefined });
    // X11 knows more of an XWayland window, but goes on naming the last one when a native window has come in front.
    return !native || x11?.classes.some((name) => native.classes.includes(name)) ? x11 : native;
  }

  all(): DisplayWindow[] {
    const x11 = this.x11.get()?.all() ?? [];
    const isX11 = (window: DisplayWindow): boolean =>
      x11.some(({ classes }) => classes.includes(window.classes[0] ?? ""));
    return [...x11, ...this.wayland.get()?.all().filter((window) => !isX11(window)) ?? []];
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
    return compositor.listsWindows && !compositor.front() && lockerRuns();
  }

  monitors(): number {
    return (this.wayland.get()?.monitors() ?? this.x11.get()?.server.monitors()) || 1;
  }
}
