/** The user's switches. Each is in force when it returns. */

import * as z from "zod";
import type { Context } from "../../context.ts";
import { UserError } from "../../base/errors.ts";
import { parseDuration } from "../../base/time/mod.ts";
import { operation } from "../operation.ts";
import { settingsStamp, updateSettings } from "../../settings/file.ts";
import { isPaused, type Settings } from "../../settings/schema.ts";
import type { Status } from "../../app/answers.ts";
import { awaitRecorder, status } from "./status.ts";

const NOTICE_MS = 3000;
const LONGEST_PAUSE_MS = 366 * 24 * 3_600_000;

/** Changes the settings, and waits until a running recorder has taken them up. */
export async function applySettings<T>({ home }: Context, change: (settings: Settings) => T): Promise<T> {
  const result = updateSettings(home, change);
  // A recorder that is waiting out a row of crashes has no stamp, and reads the settings when it starts.
  await awaitRecorder(
    home,
    (running) => !running || ["", settingsStamp(home)].includes(running.report?.stamp!),
    NOTICE_MS,
  );
  return result;
}

async function flip(context: Context, change: (settings: Settings) => void): Promise<Status> {
  await applySettings(context, change);
  return await status(context, {});
}

/** Gives the user's consent to record. */
export async function consent(context: Context): Promise<void> {
  await applySettings(context, (settings) => settings.enabled = true);
}

export const enable = operation(z.object({}), (context) => flip(context, (settings) => settings.enabled = true));

export const disable = operation(z.object({}), (context) => flip(context, (settings) => settings.enabled = false));

/** `client` is the agent that asks. It can neither shorten a pause that the user began nor make it its own. */
export const pause = operation(
  z.object({
    for: z.string().optional().describe("How long, such as 15m or 1h. Without it, until resumed."),
    client: z.string().optional(),
  }),
  (context, input) => {
    const ms = input.for === undefined ? undefined : parseDuration(input.for);
    if (ms !== undefined && !(ms > 0 && ms <= LONGEST_PAUSE_MS)) {
      throw new UserError("A pause lasts from a second to a year. Leave the length out to pause until you resume.");
    }
    const until = ms === undefined ? undefined : new Date(context.now() + ms).toISOString();
    return flip(context, (settings) => {
      if (input.client === undefined || !pausedByUser(settings, context)) {
        settings.pause = { until, client: input.client };
      }
    });
  },
);

export const resume = operation(
  z.object({ client: z.string().optional() }),
  (context, { client }) =>
    flip(context, (settings) => {
      if (client !== undefined && pausedByUser(settings, context)) {
        throw new UserError("The user began this pause, so only the user can end it, with `daybook resume`.");
      }
      delete settings.pause;
    }),
);

function pausedByUser(settings: Settings, context: Context): boolean {
  return isPaused(settings, context.now()) && settings.pause?.client === undefined;
}
