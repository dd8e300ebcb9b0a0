/** When a visit is pictured: read, shoot, read again. */

import type { Moment } from "../base/clock.ts";
import type { ShotRequest, ShotTaker } from "../capture/shots.ts";
import { type JudgedWindow, samePage } from "../capture/accessibility/judged_window.ts";
import { titleGist } from "../base/titles.ts";
import type { Camera, Observer } from "../ports/platform.ts";
import { LruCache } from "../base/lru_cache.ts";
import type { RawShot } from "./save.ts";
import { type Finding, inspect, type Scene } from "./inspect.ts";

/** The first try comes when the window has drawn itself and its first snapshot has been read. */
const FIRST_MS = 500;
/** What a window draws and what it tells may each lag behind the other, so it must stand still on both sides of the shot. */
const STILL_MS = 250;
/** The waits before further tries, while a page loads or the user types. After the last, the visit has no picture. */
const RETRY_MS = [500, 1000, 2000, 4000, 8000];
/** The least time between pictures of one window whose title alone has changed, and of one whose URL has. */
const RETITLED_MS = 10_000;
const NAVIGATED_MS = 3000;
const REMEMBERED_WINDOWS = 16;

/** Where pictures are encoded and saved. */
export interface Encoder {
  /** Whether it is still at work on a picture. */
  readonly busy: boolean;
  /** Gets ready for one picture. Disposing of the result before `save` calls it off. */
  open(): Disposable & { save(shot: RawShot): void };
}

export interface PhotographerParts {
  observer: Observer;
  camera: Camera;
  encoder: Encoder;
  /** The stamp of the settings file. */
  stamp(): string;
  /** Hears of an error that cost a picture. Recording goes on. */
  failed(error: unknown): void;
}

/** A try yields each time that it has to wait, and is given the request as it is then. */
type Try = Generator<void, "taken" | Exclude<Finding, Scene>, ShotRequest>;

const urlOf = ({ verdict }: JudgedWindow): string | undefined => verdict.kind === "open" ? verdict.url : undefined;

/** Takes one picture of each visit, if it can be sure of what that shows. */
export class Photographer implements ShotTaker {
  /** When `step` next has work to do. */
  due = Infinity;
  #visit?: number;
  #tries = 0;
  #try?: Try;
  /** The last shot of each window, whether or not it was kept. */
  #shots = new LruCache<{ at: number; url?: string }>(REMEMBERED_WINDOWS);

  constructor(private readonly parts: PhotographerParts) {}

  /** Without a request, nothing is being recorded that could be pictured. */
  step(shotRequest: ShotRequest | undefined, { monotonicMs }: Moment): void {
    const { content, screenshots } = shotRequest?.policy.settings ?? {};
    if (!shotRequest || !content || !screenshots?.enabled) return this.#turnTo(undefined, Infinity);
    if (shotRequest.visit !== this.#visit) {
      this.#turnTo(shotRequest.visit, Math.max(monotonicMs + FIRST_MS, this.#turnOf(shotRequest.judged)));
    }
    if (monotonicMs < this.due) return;
    this.due = monotonicMs + STILL_MS;
    if (!this.#try && this.parts.encoder.busy) return;
    if (this.#try) this.#shots.set(shotRequest.judged.front.key, { at: monotonicMs, url: urlOf(shotRequest.judged) });
    const { done, value } = this.#advance(shotRequest);
    if (!done) return;
    this.#try = undefined;
    this.due = monotonicMs + (value === "unsure" ? RETRY_MS[this.#tries++] ?? Infinity : Infinity);
  }

  #advance(shotRequest: ShotRequest): ReturnType<Try["next"]> {
    try {
      return (this.#try ??= this.#attempt(shotRequest)).next(shotRequest);
    } catch (error) {
      this.parts.failed(error);
      return { done: true, value: "forbidden" };
    }
  }

  #turnTo(visit: number | undefined, due: number): void {
    this.#try?.return("unsure");
    this.#try = undefined;
    this.#visit = visit;
    this.#tries = 0;
    this.due = due;
  }

  /** The earliest that this window may be pictured again. */
  #turnOf(judged: JudgedWindow): number {
    const last = this.#shots.get(judged.front.key);
    return last ? last.at + (last.url === urlOf(judged) ? RETITLED_MS : NAVIGATED_MS) : -Infinity;
  }

  #read(shotRequest: ShotRequest): Finding {
    const judged = shotRequest.look();
    if (judged?.verdict.kind !== "open" || !samePage(judged, shotRequest.judged)) return "unsure";
    if (titleGist(judged.verdict.title) !== titleGist(shotRequest.title)) return "unsure";
    const found = inspect(this.parts.observer, judged);
    return typeof found === "object" && shotRequest.suppresses(found.text) ? "unsure" : found;
  }

  *#attempt(first: ShotRequest): Try {
    const { camera, encoder } = this.parts;
    const { visit, erasures, policy, judged: { front: { key } } } = first;
    const stamp = this.parts.stamp();
    const scene = this.#read(first);
    if (typeof scene === "string") return scene;
    const change = (shotRequest: ShotRequest): Exclude<Finding, Scene> | undefined => {
      const found = shotRequest.policy === policy ? this.#read(shotRequest) : "unsure";
      if (typeof found === "string") return found;
      return JSON.stringify(found) === JSON.stringify(scene) ? undefined : "unsure";
    };

    using _aimed = camera.aim?.(key);
    const second = yield;
    const pixels = camera.shoot(key);
    const early = change(second);
    if (early || !pixels) return early ?? "unsure";
    using encoding = encoder.open();
    const late = change(yield);
    if (late) return late;
    const { quality, width } = policy.settings.screenshots;
    encoding.save({ pixels, ...scene, quality, width, visit, erasures, stamp });
    return "taken";
  }
}
