import * as z from "zod";
import type { Context } from "../../context.ts";
import { operation } from "../operation.ts";
import { screenshotMark } from "../../screenshots/lookup.ts";
import { type Entry, holds, needleOf, visitOf, type VisitRow } from "../../store/mod.ts";
import type { TimelineAnswer, TimelineVisit } from "../../history/answers.ts";
import { draftFinder } from "../../history/search/drafts.ts";
import { frame } from "../../history/reports/frame.ts";
import { timeSpent } from "../../history/reports/stretches.ts";
import { type Filters, passing, tally } from "../../history/reports/tally.ts";
import { secondsInApps } from "./usage.ts";
import { appsInput, limitInput, pageInputs, projectInput, rangeInputs, siteInput, titleInput } from "./inputs.ts";
import { cursorAt, fillPage, type Position, readCursor, withShortNames } from "../../history/paging/mod.ts";
import { asGranted, onSite, type ReadScope, readScope, spanAsked } from "../../history/scope.ts";
import type { Span } from "../../model.ts";
import { HOUR_MS } from "../../base/time/mod.ts";

type Counts = TimelineVisit["counts"];

/** Under a budget, titles and URLs are cut to this length. */
const NAME_CHARS = 300;
/** How many visits are read at a time in looking for those that pass a filter. */
const BATCH = 2000;

function newestVisits(scope: ReadScope, after: Position | undefined, count: number): VisitRow[] {
  const { since, until } = scope.span;
  const span = { since, until: after ? Math.min(until, Math.max(after.ts, since) + 1) : until };
  const rows = scope.reader.visits.newest({ ...scope, span }, count, after);
  const live = scope.reader.visits.live(scope.now);
  const unstored = live && live.since < since && live.until > since && !rows.some(({ id }) => id === live.id);
  // A short range may lie wholly after the last checkpoint of the visit that is going on.
  const going = unstored && (!after || live.since < after.ts) ? live : undefined;
  return going && scope.apps?.has(going.key) !== false ? [...rows, going].sort((a, b) => b.since - a.since) : rows;
}

/** `newestVisits`, of those that pass a test. */
function newestThat(
  scope: ReadScope,
  after: Position | undefined,
  count: number,
  passes: (row: VisitRow) => boolean,
): VisitRow[] {
  const found: VisitRow[] = [];
  for (;;) {
    const rows = newestVisits(scope, after, BATCH).slice(0, BATCH);
    found.push(...rows.filter(passes));
    if (found.length >= count || rows.length < BATCH) return found.slice(0, count);
    after = { ts: rows.at(-1)!.since, id: rows.at(-1)!.id };
  }
}

/** The test for visits on the scope's site that have a title and a project, and the time that those have. */
function filterOf(
  context: Context,
  scope: ReadScope,
  { title, project }: Filters,
): { passes(row: VisitRow): boolean; totalSeconds: number } {
  const { stretches } = timeSpent(context, scope);
  const isInProject = passing({ project });
  const inProject = new Set(stretches.filter(({ label }) => isInProject(label)).map(({ visit }) => visit));
  const needle = title ? needleOf(title) : "";
  return {
    passes: (row) => (!project || inProject.has(row.id)) && holds(row.title ?? "", needle) && onSite(scope, row.url),
    totalSeconds: tally(stretches, { title, project, site: scope.site }).totalSeconds,
  };
}

/** How many events of each kind the visits have. The drafts of one text count once, as `show` lists them. */
function countEvents({ reader, damaged, earliest }: ReadScope, visits: VisitRow[]): Map<number, Counts> {
  const counts = new Map<number, Counts>(visits.map(({ id }) => [id, { typed: 0, selected: 0, snapshots: 0 }]));
  const typed: Entry[] = [];
  for (const entry of reader.scan({ visits: counts.keys(), newestFirst: true, damaged })) {
    if (entry.ts < earliest) break;
    if (entry.kind === "text.committed") typed.push(entry);
    if (entry.kind === "selection.changed") counts.get(entry.visit)!.selected++;
    if (entry.kind === "content.snapshot") counts.get(entry.visit)!.snapshots++;
    if (entry.kind === "command.ran") counts.get(entry.visit)!.commands = (counts.get(entry.visit)!.commands ?? 0) + 1;
  }
  for (const [visit, commits] of Map.groupBy(typed, ({ visit }) => visit)) {
    const laterDraft = draftFinder();
    counts.get(visit)!.typed = commits.filter((commit) => !laterDraft(commit)).length;
  }
  return counts;
}

const input = z.strictObject({
  ...rangeInputs("1h"),
  app: appsInput,
  site: siteInput,
  title: titleInput,
  project: projectInput,
  limit: limitInput,
  ...pageInputs,
});

/** The visits that touch a range, newest first. */
export const timeline = operation(input, (context, asked): Promise<TimelineAnswer> => {
  const { app, site, title, project, limit, maxChars } = asked;
  const after = readCursor(asked.cursor);
  const span = (now: number): Span => after ?? spanAsked(asked, now, now - HOUR_MS);
  return readScope(context, { span, app, site }, (scope) => {
    const filter = title || site || project ? filterOf(context, scope, { title, project }) : undefined;
    const totalSeconds = filter?.totalSeconds ?? secondsInApps(scope);
    const find = (): VisitRow[] =>
      filter ? newestThat(scope, after, limit + 1, filter.passes) : newestVisits(scope, after, limit + 1);
    const rows = scope.span.since < scope.span.until ? find() : [];
    const counts = countEvents(scope, rows);
    const shown = asGranted(scope);
    const candidates = rows.map((row) => ({
      cursor: () => cursorAt(scope.span, { ts: row.since, id: row.id }),
      cursorBefore: () => cursorAt(scope.span, { ts: row.since, id: row.id + 1 }),
      item: (chars: number) =>
        withShortNames(
          { ...visitOf(shown(row)), ...screenshotMark(scope, row.id), counts: counts.get(row.id)! },
          chars,
        ),
    }));
    const about = { totalSeconds, ...frame(scope, { empty: !rows.length, maxChars }) };
    const chars = maxChars === undefined ? Infinity : NAME_CHARS;
    const { items, page } = fillPage(candidates, { frame: about, limit, maxChars, chars });
    const { untrusted, range, ...rest } = about;
    return { untrusted, range, ...page, visits: items, ...rest };
  });
});
