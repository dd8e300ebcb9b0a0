import type { Signal, WindowKey } from "../../../core/ports/observer.ts";
import type { Channel } from "../native/link.ts";
import { type DisplayWindow, SHELL_WINDOW, type WindowList } from "./window.ts";

/** What the GNOME Shell extension and the KWin script send, as JSON. */
interface Report {
  windows: (Omit<DisplayWindow, "key"> & { id: string })[];
  /** The id of the window that has the focus. */
  front?: string;
  /** The shell itself has the keyboard. */
  shell?: boolean;
  locked?: boolean;
}

export type Reporter = "gnome" | "kwin";

const FIRST_REPORT_MS = 2000;

/** The id by which `reporter` knows the window, if the key came from it. */
export function reportedId(key: WindowKey, reporter: Reporter): string | undefined {
  return key.startsWith(`${reporter}:`) ? key.slice(reporter.length + 1) : undefined;
}

/** The windows of GNOME or KDE, as daybook's part inside the compositor last reported them. */
export abstract class ReportedWindows implements WindowList, Channel {
  abstract readonly descriptor: number;
  abstract readonly connected: boolean;
  #report?: Report;
  #news = new Set<"window" | "system">();

  constructor(private readonly reporter: Reporter) {}

  get locked(): boolean {
    return this.#report?.locked === true;
  }

  front(): DisplayWindow | undefined {
    this.#update(0);
    if (this.#report?.shell) return SHELL_WINDOW;
    return this.all().find(({ key }) => key === `${this.reporter}:${this.#report?.front}`);
  }

  all(): DisplayWindow[] {
    return (this.#report?.windows ?? []).map(({ id, owner, pid, ...rest }) => ({
      ...rest,
      key: `${this.reporter}:${id}`,
      owner: owner && `${this.reporter}:${owner}`,
      pid: Math.max(0, pid),
    }));
  }

  takeSignals(ready: boolean): Signal[] {
    if (ready) this.#update(0);
    const signals = [...this.#news].map((type) => ({ type }));
    this.#news.clear();
    return signals;
  }

  abstract close(): void;

  /** The newest report that has arrived, after waiting for at most `timeoutMs` for anything to. */
  protected abstract receive(timeoutMs: number): string | undefined;

  /** Itself once it has had a report. If none comes, it is closed. */
  protected whenReporting(): this | undefined {
    const deadline = performance.now() + FIRST_REPORT_MS;
    while (!this.#report && this.connected && performance.now() < deadline) this.#update(deadline - performance.now());
    if (this.#report) return this;
    this.close();
  }

  #update(timeoutMs: number): void {
    const json = this.receive(timeoutMs);
    if (!json) return;
    const wasLocked = this.locked;
    this.#report = JSON.parse(json);
    this.#news.add("window");
    if (this.locked !== wasLocked) this.#news.add("system");
  }
}
