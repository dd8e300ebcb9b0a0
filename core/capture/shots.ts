/** What the recorder offers to whatever takes screenshots. */

import type { Moment } from "../base/clock.ts";
import type { JudgedWindow, Policy } from "./accessibility/judged_window.ts";

/** A stored visit whose window is being read. */
export interface ShotRequest {
  visit: number;
  judged: JudgedWindow;
  /** The title that the visit is stored under. */
  title: string;
  policy: Policy;
  /** The store's count of erases, as the recorder last saw it. */
  erasures: number;
  /** Judges the front window afresh. */
  look(): JudgedWindow | null | undefined;
  /** Whether `text` holds lines that were erased and are being kept out of snapshots. */
  suppresses(text: string): boolean;
}

export interface ShotTaker {
  /** When `step` next has work to do. */
  readonly due: number;
  step(request: ShotRequest | undefined, moment: Moment): void;
}
