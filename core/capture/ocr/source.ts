/**
 * The OCR source: it reads the front window's pixels, if the user has listed its app.
 *
 * Reading a full screen takes about a second, so it is rationed. A window that keeps changing must save up for each
 * read. One that has stopped may borrow, and the more the longer it has stood, since what a command leaves on screen
 * is what the user will ask for.
 */

import type { Moment } from "../../base/clock.ts";
import { titleGist } from "../../base/titles.ts";
import { MAX_SNAPSHOT_BYTES, type Problem } from "../../model.ts";
import { attempt } from "../../ports/attempt.ts";
import type { Camera, Observer } from "../../ports/platform.ts";
import type { SourceReport } from "../../privacy/admit_event.ts";
import { mayReadPixels } from "../../privacy/windows/ocr_apps.ts";
import type { Settings } from "../../settings/schema.ts";
import type { JudgedWindow, OpenVerdict } from "../accessibility/judged_window.ts";
import type { LiveSource } from "../live_sources.ts";
import { Budget } from "./budget.ts";
import { Lookout } from "./lookout.ts";
import type { PictureRow, Strip } from "./strips.ts";
import type { Recogniser } from "./tesseract.ts";
import { Transcript } from "./transcript.ts";

/** The shares of one core for reading and for looking. */
const READ_SHARE = 0.016;
const LOOK_SHARE = 0.006;
/** A window may borrow this much reading for each millisecond that it has stood, up to the limit. */
const LOAN_RATE = 0.5;
const MOST_LOAN_MS = 4000;
/** What a run of Tesseract costs, and each character in it. The guess only says when to begin: the true cost is paid. */
const RUN_MS = 180;
const CHARACTER_MS = 0.6;
const SNAPSHOT_INTERVAL_MS = 2000;
/** A new title has begun a new visit by then, which is where the next picture belongs. */
const RETITLE_MS = 1300;
const POLL_MS = 50;
const RETRY_MS = 30_000;
const BLIND_MS = 15_000;

const BLIND: Problem = {
  cause: "OCR gets no picture of the window in front.",
  remedy: "`daybook doctor` says which windows can be pictured.",
};
const FAILING: Problem = {
  cause: "OCR is on, but Tesseract fails.",
  remedy: "See that `tesseract --list-langs` runs and names eng, which on Debian is in tesseract-ocr-eng.",
};

export interface OcrParts {
  observer: Observer;
  camera: Camera;
  recognise: Recogniser;
  settings(): Settings | undefined;
  /** Clocks that run at least while this thread, and while Tesseract, uses the processor. */
  ownMs(): number;
  tesseractMs(): number;
}

/** One picture on its way to being a snapshot. */
interface Reading {
  rows: PictureRow[];
  ts: number;
  done: boolean;
}

const costOf = (strips: Strip[]): number =>
  strips.length && strips.reduce((ms, { width, height }) => ms + CHARACTER_MS * 2 * width / height, RUN_MS);

export class OcrSource implements LiveSource, Disposable {
  readonly readsThroughGate = false;
  #transcript: Transcript;
  #reads = new Budget(READ_SHARE);
  #looks = new Budget(LOOK_SHARE);
  #lookout?: Lookout;
  #title = "";
  /** When the title first changed since the last read. */
  #retitledAt?: number;
  #reading?: Reading;
  #run?: AbortController;
  /** The picture that was last reported, and the earliest time for the next. */
  #reported?: PictureRow[];
  #readAt = 0;
  /** What the settled picture is being saved up for. */
  #savingMs = 0;
  /** The window that was in front at an erase, until it has been read again. With `present`, all that it showed went. */
  #erased?: { window: string; present: boolean };
  #failing = false;
  #at = 0;

  constructor(private readonly parts: OcrParts) {
    this.#transcript = new Transcript(parts.recognise);
  }

  /** Whether Tesseract is running, so that the event loop must be given turns. */
  get busy(): boolean {
    return this.#run !== undefined;
  }

  get due(): number {
    return this.busy || this.#reading ? this.#at + POLL_MS : this.#lookout?.due ?? Infinity;
  }

