/** One instant on both clocks. */
export interface Moment {
  /** Epoch milliseconds, for what is stored. It may jump. */
  now: number;
  /** Monotonic milliseconds, for what is scheduled. */
  at: number;
}

export type Clock = () => Moment;

export const systemClock: Clock = () => ({ now: Date.now(), at: performance.now() });
