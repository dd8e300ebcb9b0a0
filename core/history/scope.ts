/** The part of history that a read may look at: what was asked for, within what the caller was granted. */

import type { Context } from "../context.ts";
import type { Span } from "../model.ts";
import { aroundDamage, type BlockRow, type Entry, needOf, type Reader, type VisitRow } from "../store/mod.ts";
import { foldForSearch } from "../base/fold.ts";
import { resolveSpan } from "../base/time/mod.ts";
import { clip } from "../base/spans.ts";
import { UserError } from "../base/errors.ts";
import { addressOf, isWithin, parseDomain } from "../privacy/rules/address.ts";

/** The most characters of a text or regular expression to look for. */
export const MAX_PATTERN_CHARS = 8192;

export interface ReadScope {
  reader: Reader;
  /** The data folder. */
  home: string;
  now: number;
  span: Span;
  /** Nothing before this may show, even of a visit that reaches into the span. */
  earliest: number;
  /** The ids of the apps to look at, if not all. */
  apps?: Set<string>;
  /** The site to look at, if not all: a host without `www.`, which takes in its subdomains. */
  site?: string;
  /** The blocks that turned out to be unreadable. */
  damaged: ReadonlyMap<number, BlockRow>;
}

/** The ids of the recorded apps that have one of `names` as their id or name, in any case. */
export function appsCalled(reader: Reader, names: string[]): Set<string> {
  const wanted = new Set(names.map(foldForSearch));
  const named = reader.apps().filter(({ id, name }) =>
    wanted.has(foldForSearch(id)) || wanted.has(foldForSearch(name))
  );
  return new Set(named.map(({ id }) => id));
}

function chooseApps(reader: Reader, granted: string[] | undefined, asked?: string | string[]): Set<string> | undefined {
  const allowed = granted && appsCalled(reader, granted);
  if (asked === undefined) return allowed;
  const within = (ids: Set<string>): Set<string> => allowed ? ids.intersection(allowed) : ids;
  const rows = reader.apps();
  if (Array.isArray(asked)) {
    const ids = new Set(rows.map(({ id }) => id)).intersection(new Set(asked));
    return within(ids.union(appsCalled(reader, asked.filter((name) => !ids.has(name)))));
  }
  const exact = within(appsCalled(reader, [asked]));
  if (exact.size) return exact;
  const alike = rows.filter(({ id, name }) => foldForSearch(`${id}\n${name}`).includes(foldForSearch(asked)));
  return within(new Set(alike.map(({ id }) => id)));
}

/** The span that was typed. With no end it takes in this very millisecond. */
export function spanAsked(typed: { since?: string; until?: string }, now: number, defaultSince: number): Span {
  const span = resolveSpan(typed, now, defaultSince);
  return typed.until === undefined ? { ...span, until: span.until + 1 } : span;
}

/** The span that a search looks in, which is all history unless one was typed. */
export function searchedSpan(typed: { since?: string; until?: string }, now: number, reader: Reader): Span {
  const span = spanAsked(typed, now, 0);
  if (typed.until !== undefined) return span;
  // After the clock was set back, the newest events lie in the future.
  return { ...span, until: Math.max(span.until, (reader.lastEventAt() ?? 0) + 1) };
}

/** Runs `work` on one consistent state of the history, narrowed to `span`, `app`, `site` and the context's view. */
export async function readScope<T>(
  context: Context,
  asked: { span: (now: number, reader: Reader) => Span; app?: string | string[]; site?: string },
  work: (scope: ReadScope) => T,
): Promise<T> {
  return (await context.store()).read((reader) => {
    const now = context.now();
    const wanted = asked.span(now, reader);
    const earliest = context.view?.since ?? -Infinity;
    const since = Math.max(wanted.since, earliest);
    const span = { since, until: Math.max(since, wanted.until) };
    const apps = chooseApps(reader, context.view?.apps, asked.app);
    const site = asked.site === undefined ? undefined : parseDomain(asked.site);
    return aroundDamage((damaged) => work({ reader, home: context.home, now, span, earliest, apps, site, damaged }));
  });
}

/** Whether a window with this URL, or with none, is on the scope's site. */
export function onSite({ site }: ReadScope, url: string | null | undefined): boolean {
  return !site || isWithin(addressOf(url ?? "").host, site);
}

/** Whether the event happened in one of the scope's apps, and on its site. */
export function inPlaces(scope: ReadScope, entry: Entry): boolean {
  if (scope.apps && !scope.apps.has(entry.name("appId")!)) return false;
  return !scope.site || onSite(scope, entry.name("url"));
}

/** Whether a block may hold events of the scope's apps. An app's id is one of its lines, so its filter knows. */
export function mayHoldApps({ reader, apps }: ReadScope, row: BlockRow): boolean {
  return !apps || reader.filteredPages([row], { any: [...apps].map(needOf) })(row) !== 0;
}

/** Makes a function that gives a visit the ends to show: up to now if it is live, and not before what was granted. */
export function asGranted({ reader, now, earliest }: ReadScope): (visit: VisitRow) => VisitRow {
  const live = reader.visits.live(now);
  return (visit) => {
    if (visit.id === live?.id) visit = { ...visit, until: live.until };
    return visit.since < earliest ? clip(visit, { since: earliest, until: Infinity }) : visit;
  };
}

/** The error for an id that names nothing. */
export function noSuchId(id: number): UserError {
  return new UserError(`There is no event or visit ${id}. It may have been erased; query and timeline give ids.`);
}
