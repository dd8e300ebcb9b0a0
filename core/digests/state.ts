/** What the runs remember between them, in digests.json. It holds no captured text. */

import { join } from "node:path";
import * as z from "zod";
import { UserError } from "../base/errors.ts";
import { replaceFile } from "../base/files.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../base/time/mod.ts";
import { settingsStamp } from "../settings/file.ts";
import { readJsonFile } from "../settings/json_file.ts";

/** The most calls of a model or command that scheduled runs make in one UTC day. */
export const DAILY_CAP = 120;
const FIRST_WAIT_MS = 10 * MINUTE_MS;
const LONGEST_WAIT_MS = 6 * HOUR_MS;

const slotsSchema = z.array(z.object({ id: z.string(), since: z.number(), until: z.number() })).default([]);

const stateSchema = z.object({
  lastSuccess: z.iso.datetime().optional(),
  /** The last of `times` failures in a row, with the stamp of the settings that it happened under. */
  failure: z.object({ id: z.string(), at: z.number(), times: z.number(), message: z.string(), stamp: z.string() })
    .optional(),
  calls: z.object({ day: z.number(), count: z.number() }).optional(),
  /** The digests that are not to be written again. */
  dismissed: slotsSchema,
  /** The digests and roll-ups that went with something else, and are to be written again however old they are. */
  rewrite: slotsSchema,
});
export type DigestState = z.output<typeof stateSchema>;

export const stateFile = (home: string): string => join(home, "digests.json");

/** Throws a UserError if the file is damaged: forgetting it would bring back digests that the user deleted. */
export const readState = (home: string): DigestState => readJsonFile(stateFile(home), stateSchema);

/** Call it inside `whileDigestsStand`. */
export function updateState(home: string, change: (state: DigestState) => void): void {
  const state = readState(home);
  change(state);
  replaceFile(stateFile(home), `${JSON.stringify(state)}\n`);
}

const dayOf = (now: number): number => Math.floor(now / DAY_MS);
const callsToday = ({ calls }: DigestState, now: number): number => calls?.day === dayOf(now) ? calls.count : 0;

export function countCall(state: DigestState, now: number): void {
  state.calls = { day: dayOf(now), count: callsToday(state, now) + 1 };
}

export const isCapped = (state: DigestState, now: number): boolean => callsToday(state, now) >= DAILY_CAP;

/** Whether a scheduled run must still wait after a failure. A change of the settings may have mended it. */
export function isBackingOff(home: string, { failure }: DigestState, now: number): boolean {
  if (failure?.stamp !== settingsStamp(home)) return false;
  return now >= failure.at && now < failure.at + Math.min(FIRST_WAIT_MS * 2 ** (failure.times - 1), LONGEST_WAIT_MS);
}

/** What `status` says of digests. */
export type DigestStatus = { enabled: boolean; lastSuccess?: string; error?: string };

export function digestStatus(home: string, enabled: boolean, now: number): DigestStatus {
  try {
    const state = readState(home);
    const capped = isCapped(state, now)
      ? `The writer has had today's ${DAILY_CAP} calls. It goes on tomorrow, or now with \`daybook digests run\`.`
      : undefined;
    const error = enabled && (state.failure?.message ?? capped);
    return { enabled, ...state.lastSuccess && { lastSuccess: state.lastSuccess }, ...error && { error } };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { enabled, error: error.message };
  }
}
