/**
 * `daybook query` without commander and zod, which take longer to load than a search takes. It answers only a command
 * line that they would accept as it stands, and leaves the rest to them.
 */

import { DEFAULT_LIMIT, MAX_LIMIT, MAX_PATTERN_CHARS } from "../history/paging/limits.ts";
import { answerQuery, type Query } from "../history/search/query_answer.ts";
import { renderQuery } from "../operations/text/history.ts";
import { EVENT_KINDS } from "../model.ts";
import { printPage } from "./history_page.ts";
import { runOn, type System } from "./system.ts";

type Reader = (value: string) => Partial<Query> | false | undefined;

const isCount = (value: string): boolean => /^[1-9]\d*$/.test(value) && Number(value) <= MAX_LIMIT;

const OPTIONS = new Map<string, Reader>(Object.entries<Reader>({
  "--grep": (regex) => ({ regex }),
  "--since": (since) => ({ since }),
  "--until": (until) => ({ until }),
  "--cursor": (cursor) => ({ cursor }),
  "--app": (app) => app === app.trim() && { app },
  "--kind": (value) => EVENT_KINDS.map((kind) => ({ kind })).find(({ kind }) => kind === value),
  "--limit": (value) => isCount(value) && { limit: Number(value) },
  "--max-chars": (value) => isCount(value) && { maxChars: Number(value) },
}));

/** What the arguments after `query` ask for, if they are plainly right. */
export function plainQuery(args: string[]): Query & { json: boolean } | undefined {
  if (args.includes("") || args.join(" ").length > MAX_PATTERN_CHARS) return undefined;
  const [asked, words, left] = [{ limit: DEFAULT_LIMIT, json: false }, [] as string[], [...args]];
  for (let word; (word = left.shift()) !== undefined;) {
    if (word === "--") words.push(...left.splice(0));
    else if (word === "--json") asked.json = true;
    else if (!word.startsWith("-")) words.push(word);
    else {
      const read = left.length > 0 && OPTIONS.get(word)?.(left.shift()!);
      if (!read) return undefined;
      Object.assign(asked, read);
    }
  }
  return { ...asked, ...words.length > 0 && { text: words.join(" ") } };
}

/** Answers `daybook query ...args`, and says whether it did. */
export async function quickQuery(system: System, args: string[]): Promise<boolean> {
  const asked = plainQuery(args);
  if (!asked) return false;
  await runOn(
    system,
    (context) => printPage(asked, (maxChars) => answerQuery(context, { ...asked, maxChars }), renderQuery),
  );
  return true;
}
