/** The work that the app does at start and hourly. */

import type { Context } from "../../context.ts";
import { runEach } from "../../base/errors.ts";
import { finishErase } from "./erase.ts";
import { prune, sealBlocks } from "./retention.ts";

/** Does every chore, whichever of them fail, and then throws what went wrong. */
export async function upkeep(context: Context): Promise<void> {
  await runEach([
    async () => (await context.store()).takeInPlainFiles(),
    () => finishErase(context),
    () => sealBlocks(context),
    () => prune(context),
  ]);
}
