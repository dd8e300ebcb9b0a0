import * as z from "zod";
import { UserError } from "../../base/errors.ts";
import { spawnDetached } from "../../base/install.ts";
import { operation } from "../operation.ts";
import { sleep } from "../../base/sleep.ts";
import { askRecorder } from "../../app/control.ts";
import { awaitRecorder, status } from "./status.ts";
import { isRunning, leaveStopRequest, reachRecorder } from "../../app/tenancy.ts";

const STOPPING_MS = 15_000;
const ASK_AGAIN_MS = 25;

/** Starts the app in the background, if it is not running. */
export const launch = operation(z.object({}), async (context) => {
  const { home } = context;
  if (isRunning(home)) return await status(context, {});
  await (await context.platform()).prepare();
  spawnDetached(home, ["start"]);
  if (!await awaitRecorder(home, (running) => running !== undefined) && !isRunning(home)) {
    throw new UserError("daybook did not start. Run `daybook start` in a terminal to see why.");
  }
  return await status(context, {});
});

/** Whether the app still runs, and is not a new one that took the place of the process `supervisor`. */
async function stillRuns(home: string, supervisor?: number): Promise<boolean> {
  const running = await askRecorder(home, "status");
  return running && supervisor ? running.supervisor === supervisor : isRunning(home);
}

/** Ends the app, and returns once it has stored what it held. */
export const stop = operation(z.object({}), async ({ home }) => {
  const running = await reachRecorder(home, "stop");
  if (!running && !isRunning(home)) return { stopped: false };
  if (!running) leaveStopRequest(home);
  const deadline = performance.now() + STOPPING_MS;
  while (await stillRuns(home, running?.supervisor)) {
    if (performance.now() > deadline) {
      throw new UserError(`daybook has not stopped. End ${running ? `process ${running.supervisor}` : "it"} by hand.`);
    }
    await sleep(ASK_AGAIN_MS);
  }
  return { stopped: true };
});
