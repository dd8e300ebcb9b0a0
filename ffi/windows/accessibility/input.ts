import { Struct } from "../native/abi.ts";
import { user32 } from "../native/libraries.ts";
import { POINT } from "../native/structs.ts";
import { lastInputTick } from "./presence.ts";

/** A run of input has ended when there has been none for this long. */
export const LINGER_MS = 400;

export interface InputNews {
  /** Since the last look there was input that did not move the pointer: a key, a click or the wheel. */
  pressed: boolean;
  /** There was such input near the end of the run that is going on or has just ended. */
  pressing: boolean;
  ended: boolean;
}

/** Tells when there is input, from the time of the last one and the place of the pointer. No key is ever seen. */
export class Input {
  #last = sample();
  #run?: { at: number; pressedAt: number };

  look(now: number): InputNews {
    const before = this.#last;
    const last = sample();
    this.#last = last;
    const fresh = last.tick !== before.tick;
    const pressed = fresh && last.pointer === before.pointer;
    if (fresh) this.#run = { at: now, pressedAt: pressed ? now : this.#run?.pressedAt ?? -Infinity };
    const run = this.#run;
    const ended = run !== undefined && now - run.at >= LINGER_MS;
    if (ended) this.#run = undefined;
    return { pressed, pressing: run !== undefined && run.at - run.pressedAt < LINGER_MS, ended };
  }
}

function sample(): { tick: number; pointer: bigint } {
  const point = new Struct(POINT).bytes;
  user32().GetCursorPos(point);
  return { tick: lastInputTick(), pointer: point.readBigUInt64LE() };
}
