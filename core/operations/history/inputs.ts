/** The inputs that several history operations share. MCP clients show these descriptions. */

import * as z from "zod";
import { MAX_PATTERN_CHARS } from "../../history/scope.ts";
import { EVENT_KINDS, MAX_NAME_BYTES } from "../../model.ts";

const DEFAULT_LIMIT = 50;
const MAX_LIMIT = 100_000;
const TIMES = "Such as 90m, 2h, 1d, today, yesterday, monday, 14:30 or ISO 8601; calendar words mean the local day.";

/** `since` and `until`, where `usual` says what a missing `since` means. */
export function rangeInputs(usual: string): Record<"since" | "until", z.ZodOptional<z.ZodString>> {
  return {
    since: z.string().optional().describe(`Start of the range (default: ${usual}). ${TIMES}`),
    until: z.string().optional().describe("End of the range (default: now), spelled like since."),
  };
}

export const idInput = z.int().positive().describe("The id of an event or a visit.");

export const appInput = z.string().trim().min(1).optional()
  .describe("Only this app, by id or name in any case. Part of a name, such as terminal, will do.");

/** `appInput`, or a list of whole ids or names. In a list, an id means its own app alone. */
export const appsInput = z.union([appInput.unwrap(), z.array(z.string()).min(1)]).optional();

export const siteInput = z.string().trim().min(1).max(MAX_NAME_BYTES).optional()
  .describe("Only this site, such as github.com, with its subdomains.");

export const titleInput = z.string().trim().max(MAX_PATTERN_CHARS).optional()
  .describe("Only windows whose title holds this text.");

export const projectInput = z.string().trim().min(1).max(MAX_NAME_BYTES).optional()
  .describe("Only this project, by its whole name in any case. Other is the time that has none.");

export const kindInput = z.enum(EVENT_KINDS).optional()
  .describe(
    "Only this kind: text.committed is what the user typed, content.snapshot what was on screen, command.ran a shell command.",
  );

export const limitInput = z.int().min(1).max(MAX_LIMIT).default(DEFAULT_LIMIT).describe("The most results to return.");

export const pageInputs = {
  maxChars: z.int().positive().optional().describe("Fit the answer, as JSON, into this many characters."),
  cursor: z.string().optional().describe("The value of next in an earlier answer to the same request."),
};
