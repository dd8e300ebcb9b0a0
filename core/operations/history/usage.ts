/** Where the time went. Where visits overlap, each moment counts once, for the visit that began last. */

import * as z from "zod";
import type { App, Span } from "../../model.ts";
import { operation } from "../operation.ts";
import type { VisitTime } from "../../store/mod.ts";
import type { ActivityAnswer, AppsAnswer } from "../../history/answers.ts";
import { frame } from "../../history/reports/frame.ts";
import { besideVisits, gapsIn } from "../../history/reports/gaps.ts";
import { secondsOf } from "../../history/reports/tally.ts";
import { appsInput, rangeInputs } from "./inputs.ts";
import { type ReadScope, readScope, spanAsked } from "../../history/scope.ts";
import { share } from "../../base/spans.ts";
import { HOUR_MS, SECOND_MS } from "../../base/time/mod.ts";

const DEFAULT_BUCKETS = 48;
const MAX_BUCKETS = 2000;

/** The visits in the scope's span, and the apps in the scope by their row. */
function usesIn(scope: ReadScope): { uses: VisitTime[]; apps: Map<number, App> } {
  const { reader, span } = scope;
  const uses = span.since < span.until ? reader.visits.times(span, scope.now) : [];
  const rows = reader.apps();
  return { uses, apps: new Map(rows.filter(({ id }) => scope.apps?.has(id) !== false).map((app) => [app.row, app])) };
}

function timePerApp(scope: ReadScope): AppsAnswer["apps"] {
  const { uses, apps } = usesIn(scope);
  const totals = new Map<string | undefined, App & { ms: number; visits: number }>();
  for (const use of uses) {
    const app = apps.get(use.app);
    if (app) {
      totals.set(app.id, { id: app.id, name: app.name, ms: 0, visits: (totals.get(app.id)?.visits ?? 0) + 1 });
    }
  }
  share(scope.span, uses, (use, since, until) => {
    const total = totals.get(apps.get(use.app)?.id);
    if (total) total.ms += until - since;
  });
  return [...totals.values()].sort((a, b) => b.ms - a.ms)
    .map(({ id, name, ms, visits }) => ({ id, name, seconds: Math.round(ms / SECOND_MS), visits }));
}

/** All the time in the scope's apps. */
export const secondsInApps = (scope: ReadScope): number => secondsOf(timePerApp(scope));

/** Time per app, most first. */
export const apps = operation(
  z.strictObject(rangeInputs("1h")),
  (context, asked): Promise<AppsAnswer> =>
    readScope(context, { span: (now) => spanAsked(asked, now, now - HOUR_MS) }, (scope) => {
      const list = timePerApp(scope);
      return { ...frame(scope, { empty: !list.length }), apps: list };
    }),
);

const activityInput = z.strictObject({
  ...rangeInputs("1h"),
  app: appsInput,
  buckets: z.int().min(1).max(MAX_BUCKETS).default(DEFAULT_BUCKETS).describe(
    "How many equal stretches to cut it into.",
  ),
});

function inSeconds(tally: Map<string, number>): Record<string, number> {
  return Object.fromEntries(tally.entries().map(([key, ms]) => [key, ms / SECOND_MS]));
}

/** Cuts `span` into `count` equal stretches, and adds up in each the time that `fill` gives to apps and gaps. */
export function bucketsOf(
  span: Span,
  count: number,
  fill: (add: (tally: "apps" | "gaps", key: string, since: number, until: number) => void) => void,
): ActivityAnswer["buckets"] {
  const width = (span.until - span.since) / count;
  const buckets = Array.from({ length: count }, (_, at) => ({
    since: span.since + Math.round(at * width),
    until: span.since + Math.round((at + 1) * width),
    apps: new Map<string, number>(),
    gaps: new Map<string, number>(),
  }));
  fill((tally, key, since, until) => {
    for (let at = Math.max(0, Math.floor((since - span.since) / width) - 1); at < buckets.length; at++) {
      const bucket = buckets[at]!;
      if (bucket.since >= until) return;
      const ms = Math.min(until, bucket.until) - Math.max(since, bucket.since);
      if (ms > 0) bucket[tally].set(key, (bucket[tally].get(key) ?? 0) + ms);
    }
  });
  return buckets.map(({ since, until, apps, gaps }) => ({
    start: new Date(since).toISOString(),
    end: new Date(until).toISOString(),
    apps: inSeconds(apps),
    gaps: inSeconds(gaps),
  }));
}

/** Time per app and per kind of gap, in equal stretches of a range. */
export const activity = operation(
  activityInput,
  (context, asked): Promise<ActivityAnswer> =>
    readScope(context, { span: (now) => spanAsked(asked, now, now - HOUR_MS), app: asked.app }, (scope) => {
      const { span } = scope;
      const { uses, apps } = usesIn(scope);
      const buckets = bucketsOf(span, asked.buckets, (add) => {
        share(span, uses, (use, since, until) => apps.has(use.app) && add("apps", apps.get(use.app)!.id, since, until));
        for (const gap of gapsIn(scope).flatMap((gap) => besideVisits(scope, gap))) {
          add("gaps", gap.reason, gap.since, gap.until);
        }
      });
      return { ...frame(scope, { empty: !uses.some((use) => apps.has(use.app)) }), buckets };
    }),
);
