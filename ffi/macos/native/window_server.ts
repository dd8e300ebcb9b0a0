import * as K from "./constants.ts";
import type { Cf } from "./core_foundation.ts";
import { type Library, load, NIL } from "./symbols.ts";
import type { NativeSystem } from "./system.ts";

const ON_SCREEN = K.kCGWindowListOptionOnScreenOnly | K.kCGWindowListExcludeDesktopElements;
const EVERYWHERE = K.kCGWindowListOptionAll | K.kCGWindowListExcludeDesktopElements;
/** The level of ordinary windows, below panels, menus and the Dock. */
const NORMAL_LAYER = 0;
const MAX_DISPLAYS = 32;
const ON_CONSOLE = "kCGSSessionOnConsoleKey";
/** In no header. It is present only while the screen is locked. */
const SCREEN_IS_LOCKED = "CGSSessionScreenIsLocked";

export interface ServerWindow {
  number: number;
  pid: number;
  ownerName: string;
}

/** What the window server tells without any permission, and with no run loop turning. */
export class WindowServer {
  readonly #cg: Library<"CoreGraphics">;

  constructor(system: NativeSystem, readonly cf: Cf) {
    this.#cg = load(system, "CoreGraphics");
  }

  /** The ordinary windows of other processes; those on screen come from front to back. */
  windows(where: "on screen" | "everywhere"): ServerWindow[] {
    const cf = this.cf;
    const cg = this.#cg;
    const list = cg.CGWindowListCopyWindowInfo(where === "on screen" ? ON_SCREEN : EVERYWHERE, K.kCGNullWindowID);
    return cf.items(cf.own(list))
      .filter((info) => cf.entry(info, cg.kCGWindowLayer) === NORMAL_LAYER && cf.entry(info, cg.kCGWindowAlpha) !== 0)
      .map((info) => ({
        number: Number(cf.entry(info, cg.kCGWindowNumber)),
        pid: Number(cf.entry(info, cg.kCGWindowOwnerPID)),
        ownerName: String(cf.entry(info, cg.kCGWindowOwnerName) ?? ""),
      }))
      .filter(({ pid }) => pid !== Deno.pid);
  }

  /** A cheap value that changes with the order of the windows. The array holds bare numbers, not objects. */
  order(): string {
    return this.cf.items(this.cf.own(this.#cg.CGWindowListCreate(ON_SCREEN, K.kCGNullWindowID))).join();
  }

  /** Undefined outside a desktop session. Switching to another user counts as locking. */
  session(): { locked: boolean } | undefined {
    const { cf } = this;
    const session = cf.own(this.#cg.CGSessionCopyCurrentDictionary());
    if (session === NIL) return undefined;
    return { locked: Boolean(cf.entry(session, cf.name(SCREEN_IS_LOCKED))) || !cf.entry(session, cf.name(ON_CONSOLE)) };
  }

  /** Time since input of a type, from the system's counter: no event is seen. */
  msSince(eventType: number): number {
    return this.#cg.CGEventSourceSecondsSinceLastEventType(K.kCGEventSourceStateCombinedSessionState, eventType) * 1000;
  }

  monitors(): number {
    const count = new Uint32Array(1);
    const code = this.#cg.CGGetActiveDisplayList(MAX_DISPLAYS, new Uint32Array(MAX_DISPLAYS), count);
    return code === K.kCGErrorSuccess ? count[0]! : 0;
  }
}

/** The key of a window. */
export function windowKey(pid: number, number: number): string {
  return `${pid}:${number}`;
}

/** The window server's number in a key. */
export function numberIn(key: string): number {
  return Number(key.split(":")[1]);
}
