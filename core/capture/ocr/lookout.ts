/** Watches one window's pixels, and says when they have settled. */

import { crc32 } from "node:zlib";
import type { Camera, WindowKey } from "../../ports/platform.ts";
import { cutIntoRows, type PictureRow, stripsOf } from "./strips.ts";

/** The least time between two pictures, and so the least for which a window must have stood. */
const SETTLE_MS = 400;
/** A window is asked after ever more rarely while it shows nothing new, down to once in this time. */
const SLOWEST_MS = 2000;
const BACK_OFF = 0.25;
/** Looks are paced to take this share of a core, unless the window is new or has stopped drawing. */
const LOOK_SHARE = 0.007;
const NEW_WINDOW_MS = 4000;
const QUIET_MS = 2000;
/** A clock, a spinner or a slow log does not unsettle a window: at most this share of its rows may be new. */
const MOVING_SHARE = 0.5;
/** A cursor that blinks makes two pictures, of which neither is new. */
const REMEMBERED_PICTURES = 2;

interface Look {
  checksum: number;
  rows: PictureRow[];
  keys: Set<string>;
}

export class Lookout implements Disposable {
  /** When `step` next has work to do. */
  due: number;
  /** What the window shows, while it has settled. */
  settled?: PictureRow[];
  /** For how long no new row had appeared when that was last known. */
  stoodMs = 0;
  /** Since when the camera has given no picture. */
  blindSince?: number;
  #aim?: Disposable;
  /** The latest first. */
  #looks: Look[] = [];
  #beganAt: number;
  /** When the window was last found to have a new row, was last found to have drawn, and was last pictured. */
  #changedAt: number;
  #drawnAt = -Infinity;
  #lookedAt = -Infinity;
  /** What the last look cost. */
  #lookMs = 0;
  #hurried = false;

  /** `cpuMs` gives the processor time that this thread has used. */
  constructor(
    private readonly camera: Camera,
    readonly window: WindowKey,
    private readonly cpuMs: () => number,
    at: number,
  ) {
    this.#aim = camera.aim?.(window);
    this.#beganAt = at;
    this.#changedAt = at;
    this.due = at + SETTLE_MS;
  }

  /** What the window showed at the last look, settled or not. */
  get latest(): PictureRow[] | undefined {
    return this.#looks[0]?.rows;
  }

  /** Whether the window has only just come to the front. */
  isNewAt(at: number): boolean {
    return at - this.#beganAt < NEW_WINDOW_MS;
  }

  /** Has the next step take a picture, whatever it costs. */
  hurry(): void {
    this.#looks = [];
    this.settled = undefined;
    this.due = 0;
    this.#hurried = true;
  }

  /** Returns whether `latest` is known to be what the window shows now. */
  step(at: number): boolean {
    if (at < this.due) return false;
    if (this.camera.redrawn?.(this.window) !== false) this.#drawnAt = at;
    const calm = (since: number): number => Math.min(SLOWEST_MS, Math.max(SETTLE_MS, (at - since) * BACK_OFF));
    this.due = at + calm(Math.max(this.#changedAt, this.#drawnAt));
    if (this.latest && this.#drawnAt <= this.#lookedAt) this.settled = this.latest;
    else {
      const outOfTurn = this.isNewAt(at) || at - this.#drawnAt >= QUIET_MS;
      const pace = Math.max(calm(this.#changedAt), outOfTurn ? 0 : this.#lookMs / LOOK_SHARE);
      if (!this.#hurried && at < this.#lookedAt + pace) return false;
      const before = this.cpuMs();
      this.#look(at);
      this.#lookMs = this.cpuMs() - before;
      this.#lookedAt = at;
      this.#hurried &&= !this.latest;
      this.due = at + SETTLE_MS;
    }
    this.stoodMs = at - this.#changedAt;
    return this.latest !== undefined;
  }

  #look(at: number): void {
    const pixels = this.camera.shoot(this.window);
    this.blindSince = pixels ? undefined : this.blindSince ?? at;
    if (!pixels) {
      this.#looks = [];
      this.settled = undefined;
      return;
    }
    const checksum = crc32(pixels.bgra);
    const known = this.#looks.find((look) => look.checksum === checksum);
    const rows = known?.rows ?? cutIntoRows(pixels);
    const look = known ?? { checksum, rows, keys: new Set(stripsOf(rows).keys()) };
    const fresh = this.#looks.reduce((keys, earlier) => keys.difference(earlier.keys), look.keys).size;
    if (fresh > 0) this.#changedAt = at;
    this.settled = this.#looks.length > 0 && fresh <= MOVING_SHARE * look.keys.size ? rows : undefined;
    this.#looks = [look, ...this.#looks.filter((earlier) => earlier !== look)].slice(0, REMEMBERED_PICTURES);
  }

  [Symbol.dispose](): void {
    this.#aim?.[Symbol.dispose]();
  }
}
