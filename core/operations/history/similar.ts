import { UserError } from "../../base/errors.ts";
import type { QueryAnswer } from "../../history/answers.ts";
import { operation } from "../operation.ts";
import { query } from "./query.ts";

const SIMILAR_HITS = 3;

/** `query`, which for a text that it does not find also shows what `find` would, as far as the budget allows. */
export const queryOrSimilar = operation(query.input, async (context, asked): Promise<QueryAnswer> => {
  const answer = await query(context, asked);
  const { text, since, until, app, site, kind, maxChars, cursor } = asked;
  if (!text || cursor || asked.failed || answer.empty?.reason !== "no_match") return answer;
  const { find } = await import("./find.ts");
  // In a literal text, quotes and dashes are no operators.
  const about = text.replace(/["“”„«»]|(?<!\S)-+/g, " ");
  const room = maxChars && Math.max(1, maxChars - JSON.stringify(answer).length);
  try {
    const wanted = { about, since, until, app, site, kind, limit: SIMILAR_HITS, maxChars: room };
    const { events, corrected, missing } = await find(context, wanted);
    const fuller = { ...answer, similar: { events, corrected, missing } };
    return events.length && JSON.stringify(fuller).length <= (maxChars ?? Infinity) ? fuller : answer;
  } catch (error) {
    // A text with no words, or with very many, is fine for a literal search.
    if (error instanceof UserError) return answer;
    throw error;
  }
});
