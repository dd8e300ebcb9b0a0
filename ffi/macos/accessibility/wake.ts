import type { Ax } from "../native/ax.ts";

const MANUAL = "AXManualAccessibility";
/** How long an app is given to build its tree. */
const PATIENCE_MS = 3000;
const REMEMBERED = 64;

/** Whether it is an Electron app with its full accessibility off. No other app has the attribute. */
export function isSleepingElectron(ax: Ax, pid: number): boolean {
  return ax.get(ax.application(pid), MANUAL) === false;
}

/**
 * Makes Chromium, Electron and Firefox build their trees. Reading the app's role is enough for all but old Electron,
 * which needs AXManualAccessibility. That is a last resort, since editors take it for a screen reader and change their
 * behaviour. AXEnhancedUserInterface is never set: it breaks the moving of windows.
 */
export class Waker {
  /** When each app was first woken, or null once there is nothing more to try. */
  readonly #woken = new Map<number, number | null>();
  #readyAt = -Infinity;

  constructor(readonly ax: Ax, readonly now: () => number) {}

  /** Comes before each read. */
  wake(pid: number): void {
    this.ax.get(this.ax.application(pid), "AXRole");
    if (this.#woken.has(pid)) return;
    if (this.#woken.size >= REMEMBERED) this.#woken.delete(this.#woken.keys().next().value!);
    this.#woken.set(pid, this.now());
  }

  /** Takes note of whether the app showed a web document. */
  saw(pid: number, hasDocument: boolean): void {
    const since = this.#woken.get(pid);
    if (typeof since !== "number") return;
    if (!hasDocument && this.now() < since + PATIENCE_MS) return void (this.#readyAt = since + PATIENCE_MS);
    this.#woken.set(pid, null);
    const { ax } = this;
    if (hasDocument || !isSleepingElectron(ax, pid)) return;
    ax.check(ax.c.AXUIElementSetAttributeValue(ax.application(pid), ax.cf.name(MANUAL), ax.cf.c.kCFBooleanTrue));
    this.#readyAt = this.now() + PATIENCE_MS;
  }

  /** Whether an app may have been building its tree at some time since `time`, so that it is worth another look. */
  busySince(time: number): boolean {
    return this.#readyAt >= time;
  }
}
