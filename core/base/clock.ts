/** One instant on both clocks. */
export interface Moment {
  /** Epoch milliseconds, for what is stored. It may jump. */
  wallMs: number;
  /** Monotonic milliseconds, for what is scheduled. */
  monotonicMs: number;
}

export type Clock = () => Moment;

export const systemClock: Clock = () => ({ wallMs: Date.now(), monotonicMs: performance.now() });
