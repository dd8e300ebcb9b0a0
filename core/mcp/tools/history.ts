/** The tools that read history. */

import * as z from "zod";
import { UserError } from "../../base/errors.ts";
import type { AppsAnswer } from "../../history/answers.ts";
import { findInput } from "../../operations/history/find_input.ts";
import { appInput, idInput, limitInput, pageInputs } from "../../operations/history/inputs.ts";
import { cut, readNumbers, writeCursor } from "../../history/paging/mod.ts";
import { query } from "../../operations/history/query.ts";
import { renderApps, renderFind, renderQuery, renderShow, renderTimeline } from "../../operations/text/history.ts";
import { show } from "../../operations/history/show.ts";
import { entry, listing } from "../../operations/devices/pages.ts";
import { timeline } from "../../operations/history/timeline.ts";
import { apps } from "../../operations/history/usage.ts";
import { deviceInput, MAX_TEXT_BYTES, nextPage, paged, tool, wireBytes } from "../tool.ts";

/** No page has room for more rows than this, so finding more would be wasted. */
const MOST_ROWS = 150;
const APPS_PER_PAGE = 60;
const APP_NAME_CHARS = 100;

const withinPage = <T extends { limit: number }>(input: T): T => ({
  ...input,
  limit: Math.min(input.limit, MOST_ROWS),
});

export const searchHistory = tool({
  description: "Search what was on the user's screen, and what they typed or selected, in any app. Start with about: " +
    "it gives the best matches first, and forgives word order, word forms, typos and wrong words. Add your own " +
    'synonyms as a list: ["database port", "postgres 5432"]. text and regex are exact instead, and newest first. ' +
    "With none of the three, it lists events: kind text.committed gives what the user wrote, and app with kind " +
    "content.snapshot what one app showed. get_entry takes an [id].",
  scope: "activity.read",
  input: z.strictObject({
    ...findInput.pick({ about: true }).partial().shape,
    order: findInput.shape.order.unwrap().optional().describe("With about: best (the default) or newest first."),
    ...query.input.omit({ maxChars: true }).shape,
    limit: limitInput.unwrap().optional().describe("The most results to return."),
    device: deviceInput,
  }),
  run(context, { about, order, text, regex, failed, device, ...filters }) {
    const limit = filters.limit && Math.min(filters.limit, MOST_ROWS);
    if (about === undefined) {
      return paged(listing(context, "query", { text, regex, failed, ...filters, limit }, device), renderQuery);
    }
    if (text || regex) {
      throw new UserError('Give only one of about, text and regex. In about, "quotes" demand a phrase.');
    }
    if (failed) throw new UserError("Give failed alone, or with text or regex, and not with about.");
    return paged(listing(context, "find", { about, order, ...filters, limit }, device), renderFind);
  },
});

export const getTimeline = tool({
  description: "List the windows and pages that the user visited, newest first, with times, titles and URLs. " +
    "Use it for what they were doing, or what came before or after something. get_entry takes a visit's [id].",
  scope: "activity.read",
  input: timeline.input.omit({ maxChars: true }).extend({ app: appInput, device: deviceInput }),
  run: (context, { device, ...input }) =>
    paged(listing(context, "timeline", withinPage(input), device), renderTimeline),
});

export const getEntry = tool({
  description: "Read one event in full, or one visit with all that was shown, typed and selected in it.",
  scope: "activity.read",
  input: show.input.omit({ maxChars: true }).extend({
    id: z.union([idInput, z.string()]).describe("The id of an event or a visit, such as 812 or laptop:812."),
    device: deviceInput,
  }),
  run: (context, input) => paged(entry(context, input), renderShow),
});

function appsPage(answer: AppsAnswer, start: number, end: number): string {
  const shown = answer.apps.slice(start, end)
    .map((app) => ({ ...app, id: cut(app.id, APP_NAME_CHARS), name: cut(app.name, APP_NAME_CHARS) }));
  const more = end < answer.apps.length
    ? `\nMore was left out. For the next page, ${nextPage(writeCursor([end]))}`
    : "";
  return renderApps(answer, shown) + more;
}

export const getAppUsage = tool({
  description: "The time that the user spent in each app, most first, with the ids that the app argument takes.",
  scope: "activity.read",
  input: apps.input.extend({ cursor: pageInputs.cursor }),
  async run(context, { cursor, ...range }) {
    const [start = 0] = cursor === undefined ? [] : readNumbers(cursor, 1);
    const answer = await apps(context, range);
    let end = start + APPS_PER_PAGE;
    while (end > start + 1 && wireBytes(appsPage(answer, start, end)) > MAX_TEXT_BYTES) end--;
    return { text: appsPage(answer, start, end), range: answer.range };
  },
});
