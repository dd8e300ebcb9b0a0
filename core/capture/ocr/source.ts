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
import type { Camera, FrontWindow, Observer, WindowKey } from "../../ports/platform.ts";
import { mayReadPixels } from "../../privacy/windows/ocr_apps.ts";
import type { Settings } from "../../settings/schema.ts";
import type { JudgedWindow, OpenVerdict } from "../accessibility/judged_window.ts";
import type { LiveReport, LiveSource, Pin } from "../live_sources.ts";
import { Budget } from "./budget.ts";
import { Lookout } from "./lookout.ts";
import type { PictureRow, Strip } from "./strips.ts";
import type { Recogniser } from "./tesseract.ts";
import { Transcript } from "./transcript.ts";

/** The share of one core for reading. */
const READ_SHARE = 0.012;
/** A window may borrow a few rows' reading at once, and when it has stood for a while, more as time passes. */
const LEAST_LOAN_MS = 500;
const LOAN_GROWS_AFTER_MS = 2500;
const MOST_LOAN_MS = 4000;
/** What a run of Tesseract costs, and each character in it. The guess only says when to begin: the true cost is paid. */
const RUN_MS = 180;
const CHARACTER_MS = 0.6;
const SNAPSHOT_INTERVAL_MS = 2000;
/** A new title has begun a new visit by then, which is where the next picture belongs. */
const RETITLE_MS = 1300;
const RUNNING_POLL_MS = 50;
const WAITING_POLL_MS = 500;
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

/** One picture on its way to being a snapshot. It stays that of its visit if the user goes elsewhere meanwhile. */
interface Reading {
  rows: PictureRow[];
  ts: number;
  front: FrontWindow;
  verdict: OpenVerdict;
  pin: Pin;
}

const costOf = (strips: Strip[]): number =>
  strips.length && strips.reduce((ms, { width, height }) => ms + CHARACTER_MS * 2 * width / height, RUN_MS);

export class OcrSource implements LiveSource, Disposable {
  readonly readsThroughGate = false;
  #transcript: Transcript;
  #reads = new Budget(READ_SHARE);
  #lookout?: Lookout;
  #title = "";
  /** When the title first changed since a picture was last kept. */
  #retitledAt?: number;
  /** The last picture that was kept for reading, and the earliest time for the next. */
  #kept?: PictureRow[];
  #keepAt = 0;
  #reading?: Reading;
  #run?: AbortController;
  /** When Tesseract's last run failed, if it did. */
  #failedAt?: number;
  /** The windows that were in front at an erase and have not been read since, and whether it took all they showed. */
  #erased = new Map<WindowKey, boolean>();
  #at = 0;

  constructor(private readonly parts: OcrParts) {
    this.#transcript = new Transcript(parts.recognise);
  }

  /** Whether Tesseract is running, so that the event loop must be given turns. */
  get busy(): boolean {
    return this.#run !== undefined;
  }

