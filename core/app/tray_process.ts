/** The two threads of the tray process. The main one runs the tray, and the worker captures. */

import { join } from "node:path";
import { UserError } from "../base/errors.ts";
import { ifExists } from "../base/files.ts";
import type { Platform } from "../ports/platform.ts";
import { log, origin } from "../base/log.ts";
import type { Orders, Report } from "./report.ts";
import { tidier } from "../base/memory.ts";

/** The main thread sets its one element to make the worker stop. */
type StopFlag = Int32Array<SharedArrayBuffer>;

/** The worker's first message. */
interface Start extends Pick<Orders, "lock"> {
  flag: StopFlag;
}

/** Any code but 0, which is the user's "Quit", makes the supervisor start the process again unless it is stopping. */
const RESTART = 1;

export interface Wiring {
  home: string;
  platform: Platform;
}

/** Runs the main thread. `entry` is the module that calls `runWorker` when it is loaded as a worker. */
export async function runMain({ home, platform }: Wiring, orders: Orders, entry: string): Promise<void> {
  const flag: StopFlag = new Int32Array(new SharedArrayBuffer(4));
  let worker: Worker | undefined;
  let report = orders.hold?.report;
  let exitCode = RESTART;
  const tidy = tidier(platform.releaseMemory);
  let closeTray = (): void => {};
  let show = (news: Report): void => void (report = news);

  function exit(): never {
    closeTray();
    Deno.exit(exitCode);
  }

  function stop(): void {
    Atomics.store(flag, 0, 1);
    Atomics.notify(flag, 0);
    if (!worker) exit();
    // The worker may be asleep in its observer, which a touch of the data folder wakes.
    ifExists(() => Deno.openSync(join(home, "recorder.lock"), { write: true }).close());
  }

  function startWorker(): void {
    worker = new Worker(entry, { type: "module", name: "capture" });
    worker.onmessage = ({ data }: MessageEvent<Report | "done">) => {
      if (data === "done") exit();
      show(data);
      tidy(false);
    };
    worker.postMessage({ flag, lock: orders.lock } satisfies Start);
  }

  // The supervisor closes stdin to stop this process, and so does its death.
  Deno.stdin.read(new Uint8Array(1)).finally(stop);
  Deno.addSignalListener("SIGINT", stop);
  if (Deno.build.os !== "windows") {
    for (const signal of ["SIGTERM", "SIGHUP"] as const) Deno.addSignalListener(signal, stop);
  }
  if (!orders.hold) startWorker();
  else if (orders.hold.ms !== undefined) setTimeout(startWorker, orders.hold.ms);
  if (!orders.tray) return;
  try {
    const tray = await platform.openTray();
    closeTray = () => tray.close();
    const { runMenuLoop, presenter } = await import("./tray/loop.ts");
    show = presenter(tray, orders.first);
    if (report) show(report);
    await runMenuLoop(tray);
    exitCode = 0;
    stop();
  } catch (error) {
    log(home, `recording without a tray: ${error instanceof UserError ? error.message : origin(error)}`);
  }
}

/** Runs the worker thread, whose global scope is `scope`. `wire` is awaited only once the flag has come. */
export function runWorker(scope: Pick<Worker, "onmessage" | "postMessage">, wire: () => Promise<Wiring>): void {
  scope.onmessage = async ({ data: { flag, lock } }: MessageEvent<Start>) => {
    const { home, platform } = await wire();
    try {
      const { capture } = await import("./worker.ts");
      await capture({
        home,
        platform,
        lock,
        stopsWithin: (ms) => Atomics.wait(flag, 0, 0, ms) !== "timed-out",
        tell: (news) => scope.postMessage(news),
      });
    } catch (error) {
      log(home, `capture failed: ${origin(error)}`);
    }
    scope.postMessage("done");
  };
}