  get problem(): Problem | undefined {
    if (!this.parts.settings()?.ocr.apps.length) return undefined;
    if (this.#failing) return FAILING;
    return this.#at - (this.#lookout?.blindSince ?? Infinity) > BLIND_MS ? BLIND : undefined;
  }

  noticeErase(present: boolean): void {
    if (!this.#lookout) return;
    this.#erased = { window: this.#lookout.window, present: present || Boolean(this.#erased?.present) };
    this.#reading = undefined;
    this.#lookout.hurry();
  }

  take(judged: JudgedWindow | undefined, moment: Moment): SourceReport[] {
    const at = moment.monotonicMs;
    const settings = this.parts.settings();
    this.#at = at;
    this.#reads.debtAt(at, this.#savingMs);
    if (judged?.verdict.kind !== "open" || !settings || !mayReadPixels(settings, judged.front, judged.verdict)) {
      this.#stopWatching();
      return [];
    }
    const lookout = this.#watch(judged, at);
    if (!this.#reading && !this.busy && lookout.step(at)) this.#beginReading(lookout, judged, judged.verdict, moment);
    return this.#reading?.done ? [this.#report(this.#reading, lookout, judged.verdict)] : [];
  }

  [Symbol.dispose](): void {
    this.#run?.abort();
    this.#stopWatching();
    this.parts.camera.close();
  }

  #stopWatching(): void {
    this.#lookout?.[Symbol.dispose]();
    this.#lookout = undefined;
    this.#reading = undefined;
    this.#reported = undefined;
    this.#savingMs = 0;
  }

  /** A picture belongs to the window and title that it was taken under. */
  #watch({ front }: JudgedWindow, at: number): Lookout {
    const title = titleGist(front.title);
    if (this.#lookout?.window !== front.key) this.#stopWatching();
    else if (title !== this.#title) {
      this.#reading = undefined;
      this.#reported = undefined;
      this.#retitledAt ??= at;
      this.#readAt = Math.max(this.#readAt, Math.min(at + RETITLE_MS, this.#retitledAt + 2 * RETITLE_MS));
    }
    this.#title = title;
    return this.#lookout ??= new Lookout(this.parts.camera, front.key, this.#looks, this.parts.ownMs, at);
  }

  #beginReading(lookout: Lookout, { front }: JudgedWindow, verdict: OpenVerdict, moment: Moment): void {
    const at = moment.monotonicMs;
    const urgent = this.#erased?.window === lookout.window && !this.#failing;
    const rows = urgent ? lookout.latest : lookout.settled;
    if (!rows || (!urgent && (rows === this.#reported || at < this.#readAt))) return;
    const cost = costOf(this.#transcript.unread(rows));
    const stood = at - lookout.changedAt;
    this.#savingMs = cost;
    const affordable = this.#reads.debtAt(at, cost) + cost <= Math.min(stood * LOAN_RATE, Math.max(MOST_LOAN_MS, cost));
    if (cost > 0 && !affordable && !urgent) return;
    this.#savingMs = 0;
    this.#retitledAt = undefined;
    this.#readAt = at + SNAPSHOT_INTERVAL_MS;
    if (front.accessible && this.#showsSecretField(front.key, verdict)) {
      this.#reported = rows;
      if (urgent) this.#erased = undefined;
      return;
    }
    this.#reading = { rows, ts: moment.wallMs, done: cost === 0 };
    if (cost > 0) this.#recognise(this.#reading);
  }

  /** Whether accessibility knows of something in the window that may not be read, or cannot rule that out. */
  #showsSecretField(window: string, verdict: OpenVerdict): boolean {
    const reader = verdict.reader();
    const seen = attempt(() => this.parts.observer.visible(window, reader.filter, MAX_SNAPSHOT_BYTES));
    return !seen || reader.withheld();
  }

  async #recognise(reading: Reading): Promise<void> {
    const before = this.parts.tesseractMs();
    this.#run = new AbortController();
    try {
      await this.#transcript.read(reading.rows, this.#run.signal);
      reading.done = true;
      this.#failing = false;
    } catch {
      this.#reading = undefined;
      this.#failing = true;
      this.#readAt = this.#at + RETRY_MS;
    }
    this.#reads.spend(this.parts.tesseractMs() - before);
    this.#run = undefined;
  }

  #report({ rows, ts }: Reading, { window }: Lookout, verdict: OpenVerdict): SourceReport {
    const erased = this.#erased?.window === window ? this.#erased : undefined;
    if (erased) this.#erased = undefined;
    this.#reading = undefined;
    this.#reported = rows;
    const text = verdict.cleanPictured(this.#transcript.textOf(rows)).join("\n");
    return { ts, kind: "content.snapshot", source: "ocr", text, terminal: true, erased: erased?.present };
  }
}
