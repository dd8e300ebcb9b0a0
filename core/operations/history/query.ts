import * as z from "zod";
import { EVENT_KINDS } from "../../model.ts";
import { operation } from "../operation.ts";
import { appInput, limitInput, pageInputs, rangeInputs } from "./inputs.ts";
import { MAX_PATTERN_CHARS } from "../../history/paging/limits.ts";
import { answerQuery } from "../../history/search/query_answer.ts";

const input = z.strictObject({
  text: z.string().max(MAX_PATTERN_CHARS).optional()
    .describe("A literal substring of a text, title, URL or label; case is ignored. Leave it out to list events."),
  regex: z.string().max(MAX_PATTERN_CHARS).optional()
    .describe("Instead of text: a JavaScript regular expression, tried on each line; case is ignored."),
  ...rangeInputs("all history for a search, else 1h"),
  app: appInput,
  kind: z.enum(EVENT_KINDS).optional()
    .describe("Only this kind: text.committed is what the user typed, content.snapshot what was on screen."),
  limit: limitInput,
  ...pageInputs,
});

/** Searches history, or lists it if there is nothing to search for. Newest first. */
export const query = operation(input, answerQuery);
