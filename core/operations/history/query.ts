import * as z from "zod";
import { UserError } from "../../base/errors.ts";
import type { Span } from "../../model.ts";
import { literal, loadRegex, type Reader } from "../../store/mod.ts";
import type { QueryAnswer } from "../../history/answers.ts";
import { frame } from "../../history/reports/frame.ts";
import { charsPerHit, hitOf } from "../../history/search/hit.ts";
import { listing } from "../../history/search/listing.ts";
import { cursorAt, fillPage, readCursor } from "../../history/paging/mod.ts";
import { MAX_PATTERN_CHARS, readScope, searchedSpan, spanAsked } from "../../history/scope.ts";
import { search } from "../../history/search/search.ts";
import { HOUR_MS } from "../../base/time/mod.ts";
import { operation } from "../operation.ts";
import { appInput, kindInput, limitInput, pageInputs, rangeInputs, siteInput } from "./inputs.ts";
import { screenshotMark } from "../../screenshots/lookup.ts";

/** A page ends here whatever the limit, which bounds the memory of a search. */
const PAGE_EVENTS = 5000;
/** The most text that one hit shows, in a search and in a listing. `show` has the rest. */
const SEARCH_CHARS = 2000;
const LISTING_CHARS = 8192;

const input = z.strictObject({
  text: z.string().max(MAX_PATTERN_CHARS).optional()
    .describe("A literal substring of a text, title, URL or label; case is ignored. Leave it out to list events."),
  regex: z.string().max(MAX_PATTERN_CHARS).optional()
    .describe("Instead of text: a JavaScript regular expression, tried on each line; case is ignored."),
  ...rangeInputs("all history for a search, else 1h"),
  app: appInput,
  site: siteInput,
  kind: kindInput,
  failed: z.boolean().optional().describe("Only shell commands whose exit code was not 0."),
  limit: limitInput,
  ...pageInputs,
});

/** Searches history, or lists it if there is nothing to search for. Newest first. */
export const query = operation(input, async (context, asked): Promise<QueryAnswer> => {
  const { text, regex, app, site, kind, maxChars } = asked;
  const limit = Math.min(asked.limit, PAGE_EVENTS);
  if (text && regex) throw new UserError("Give either a text or a regular expression, not both.");
  const pattern = regex ? (await loadRegex()).regex(regex) : text ? literal(text) : undefined;
  const after = readCursor(asked.cursor);
  const span = (now: number, reader: Reader): Span =>
    after ?? (pattern ? searchedSpan(asked, now, reader) : spanAsked(asked, now, now - HOUR_MS));
  return await readScope(context, { span, app, site }, (scope) => {
    const selection = { kind, failed: asked.failed, after, count: limit + 1 };
    const found = pattern ? search(scope, pattern, selection) : listing(scope, selection);
    const about = frame(scope, { empty: !found.length, maxChars, searched: Boolean(pattern) });
    const chars = charsPerHit(pattern ? SEARCH_CHARS : LISTING_CHARS, found.length, maxChars);
    const candidates = found.map((one) => ({
      cursor: () => cursorAt(scope.span, one.entry),
      cursorBefore: () => cursorAt(scope.span, { ts: one.entry.ts, id: one.entry.id + 1 }),
      item: (chars: number) => hitOf(scope, one, { chars, shortNames: maxChars !== undefined, mark: screenshotMark }),
    }));
    const { items, page } = fillPage(candidates, { frame: about, limit, maxChars, chars });
    const { untrusted, range, ...rest } = about;
    return { untrusted, range, ...page, events: items, ...rest };
  });
});
