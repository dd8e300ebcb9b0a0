/** The part of history that a read may look at: what was asked for, within what the caller was granted. */

import type { Context } from "../context.ts";
import type { Span } from "../model.ts";
import type { BlockRow } from "../store/blocks/block.ts";
import { aroundDamage } from "../store/blocks/damage.ts";
import type { Database } from "../store/file/database.ts";
import type { Entry } from "../store/blocks/entry.ts";
import { foldForSearch } from "../base/fold.ts";
import { filteredPages, needOf } from "../store/index/pattern.ts";
import { resolveSpan } from "../base/time/mod.ts";
import { UserError } from "../base/errors.ts";

/** The most characters of a text or regular expression to look for. */
export const MAX_PATTERN_CHARS = 8192;

export interface ReadScope {
  db: Database;
  /** The data folder. */
  home: string;
  now: number;
  span: Span;
  /** Nothing before this may show, even of a visit that reaches into the span. */
  earliest: number;
  /** The ids of the apps to look at, if not all. */
  apps?: Set<string>;
  /** The blocks that turned out to be unreadable. */
  damaged: ReadonlyMap<number, BlockRow>;
}

interface AppRow {
  key: string;
  name: string;
}

/** The ids of the recorded apps that have one of `names` as their id or name, in any case. */
export function appsCalled(db: Database, names: string[]): Set<string> {
  const wanted = new Set(names.map(foldForSearch));
  const rows = db.all<AppRow>("SELECT key, name FROM apps");
  return new Set(
    rows.filter(({ key, name }) => wanted.has(foldForSearch(key)) || wanted.has(foldForSearch(name))).map(({ key }) =>
      key
    ),
  );
}

function chooseApps(db: Database, granted: string[] | undefined, asked?: string | string[]): Set<string> | undefined {
  const allowed = granted && appsCalled(db, granted);
  if (asked === undefined) return allowed;
  const within = (ids: Set<string>): Set<string> => allowed ? ids.intersection(allowed) : ids;
  const rows = db.all<AppRow>("SELECT key, name FROM apps");
  if (Array.isArray(asked)) {
    const ids = new Set(rows.map(({ key }) => key)).intersection(new Set(asked));
    return within(ids.union(appsCalled(db, asked.filter((name) => !ids.has(name)))));
  }
  const exact = within(appsCalled(db, [asked]));
  if (exact.size) return exact;
  return within(
    new Set(
      rows.filter((app) => foldForSearch(`${app.key}\n${app.name}`).includes(foldForSearch(asked))).map((app) =>
        app.key
      ),
    ),
  );
}

/** The span that was typed. With no end it takes in this very millisecond. */
export function spanAsked(typed: { since?: string; until?: string }, now: number, defaultSince: number): Span {
  const span = resolveSpan(typed, now, defaultSince);
  return typed.until === undefined ? { ...span, until: span.until + 1 } : span;
}

/** Runs `work` on one consistent state of the history, narrowed to `span`, `app` and the context's view. */
export async function readScope<T>(
  context: Context,
  asked: { span: (now: number, db: Database) => Span; app?: string | string[] },
  work: (scope: ReadScope) => T,
): Promise<T> {
  return (await context.store()).read((db) => {
    const now = context.now();
    const wanted = asked.span(now, db);
    const earliest = context.view?.since ?? -Infinity;
    const since = Math.max(wanted.since, earliest);
    const span = { since, until: Math.max(since, wanted.until) };
    const apps = chooseApps(db, context.view?.apps, asked.app);
    return aroundDamage((damaged) => work({ db, home: context.home, now, span, earliest, apps, damaged }));
  });
}

/** Whether the event happened in one of the scope's apps. */
export function inApps({ apps }: ReadScope, entry: Entry): boolean {
  return !apps || apps.has(entry.name("appId")!);
}

/** Whether a block may hold events of the scope's apps. An app's id is one of its lines, so its filter knows. */
export function mayHoldApps({ db, apps }: ReadScope, row: BlockRow): boolean {
  return !apps || filteredPages(db, [row], { any: [...apps].map(needOf) })(row) !== 0;
}

/** The condition that a visit is in one of the apps given, by `appsValue`, as parameter ?3. */
export const IN_APPS = "(?3 IS NULL OR app IN (SELECT id FROM apps WHERE key IN (SELECT value FROM json_each(?3))))";

/** The parameter for IN_APPS. */
export function appsValue({ apps }: ReadScope): string | null {
  return apps ? JSON.stringify([...apps]) : null;
}

/** The error for an id that names nothing. */
export function noSuchId(id: number): UserError {
  return new UserError(`There is no event or visit ${id}. It may have been erased; query and timeline give ids.`);
}
