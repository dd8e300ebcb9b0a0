/** The input of `find`. It stands apart, so that a view can describe that without loading its stemmers. */

import * as z from "zod";
import { MAX_PATTERN_CHARS } from "../../history/scope.ts";
import { appInput, kindInput, limitInput, pageInputs, rangeInputs, siteInput } from "./inputs.ts";

const DEFAULT_RANKED_LIMIT = 20;
const MAX_ALTERNATIVES = 10;

const question = z.string().max(MAX_PATTERN_CHARS);

export const findInput = z.strictObject({
  about: z.union([question, z.array(question).min(1).max(MAX_ALTERNATIVES)]).describe(
    'Keywords or a question, or a list of alternative wordings. "Quotes" demand a phrase, and -word excludes.',
  ),
  order: z.enum(["best", "newest"]).default("best"),
  ...rangeInputs("all history"),
  app: appInput,
  site: siteInput,
  kind: kindInput,
  limit: limitInput.unwrap().default(DEFAULT_RANKED_LIMIT),
  ...pageInputs,
});
