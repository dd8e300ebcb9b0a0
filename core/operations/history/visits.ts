/** The timeline as the viewer lists it. */

import * as z from "zod";
import type { Hit, TimelineAnswer } from "../../history/answers.ts";
import { besideVisits, gapsIn } from "../../history/reports/gaps.ts";
import { hitOf } from "../../history/search/hit.ts";
import { idInput } from "./inputs.ts";
import { condense } from "../../history/search/listing.ts";
import { readScope, spanAsked } from "../../history/scope.ts";
import { MINUTE_MS } from "../../base/time/mod.ts";
import { timeline } from "./timeline.ts";
import { isDeed } from "../../history/search/twins.ts";
import { operation } from "../operation.ts";
import { gapOf } from "../../store/mod.ts";
import { ALL_TIME } from "../../model.ts";

/** Shorter gaps show in the strip, but would only clutter the list. */
const LEAST_GAP_MS = MINUTE_MS;
const PREVIEWS_PER_VISIT = 3;
const PREVIEW_CHARS = 240;
const MAX_VISITS = 100;

/** Newest first, gaps too. */
export type VisitsPage = Pick<TimelineAnswer, "visits" | "totalSeconds" | "gaps" | "next" | "empty" | "warning">;

/** The start of something typed or selected. */
export type Preview = Pick<Hit, "id" | "kind" | "sent" | "exit" | "text">;

/** A page of visits, with every gap from the oldest of them up to the page before. With `app` or `project` there are none. */
export const visits = operation(
  timeline.input.extend({
    before: z.iso.datetime().optional().describe("When the last visit of the page before began."),
  }),
  async (context, { before, ...asked }): Promise<VisitsPage> => {
    const { visits, totalSeconds, next, empty, warning } = await timeline(context, asked);
    const oldest = visits.at(-1);
    const gaps = asked.app || asked.project || !oldest ? [] : await readScope(context, {
      span(now) {
        const { since, until } = spanAsked(asked, now, now);
        // What came before the first visit of a range is plain from the strip.
        return { since: Math.max(since, Date.parse(oldest.start)), until: before ? Date.parse(before) : until };
      },
    }, (scope) => gapsIn(scope).flatMap((gap) => besideVisits(scope, gap)));
    const long = gaps.filter(({ since, until }) => until - since >= LEAST_GAP_MS);
    return { visits, totalSeconds, gaps: long.map(gapOf).reverse(), next, empty, warning };
  },
);

/** The last things typed, selected and run in each of some neighbouring visits, oldest first. */
export const previews = operation(
  z.strictObject({ visits: z.array(idInput).min(1).max(MAX_VISITS) }),
  (context, { visits }) =>
    readScope(context, { span: () => ALL_TIME }, (scope) => {
      const entries = scope.reader.scan({ ...scope, newestFirst: true, visits })
        .filter(isDeed);
      const answer: Record<number, Preview[]> = {};
      for (const found of condense(entries, Infinity, () => true)) {
        const list = answer[found.entry.visit] ??= [];
        if (list.length === PREVIEWS_PER_VISIT || !found.entry.text?.trim()) continue;
        const { id, kind, sent, exit, text } = hitOf(scope, found, { chars: PREVIEW_CHARS });
        list.unshift({ id, kind, sent, exit, text });
      }
      return answer;
    }),
);
