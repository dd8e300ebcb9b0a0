/** The recorder's side of encoder_main.ts. Raw pixels and the key go through a pipe, and never to disk. */

import { selfCommand, spawnSelf } from "../base/install.ts";
import { log } from "../base/log.ts";
import { tidyMemory } from "../base/memory.ts";
import { killIfRunning } from "../base/kill.ts";
import type { Encoder } from "./photographer.ts";
import { pack } from "./wire.ts";
import type { HistoryKeys } from "../keys/mod.ts";

/** The longest that capture waits at a time for a child to take its pixels. */
const HAND_OVER_MS = 100;
/** A child that has not ended by then is stuck. */
const LONGEST_MS = 30_000;

/** Runs one child at a time. */
export class ChildEncoder implements Encoder {
  #child?: { process: Deno.ChildProcess; startedAt: number };
  #sending?: Promise<void>;

  /** `release` gives freed memory back to the system. */
  constructor(
    private readonly home: string,
    private readonly keys: HistoryKeys,
    private readonly release?: () => void,
  ) {}

  get busy(): boolean {
    return this.#child !== undefined;
  }

  open(): ReturnType<Encoder["open"]> {
    const process = spawnSelf(selfCommand("encoder", this.home), { stdin: "piped", stdout: "null", stderr: "null" });
    this.#child = { process, startedAt: performance.now() };
    process.status.then(({ success, code, signal }) => {
      this.#child = undefined;
      if (!success) log(this.home, `a screenshot was not saved: its encoder ended with ${signal ?? code}`);
    });
    let pieces: Uint8Array[] = [];
    return {
      save: (shot) => void (pieces = pack({ ...shot, key: this.keys.own().toHex() })),
      [Symbol.dispose]: () => void (this.#sending = this.#send(process, pieces.splice(0))),
    };
  }

  /** Lets the event loop run, without which nothing is sent and no child is reaped. Call it while `busy`. */
  async turn(): Promise<void> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    await new Promise((resolve) => {
      timer = setTimeout(resolve, this.#sending ? HAND_OVER_MS : 0);
      this.#sending?.then(resolve);
    });
    clearTimeout(timer);
    if (!this.#child) {
      tidyMemory();
      this.release?.();
    } else if (performance.now() - this.#child.startedAt > LONGEST_MS) killIfRunning(this.#child.process, "SIGKILL");
  }

  async #send(process: Deno.ChildProcess, pieces: Uint8Array[]): Promise<void> {
    const writer = process.stdin.getWriter();
    try {
      for (const piece of pieces) await writer.write(piece);
      await writer.close();
    } catch {
      // The child has died, which its status tells.
    }
    this.#sending = undefined;
  }
}
