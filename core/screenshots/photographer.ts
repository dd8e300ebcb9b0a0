/** When a visit is pictured: read, shoot, read again. */

import type { Moment } from "../base/clock.ts";
import type { Policy } from "../capture/accessibility/follower.ts";
import { samePage, type Sight } from "../capture/accessibility/judged_window.ts";
import { titleGist } from "../base/titles.ts";
import type { Camera, Observer } from "../ports/platform.ts";
import { Recent } from "../base/lru_cache.ts";
import type { Negative } from "./save.ts";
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

/** A stored visit whose window is being read. */
export interface Sitting {
  visit: number;
  sight: Sight;
  /** The title that the visit is stored under. */
  title: string;
  policy: Policy;
  /** The store's count of erases, as the recorder last saw it. */
  erasures: number;
  /** Judges the front window afresh. */
  look(): Sight | null | undefined;
  /** Whether `text` holds lines that were erased and are being kept out of snapshots. */
  suppresses(text: string): boolean;
}

/** Where pictures are encoded and saved. */
export interface Darkroom {
  /** Whether it is still at work on a picture. */
  readonly busy: boolean;
  /** Gets ready for one picture. Disposing of the result before `develop` calls it off. */
  open(): Disposable & { develop(negative: Negative): void };
}

export interface Studio {
  observer: Observer;
  camera: Camera;
  darkroom: Darkroom;
  /** The stamp of the settings file. */
  stamp(): string;
  /** Hears of an error that cost a picture. Recording goes on. */
  failed(error: unknown): void;
}

/** A try yields each time that it has to wait, and is given the sitting as it is then. */
type Try = Generator<void, "taken" | Exclude<Finding, Scene>, Sitting>;

const urlOf = ({ verdict }: Sight): string | undefined => verdict.kind === "open" ? verdict.url : undefined;

/** Takes one picture of each visit, if it can be sure of what that shows. */
export class Photographer {
  /** When `step` next has work to do. */
  due = Infinity;
  #visit?: number;
  #tries = 0;
  #try?: Try;
  /** The last shot of each window, whether or not it was kept. */
  #shots = new Recent<{ at: number; url?: string }>(REMEMBERED_WINDOWS);

  constructor(private readonly studio: Studio) {}

  /** Without a sitting, nothing is being recorded that could be pictured. */
  step(sitting: Sitting | undefined, { at }: Moment): void {
    const { content, screenshots } = sitting?.policy.settings ?? {};
    if (!sitting || !content || !screenshots?.enabled) return this.#turnTo(undefined, Infinity);
    if (sitting.visit !== this.#visit) {
      this.#turnTo(sitting.visit, Math.max(at + FIRST_MS, this.#turnOf(sitting.sight)));
    }
    if (at < this.due) return;
    this.due = at + STILL_MS;
    if (!this.#try && this.studio.darkroom.busy) return;
    if (this.#try) this.#shots.set(sitting.sight.front.key, { at, url: urlOf(sitting.sight) });
    const { done, value } = this.#advance(sitting);
    if (!done) return;
    this.#try = undefined;
    this.due = at + (value === "unsure" ? RETRY_MS[this.#tries++] ?? Infinity : Infinity);
  }

  #advance(sitting: Sitting): ReturnType<Try["next"]> {
    try {
      return (this.#try ??= this.#attempt(sitting)).next(sitting);
    } catch (error) {
      this.studio.failed(error);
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
  #turnOf(sight: Sight): number {
    const last = this.#shots.get(sight.front.key);
    return last ? last.at + (last.url === urlOf(sight) ? RETITLED_MS : NAVIGATED_MS) : -Infinity;
  }

  #read(sitting: Sitting): Finding {
    const sight = sitting.look();
    if (sight?.verdict.kind !== "open" || !samePage(sight, sitting.sight)) return "unsure";
    if (titleGist(sight.verdict.title) !== titleGist(sitting.title)) return "unsure";
    const found = inspect(this.studio.observer, sight);
    return typeof found === "object" && sitting.suppresses(found.text) ? "unsure" : found;
  }

  *#attempt(first: Sitting): Try {
    const { camera, darkroom } = this.studio;
    const { visit, erasures, policy, sight: { front: { key } } } = first;
    const stamp = this.studio.stamp();
    const scene = this.#read(first);
    if (typeof scene === "string") return scene;
    const change = (sitting: Sitting): Exclude<Finding, Scene> | undefined => {
      const found = sitting.policy === policy ? this.#read(sitting) : "unsure";
      if (typeof found === "string") return found;
      return JSON.stringify(found) === JSON.stringify(scene) ? undefined : "unsure";
    };

    using _aimed = camera.aim?.(key);
    const second = yield;
    const pixels = camera.shoot(key);
    const early = change(second);
    if (early || !pixels) return early ?? "unsure";
    using tray = darkroom.open();
    const late = change(yield);
    if (late) return late;
    const { quality, width } = policy.settings.screenshots;
    tray.develop({ pixels, ...scene, quality, width, visit, erasures, stamp });
    return "taken";
  }
}
