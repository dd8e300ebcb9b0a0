/**
 * The source behind the shell hook and the editor's extension. A command may end long after its window was left, so
 * each begins with a message of its own, which pins it to the window that is in front then.
 */

import type { Moment } from "../../base/clock.ts";
import { LruCache } from "../../base/lru_cache.ts";
import type { Pipe } from "../../ports/pipe.ts";
import type { JudgedWindow } from "../accessibility/judged_window.ts";
import type { LiveReport, LiveSource, Pin } from "../live_sources.ts";
import { type ChannelMessage, MessageReader } from "./messages.ts";
import { type ContentMessage, reportsOf } from "./reports.ts";

/** A message that has lain this long, as while the app was frozen, says nothing of the window that is in front now. */
const STALE_MS = 3000;
/** A command that begins this soon after the shell's last one was typed ahead, in the window of that one. */
const TYPED_AHEAD_MS = 300;
/** fish's two messages are written by two processes, so those of a command this quick may swap places. */
const QUICK_MS = 1000;
/** The hook and the extension both report a command in the editor's terminal, within this time of each other. */
const TWIN_MS = 2000;
/** A pipe that was tidied away, or could not be made, is made again this often. */
const CHECK_MS = 2000;
const REMEMBERED = 256;

/** Where something began. It has no pin if nothing may be recorded there. */
interface Beginning {
  pin?: Pin;
}

const senderOf = ({ id }: ChannelMessage): string => id.split("-")[0]!;

export class ChannelSource implements LiveSource {
  readonly readsThroughGate = false;
  due = Infinity;
  #pipe?: Pipe;
  #openedAt = 0;
  #checkAt = 0;
  #reader = new MessageReader();
  #beginnings = new LruCache<Beginning>(REMEMBERED);
  #lastOfShell = new LruCache<Beginning & { endedAt: number }>(REMEMBERED);
  #commands = new LruCache<{ source: string; ts: number }>(REMEMBERED);

  constructor(private readonly open: () => Pipe | undefined) {}

  /** The pipe exists only while recording is on, so that during a pause nothing even leaves a shell or an editor. */
  switchTo(on: boolean, { monotonicMs }: Moment): void {
    if (!on) return this.close();
    if (monotonicMs < this.#checkAt) return;
    if (!this.#pipe?.isReachable()) this.#reopen(monotonicMs);
    this.#checkAt = monotonicMs + CHECK_MS;
  }

  take(front: JudgedWindow | undefined, { wallMs, monotonicMs }: Moment, pin: () => Pin | undefined): LiveReport[] {
    const bytes = this.#pipe?.read();
    // The rest of a long message is waiting for room in the pipe.
    this.due = bytes?.length && bytes.at(-1) !== 0 ? monotonicMs + 20 : Infinity;
    if (!bytes?.length) return [];
    return this.#reader.push(bytes).flatMap((message) => {
      const fresh = Math.abs(wallMs - message.at * 1000) < STALE_MS;
      const pinNow = (): Pin | undefined => fresh ? pin() : undefined;
      if (message.type === "begin") return this.#begin(message, wallMs, pinNow);
      const startedIn = this.#pinOf(message, front, monotonicMs - this.#openedAt, pinNow);
      if (message.source === "shell") this.#lastOfShell.set(senderOf(message), { pin: startedIn, endedAt: wallMs });
      if (!startedIn) return [];
      const reports = reportsOf(message, wallMs).map((report) => ({ ...report, startedIn }));
      return this.#isTwin(message, wallMs) ? reports.filter(({ kind }) => kind !== "command.ran") : reports;
    });
  }

  close(): void {
    this.#checkAt = 0;
    if (!this.#pipe) return;
    this.#pipe.close();
    this.#pipe = undefined;
    this.#reader = new MessageReader();
    // What was going on may now go on through a pause.
    this.#beginnings = new LruCache(REMEMBERED);
  }

  #reopen(now: number): void {
    this.#openedAt = now;
    try {
      this.close();
      this.#pipe = this.open();
    } catch {
      // The disk may be full, which the recorder finds and reports by itself.
    }
  }

  #begin(message: ChannelMessage, now: number, pinNow: () => Pin | undefined): [] {
    const last = this.#lastOfShell.get(senderOf(message));
    const here = pinNow();
    const movedOn = last && now - last.endedAt < TYPED_AHEAD_MS && last.pin?.window !== here?.window;
    this.#beginnings.set(message.id, { pin: movedOn ? last.pin : here });
    return [];
  }

  #pinOf(
    message: ContentMessage,
    front: JudgedWindow | undefined,
    openMs: number,
    pinNow: () => Pin | undefined,
  ): Pin | undefined {
    const beginning = this.#beginnings.get(message.id);
    if (beginning) return beginning.pin;
    const isInstant = message.type === "command"
      ? message.source === "shell" && message.durationMs < QUICK_MS && openMs > 2 * QUICK_MS
      : message.type !== "typed";
    const pin = isInstant ? pinNow() : undefined;
    return pin?.window === front?.front.key ? pin : undefined;
  }

  #isTwin({ type, source, text }: ContentMessage, ts: number): boolean {
    if (type !== "command") return false;
    const other = this.#commands.get(text.trim());
    if (other && other.source !== source && ts - other.ts < TWIN_MS) return true;
    this.#commands.set(text.trim(), { source, ts });
    return false;
  }
}
