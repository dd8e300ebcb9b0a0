/** Where the time went: the documents, pages and apps of a stretch of history. */

import type { ReadScope } from "../history/scope.ts";
import { share } from "../base/spans.ts";
import { SECOND_MS } from "../base/time/mod.ts";
import type { App, Span, WindowInfo } from "../model.ts";
import { type Admission, admit } from "../privacy/admit.ts";
import { compileRules, type RuleSubject } from "../privacy/rules/mod.ts";
import type { Rules } from "../settings/schema.ts";
import { visitOf, type VisitRow } from "../store/mod.ts";
import { documentOf } from "../base/titles.ts";

/** A document, page or window, however often it was visited. */
export interface VisitedPlace {
  app: App;
  /** Its title, without the app's name and passing signs. It is empty if only the app is known. */
  title: string;
  site?: string;
  seconds: number;
  /** The id of its first visit. */
  visit?: number;
  /** Its latest title had the sign for unsaved changes. */
  unsaved: boolean;
}

/** What may be summed up of a window: nothing, only its time, or its text too. */
export type Allowed = (subject: RuleSubject) => Admission;

/**
 * What the user has excluded since it was recorded stays in the history, but goes into no digest and to no model.
 * History holds no aliases, so a rule that names an app by one needs the app to be among the `known`.
 */
export function allowedBy(rules: Rules, known: (App & { aliases: string[] })[] = []): Allowed {
  const compiled = compileRules(rules);
  const aliases = new Map(known.map((app) => [app.id, app.aliases]));
  return (subject) => admit({ ...subject, aliases: aliases.get(subject.app.id) }, compiled);
}

/** Whether `span` holds a visit to one of the apps with the ids `apps` that is no longer allowed whole. */
export function holdsRefused(scope: ReadScope, span: Span, apps: string[], allowed: Allowed): boolean {
  return scope.reader.visits.in(span).map(visitOf)
    .some(({ app, window }) => apps.includes(app.id) && allowed({ app, ...window }).kind !== "open");
}

/** The visits that touch `span`, by their start, each with as much as is allowed of it. */
export function visitsIn(scope: ReadScope, span: Span, allowed: Allowed): VisitRow[] {
  return scope.reader.visits.upTo(scope.now, span).flatMap((row) => {
    const { app, window } = visitOf(row);
    const admission = allowed({ app, ...window });
    if (admission.kind === "excluded") return [];
    const kept = admission.kind === "open" ? admission.window : {};
    return { ...row, title: kept.title ?? null, url: kept.url ?? null };
  });
}

/** The places met so far. */
export class Places {
  readonly #known = new Map<string, VisitedPlace>();

  /** The place that a window shows. Windows are given in order of time. */
  of(app: App, { title = "", url }: WindowInfo): VisitedPlace {
    const { title: bare, unsaved } = documentOf(title, app);
    const site = /^https?:/i.test(url ?? "") ? URL.parse(url!)?.host.replace(/^www\./, "") : undefined;
    const key = [app.id, bare, site].join("\n");
    const place = this.#known.get(key) ?? { app, title: bare, site, seconds: 0, unsaved: false };
    this.#known.set(key, place);
    place.unsaved = !site && unsaved;
    return place;
  }

  /** Adds the time that `visits` have in `span`. Returns the place that had the last of it. */
  spend(span: Span, visits: VisitRow[]): VisitedPlace | undefined {
    const stays = visits.map((row) => {
      const { app, window } = visitOf(row);
      const place = this.of(app, window);
      place.visit ??= row.id;
      return { since: row.since, until: row.until, place };
    });
    let last: VisitedPlace | undefined;
    share(span, stays, ({ place }, since, until) => {
      place.seconds += (until - since) / SECOND_MS;
      last = place;
    });
    return last;
  }

  /** Most time first. */
  ranked(): VisitedPlace[] {
    return [...this.#known.values()].sort((a, b) => b.seconds - a.seconds);
  }
}

/** The apps of `places` with their time, most first. */
export function appsOf(places: VisitedPlace[]): (App & { seconds: number })[] {
  return [...Map.groupBy(places, ({ app }) => app.id).values()]
    .map((own) => ({ ...own[0]!.app, seconds: secondsIn(own) })).sort((a, b) => b.seconds - a.seconds);
}

export const secondsIn = (places: VisitedPlace[]): number => places.reduce((sum, { seconds }) => sum + seconds, 0);