  get due(): number {
    const waitMs = this.busy ? RUNNING_POLL_MS : this.#reading ? WAITING_POLL_MS : Infinity;
    return Math.min(this.#at + waitMs, this.busy ? Infinity : this.#lookout?.due ?? Infinity);
  }

  get problem(): Problem | undefined {
    if (!this.parts.settings()?.ocr.apps.length) return undefined;
    if (this.#failedAt !== undefined) return FAILING;
    return this.#at - (this.#lookout?.blindSince ?? Infinity) > BLIND_MS ? BLIND : undefined;
  }

  switchTo(on: boolean): void {
    if (!on) this.#reading = undefined;
  }

  noticeErase(present: boolean): void {
    this.#reading = undefined;
    if (!this.#lookout) return;
    const { window } = this.#lookout;
    this.#erased.set(window, present || Boolean(this.#erased.get(window)));
    this.#lookout.hurry();
  }

  take(judged: JudgedWindow | undefined, moment: Moment, pin: () => Pin | undefined): LiveReport[] {
    this.#at = moment.monotonicMs;
    if (judged?.verdict.kind === "open" && this.#mayRead(judged.front, judged.verdict)) {
      const lookout = this.#watch(judged.front);
      if (!this.busy && lookout.step(this.#at)) this.#keepPicture(lookout, judged.front, judged.verdict, moment, pin);
    } else this.#stopWatching();

    if (this.#reading && !this.#mayRead(this.#reading.front, this.#reading.verdict)) this.#reading = undefined;
    if (this.busy) return [];
    const cost = costOf(this.#transcript.unread(this.#reading?.rows ?? []));
    const debt = this.#reads.debtAt(this.#at, cost);
    if (!this.#reading) return [];
    if (cost === 0) return [this.#report(this.#reading)];
    const resting = this.#at < (this.#failedAt ?? -Infinity) + RETRY_MS;
    if (!resting && debt + cost <= this.#loanFor(this.#reading)) this.#recognise(this.#reading.rows);
    return [];
  }

  [Symbol.dispose](): void {
    this.#run?.abort();
    this.#stopWatching();
    this.parts.camera.close();
  }

  #mayRead(front: FrontWindow, verdict: OpenVerdict): boolean {
    const settings = this.parts.settings();
    return settings !== undefined && mayReadPixels(settings, front, verdict);
  }

  #stopWatching(): void {
    this.#lookout?.[Symbol.dispose]();
    this.#lookout = undefined;
    this.#kept = undefined;
  }

  /** A picture belongs to the window and title that it was taken under. */
  #watch(front: FrontWindow): Lookout {
    const title = titleGist(front.title);
    if (this.#lookout?.window !== front.key) this.#stopWatching();
    else if (title !== this.#title) {
      if (this.#reading?.front.key === front.key) this.#reading = undefined;
      this.#kept = undefined;
      this.#retitledAt ??= this.#at;
      this.#keepAt = Math.min(this.#at + RETITLE_MS, this.#retitledAt + 2 * RETITLE_MS);
    }
    this.#title = title;
    return this.#lookout ??= new Lookout(this.parts.camera, front.key, this.parts.ownMs, this.#at);
  }

  /** Makes what the window shows the next picture to read, if it is new and has settled. */
  #keepPicture(
    lookout: Lookout,
    front: FrontWindow,
    verdict: OpenVerdict,
    { wallMs }: Moment,
    pinNow: () => Pin | undefined,
  ): void {
    const afterErase = this.#erased.has(front.key);
    if (afterErase && this.#reading) return;
    const rows = afterErase ? lookout.latest : lookout.settled;
    if (!rows || rows === this.#kept || (!afterErase && this.#at < this.#keepAt)) return;
    this.#keepAt = this.#at + SNAPSHOT_INTERVAL_MS;
    this.#retitledAt = undefined;
    const pin = pinNow();
    if (!pin) return;
    const forbidden = front.accessible && this.#showsSecretField(front.key, verdict);
    if (forbidden !== undefined) this.#kept = rows;
    if (forbidden === false) this.#reading = { rows, ts: wallMs, front, verdict, pin };
  }

  /** Whether accessibility knows of something in the window that may not be read. Undefined if the app is silent. */
  #showsSecretField(window: WindowKey, verdict: OpenVerdict): boolean | undefined {
    const reader = verdict.reader();
    const seen = attempt(() => this.parts.observer.visible(window, reader.filter, MAX_SNAPSHOT_BYTES));
    return seen && reader.withheld();
  }

  /** A window that is new or has been left may borrow the most. What an erase is to keep out cannot wait at all. */
  #loanFor({ front: { key } }: Reading): number {
    if (this.#erased.has(key)) return Infinity;
    const lookout = this.#lookout;
    const stood = lookout?.window === key && !lookout.isNewAt(this.#at) ? lookout.stoodMs : Infinity;
    return Math.min(MOST_LOAN_MS, LEAST_LOAN_MS + Math.max(0, stood - LOAN_GROWS_AFTER_MS));
  }

  async #recognise(rows: PictureRow[]): Promise<void> {
    const before = this.parts.tesseractMs();
    this.#run = new AbortController();
    try {
      await this.#transcript.read(rows, this.#run.signal);
      this.#failedAt = undefined;
    } catch {
      this.#failedAt = this.#at;
    }
    this.#reads.spend(this.parts.tesseractMs() - before);
    this.#run = undefined;
  }

  #report({ rows, ts, front, verdict, pin }: Reading): LiveReport {
    const erased = this.#erased.get(front.key);
    this.#erased.delete(front.key);
    this.#reading = undefined;
    const text = verdict.cleanPictured(this.#transcript.textOf(rows)).join("\n");
    return { ts, kind: "content.snapshot", source: "ocr", text, terminal: true, erased, startedIn: pin };
  }
}
