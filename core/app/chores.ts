import { selfCommand, spawnSelf } from "../base/install.ts";
import { killIfRunning } from "../base/kill.ts";
import { log } from "../base/log.ts";
import { HOUR_MS, MINUTE_MS } from "../base/time/duration.ts";

/** Text that was typed at the very end of a digest's window has settled by then. */
const SETTLED_MS = 10_000;

/** Runs the app's periodic work in short-lived processes, so that the app itself stays small. */
export class Chores {
  #running = new Map<string, Deno.ChildProcess>();
  #turns = new Map<string, number>();

  constructor(private readonly home: string) {}

  /** Starts what has not yet been run in the present hour, or in the present digest window. */
  runDue(now: number, digestMinutes: number | undefined): void {
    this.#run(Math.floor(now / HOUR_MS), "maintain");
    if (digestMinutes) {
      this.#run(Math.floor((now - SETTLED_MS) / (digestMinutes * MINUTE_MS)), "digests run", "--scheduled");
    } else this.#turns.delete("digests run");
  }

  async stop(): Promise<void> {
    for (const child of this.#running.values()) killIfRunning(child);
    await Promise.all([...this.#running.values()].map((child) => child.status));
  }

  #run(turn: number, name: string, ...options: string[]): void {
    if (this.#turns.get(name) === turn || this.#running.has(name)) return;
    let child: Deno.ChildProcess;
    try {
      child = spawnSelf(selfCommand("cli", ...name.split(" "), ...options), {
        stdin: "null",
        stdout: "null",
        stderr: "null",
      });
    } catch {
      // It is still due at the next heartbeat.
      return;
    }
    this.#turns.set(name, turn);
    this.#running.set(name, child);
    child.status.then(({ code, signal }) => {
      this.#running.delete(name);
      if (code !== 0 && !signal) log(this.home, `\`daybook ${name}\` failed; run it to see why`);
    });
  }
}
