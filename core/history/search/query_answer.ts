import type { Context } from "../../context.ts";
import { UserError } from "../../base/errors.ts";
import type { EventKind, Span } from "../../model.ts";
import type { Database } from "../../store/file/database.ts";
import { literal } from "../../store/index/pattern.ts";
import type { QueryAnswer } from "../answers.ts";
import { frame } from "../reports/frame.ts";
import { hitOf } from "./hit.ts";
import { listing } from "./listing.ts";
import { cursorAt, fillPage, readCursor } from "../paging/mod.ts";
import { readScope, spanAsked } from "../scope.ts";
import { search } from "./search.ts";
import { HOUR_MS } from "../../base/time/mod.ts";

/** A page ends here whatever the limit, which bounds the memory of a search. */
const PAGE_EVENTS = 5000;
/** The most text that one hit shows, in a search and in a listing. `show` has the rest. */
const SEARCH_CHARS = 2000;
const LISTING_CHARS = 8192;
/** Under a budget, hits are kept short enough for this many to fit, but not shorter than LEAST_CHARS. */
const HITS_IN_BUDGET = 6;
const LEAST_CHARS = 300;

/** The input of `query`, once it has been checked. */
export interface Query {
  text?: string;
  regex?: string;
  since?: string;
  until?: string;
  app?: string;
  kind?: EventKind;
  limit: number;
  maxChars?: number;
  cursor?: string;
}

/** The work of `query`. */
export async function answerQuery(context: Context, asked: Query): Promise<QueryAnswer> {
  const { text, regex, app, kind, maxChars } = asked;
  const limit = Math.min(asked.limit, PAGE_EVENTS);
  if (text && regex) throw new UserError("Give either a text or a regular expression, not both.");
  const pattern = regex ? (await import("../../store/index/regex.ts")).regex(regex) : text ? literal(text) : undefined;
  const after = readCursor(asked.cursor);
  const span = (now: number, db: Database): Span => {
    const typed = after ?? spanAsked(asked, now, pattern ? 0 : now - HOUR_MS);
    if (after || !pattern || asked.until !== undefined) return typed;
    // After the clock was set back, the newest events lie in the future.
    return { ...typed, until: Math.max(typed.until, (db.value("SELECT max(until) FROM blocks") ?? 0) + 1) };
  };
  return await readScope(context, { span, app }, (scope) => {
    const selection = { kind, after, count: limit + 1 };
    const found = pattern ? search(scope, pattern, selection) : listing(scope, selection);
    const about = frame(scope, { empty: !found.length, maxChars });
    const share = Math.floor((maxChars ?? Infinity) / Math.min(found.length + 1, HITS_IN_BUDGET));
    const chars = Math.min(pattern ? SEARCH_CHARS : LISTING_CHARS, Math.max(share, LEAST_CHARS));
    const candidates = found.map((one) => ({
      cursor: () => cursorAt(scope.span, one.entry),
      item: (chars: number) => hitOf(scope, one, chars, maxChars !== undefined),
    }));
    const { items, page } = fillPage(candidates, { frame: about, limit, maxChars, chars });
    const { untrusted, range, ...rest } = about;
    return { untrusted, range, ...page, events: items, ...rest };
  });
}
