/** Repairing and importing for the viewer, whose user has no terminal in which to stop the app or wait for a file. */

import { isAbsolute, join } from "node:path";
import * as z from "zod";
import { isRunning } from "../app/tenancy.ts";
import { UserError } from "../base/errors.ts";
import { userHome } from "../base/home.ts";
import { askChild } from "../operations/child.ts";
import { operation } from "../operations/operation.ts";
import { launch, stop } from "../operations/recorder/launch.ts";
import { recover, UNDAMAGED } from "../operations/recorder/recover.ts";
import { renderImport } from "../operations/text/import.ts";
import type { ImportAnswer } from "../operations/transfer/import.ts";

/** Like `recover`, but an app that is running is stopped for the repair and then started again. */
export const repair = operation(z.strictObject({}), async (context) => {
  if (!isRunning(context.home)) return await recover(context, {});
  if (!(await context.store()).isDamaged()) return UNDAMAGED;
  await stop(context, {});
  try {
    return await recover(context, {});
  } finally {
    await launch(context, {});
  }
});

/** Imports the file at `path`. `key` is the recovery key of a backup from another computer. */
export const importFile = operation(
  z.strictObject({ path: z.string().trim(), key: z.string().optional() }),
  async (context, { path, key }): Promise<{ summary: string }> => {
    const whole = /^~[/\\]/.test(path) ? join(userHome(), path.slice("~/".length)) : path;
    if (!isAbsolute(whole)) throw new UserError("Give the file's whole path, such as ~/daybook.db.");
    const answer = await askChild<ImportAnswer>(context, ["import", whole], { input: key });
    if (!answer) throw new UserError("The import did not finish. Importing again adds only what is missing.");
    return { summary: renderImport(answer) };
  },
);
