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
/** The extension reports a command in the editor's terminal at most this long after the hook has. */
const TWIN_MS = 3000;
/** A pipe that was tidied away, or could not be made, is made again this often. */
const CHECK_MS = 2000;
const REST_OF_MESSAGE_MS = 20;
const REMEMBERED = 256;

/** Where something began. It has no pin if nothing may be recorded there. */
interface Beginning {
  pin?: Pin;
}

/** A command that the hook has told of. It has no text if it must not be recorded. */
interface Ending extends Beginning {
  shell: string;
  at: number;
  text?: string;
  exit?: number;
  /** The extension has told of it too. */
  twinned?: boolean;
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
  /** Those of the last few seconds, oldest first. */
  #endings: Ending[] = [];

  constructor(private readonly open: () => Pipe | undefined) {}

  /** The pipe exists only while recording is on, so that during a pause nothing even leaves a shell or an editor. */
  switchTo(on: boolean, { monotonicMs }: Moment): void {
    if (!on) return this.close();
    if (monotonicMs < this.#checkAt) return;
    if (!this.#pipe?.isReachable()) this.#reopen(monotonicMs);
    this.#checkAt = monotonicMs + CHECK_MS;
  }

  take(front: JudgedWindow | undefined, moment: Moment, pin: () => Pin | undefined): LiveReport[] {
    const { wallMs, monotonicMs } = moment;
    const bytes = this.#pipe?.read();
    this.due = bytes?.at(-1) ? monotonicMs + REST_OF_MESSAGE_MS : Infinity;
    this.#endings = this.#endings.filter(({ at }) => monotonicMs - at < TWIN_MS).slice(-REMEMBERED);
    if (!bytes?.length) return [];
    return this.#reader.push(bytes).flatMap((message) => {
      const fresh = Math.abs(wallMs - message.at * 1000) < STALE_MS;
      const pinNow = (): Pin | undefined => fresh ? pin() : undefined;
      if (message.type === "begin") {
        this.#begin(message, monotonicMs, pinNow());
        return [];
      }
      const beginning = this.#beginnings.get(message.id);
      const here = !beginning && this.#isInstant(message, monotonicMs) ? pinNow() : undefined;
      const startedIn = beginning?.pin ?? (here?.window === front?.front.key ? here : undefined);
      if (message.source === "shell") this.#noteEnding(message, monotonicMs, startedIn);
      if (!startedIn || message.type === "hidden") return [];
      return this.#reportsOf(message, startedIn, wallMs).map((report) => ({ ...report, startedIn }));
    });
  }

  close(): void {
    this.#checkAt = 0;
    if (!this.#pipe) return;
    this.#pipe.close();
    this.#pipe = undefined;
    this.#reader = new MessageReader();
    // What has begun may now go on through a pause.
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

  #begin(message: ChannelMessage, now: number, here: Pin | undefined): void {
    const last = this.#endings.findLast(({ shell }) => shell === senderOf(message));
    const movedOn = last && now - last.at < TYPED_AHEAD_MS && last.pin?.window !== here?.window;
    this.#beginnings.set(message.id, { pin: movedOn ? last.pin : here });
  }

  /** Whether the message tells of this very moment, and so needs no beginning. */
  #isInstant(message: ChannelMessage, now: number): boolean {
    if (message.type !== "command") return message.type !== "typed";
    return message.source === "shell" && message.durationMs < QUICK_MS && now - this.#openedAt > 2 * QUICK_MS;
  }

  #noteEnding(message: ChannelMessage, at: number, pin: Pin | undefined): void {
    const told = message.type === "command" && { text: message.text, exit: message.exit };
    this.#endings.push({ shell: senderOf(message), at, pin, ...told });
  }

  /** Of a command that the hook has told of, the editor adds only the output: it may know only a part of the line. */
  #reportsOf(message: ContentMessage, { window }: Pin, ts: number): ReturnType<typeof reportsOf> {
    if (message.type !== "command" || message.source === "shell") return reportsOf(message, ts);
    const near = this.#endings.filter(({ pin, twinned }) => !twinned && pin?.window === window);
    const twin = near.find(({ text }) => text === message.text) ??
      near.find(({ text, exit }) => text === undefined || exit === message.exit);
    if (!twin) return reportsOf(message, ts);
    twin.twinned = true;
    if (twin.text === undefined) return [];
    return reportsOf({ ...message, text: twin.text }, ts).filter(({ kind }) => kind !== "command.ran");
  }
}
