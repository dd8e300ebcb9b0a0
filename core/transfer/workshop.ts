/**
 * Shares the jobs of an import between two threads. A job goes to the worker unless that is behind, and is then done on
 * the spot, so neither thread waits for the other. Results are handed on in the order of their jobs.
 */

import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { programUrl } from "../base/install.ts";
import { type JobInput, type JobName, type JobOutput, runJob } from "./jobs.ts";

/** A small import is over before a worker has started. */
const JOBS_BEFORE_WORKER = 3;
/** The worker is behind when it has this many jobs. */
const BACKLOG = 3;
/** At most this many results wait for an earlier one. */
const WAITING = 8;
/** Under such limits V8 collects garbage early. No job comes near them. */
const WORKER_HEAP = { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 256 };

/** A job, and once it is done, the step that hands its result on. */
interface Order {
  deliver?: () => void;
}

export class Workshop {
  #worker?: Worker;
  #jobs = 0;
  #failure?: Error;
  #wake = (): void => {};
  readonly #orders: Order[] = [];
  /** What takes each answer that the worker owes. */
  readonly #owed: ((output: never) => void)[] = [];

  /** Has a job done. `take` is given its result during this call or a later one, or during `finish`. */
  async add<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    take: (output: JobOutput<Name>) => void,
  ): Promise<void> {
    const order: Order = {};
    const done = (output: JobOutput<Name>): void => {
      order.deliver = () => take(output);
    };
    this.#orders.push(order);
    this.#jobs++;
    // The worker's answers come in only between the turns of the event loop.
    if (this.#owed.length) await setImmediate();
    if (this.#jobs > JOBS_BEFORE_WORKER && this.#owed.length < BACKLOG) {
      this.#worker ??= this.#startWorker();
      // Deno looks for ports in every element of a message's arrays, which is slow, but does not look into a Map.
      this.#worker.postMessage(new Map([[name, input]]));
      this.#owed.push(done);
    } else done(runJob(name, input));
    await this.#deliver(WAITING);
  }

  /** Waits until every result has been handed on. */
  finish(): Promise<void> {
    return this.#deliver(0);
  }

  [Symbol.dispose](): void {
    this.#worker?.terminate();
  }

  /** Hands on the results whose turn it is, and waits for more while over `most` are left. */
  async #deliver(most: number): Promise<void> {
    for (;;) {
      if (this.#failure) throw this.#failure;
      while (this.#orders[0]?.deliver) this.#orders.shift()!.deliver!();
      if (this.#orders.length <= most) return;
      await new Promise<void>((resolve) => this.#wake = resolve);
    }
  }

  #startWorker(): Worker {
    const worker = new Worker(programUrl("importWorker"), { resourceLimits: WORKER_HEAP });
    worker.on("message", (output) => {
      this.#owed.shift()!(output as never);
      this.#wake();
    });
    worker.on("error", (error: Error) => {
      this.#failure = error;
      this.#wake();
    });
    return worker;
  }
}
