/** Watches one window's pixels, and says when they have settled. */

import { crc32 } from "node:zlib";
import type { Camera, WindowKey } from "../../ports/platform.ts";
import type { Budget } from "./budget.ts";
import { cutIntoRows, type PictureRow, stripsOf } from "./strips.ts";

/** The least time between two pictures, and so the least for which a window must have stood. */
const SETTLE_MS = 400;
/** Pictures come ever more rarely while they show nothing new, down to one in this time. */
const SLOWEST_MS = 3000;
const BACK_OFF = 0.25;
/** How often a camera that knows of redraws is asked for them, at least. */
const SLOWEST_ASK_MS = 1000;
/** Looks may run this far ahead of their share, so that a change is followed closely at first. */
const BURST_MS = 150;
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
  /** When a row last appeared that had not just been there. */
  changedAt: number;
  /** Since when the camera has given no picture. */
  blindSince?: number;
  #aim?: Disposable;
  /** The latest first. */
  #looks: Look[] = [];
  #shootAt = 0;

  /** `cpuMs` gives the processor time that this thread has used. */
  constructor(
    private readonly camera: Camera,
    readonly window: WindowKey,
    private readonly budget: Budget,
    private readonly cpuMs: () => number,
    at: number,
  ) {
    this.#aim = camera.aim?.(window);
    this.changedAt = at;
    this.due = at + SETTLE_MS;
  }

  /** What the window showed at the last look, settled or not. */
  get latest(): PictureRow[] | undefined {
    return this.#looks[0]?.rows;
  }

  /** Has the next step take a picture, whatever it costs. */
  hurry(): void {
    this.#looks = [];
    this.settled = undefined;
    this.due = 0;
    this.#shootAt = 0;
  }

  /** Returns whether `latest` is known to be what the window shows now. */
  step(at: number): boolean {
    if (at < this.due) return false;
    const calm = Math.max(SETTLE_MS, (at - this.changedAt) * BACK_OFF);
    const redrawn = this.camera.redrawn?.(this.window);
    if (redrawn === false && this.latest) {
      this.settled = this.latest;
      this.due = at + Math.min(calm, SLOWEST_ASK_MS);
      return true;
    }
    if (at < this.#shootAt) {
      this.due = Math.min(this.#shootAt, at + SLOWEST_ASK_MS);
      return false;
    }
    const before = this.cpuMs();
    this.#look(at);
    this.budget.debtAt(at);
    this.budget.spend(this.cpuMs() - before);
    const pace = this.changedAt === at ? SETTLE_MS : Math.min(calm, SLOWEST_MS);
    this.#shootAt = Math.max(at + pace, this.budget.clearAt(BURST_MS));
    this.due = redrawn === undefined ? this.#shootAt : at + SETTLE_MS;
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
    if (fresh > 0) this.changedAt = at;
    this.settled = this.#looks.length > 0 && fresh <= MOVING_SHARE * look.keys.size ? rows : undefined;
    this.#looks = [look, ...this.#looks.filter((earlier) => earlier !== look)].slice(0, REMEMBERED_PICTURES);
  }

  [Symbol.dispose](): void {
    this.#aim?.[Symbol.dispose]();
  }
}
