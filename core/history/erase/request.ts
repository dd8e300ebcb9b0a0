/** What the user may ask to erase, and how that is checked and fixed in time. */

import { UserError } from "../../base/errors.ts";
import { ALL_TIME, type App, type Span, type WindowInfo } from "../../model.ts";
import { ruleMatcher } from "../../privacy/rules/mod.ts";
import { holds, needleOf, type Reader } from "../../store/mod.ts";
import { noSuchId, spanAsked } from "../scope.ts";
import type { Sought } from "./derived.ts";

/** An erase with its times fixed, so that it means the same whenever it is carried out. */
export interface EraseRequest {
  at: number;
  /** The highest id at that time. */
  lastId: number;
  span: Span;
  id?: number;
  all?: boolean;
  app?: string;
  appId?: string;
  domain?: string;
  title?: string;
  matching?: string;
}

/** An erase as the user asks for it, with its times as they were typed. */
export interface Asked extends Omit<EraseRequest, "at" | "lastId" | "span"> {
  since?: string;
  until?: string;
  asOf?: { at: number; until: number; lastId: number };
}

/** What a request asks of the app, and of the title and URL. A test is missing if it asks nothing of that. */
export interface PlaceTests {
  app?(app: App): boolean;
  window?(window: WindowInfo): boolean;
}

const ANY_APP: App = { id: "", name: "" };

/** The test that all of `tests` pass. It is asked of the same few places over and over, so it keeps its verdicts. */
function allOf<Subject>(
  tests: ((subject: Subject) => boolean)[],
  keyOf: (subject: Subject) => string,
): ((subject: Subject) => boolean) | undefined {
  if (!tests.length) return undefined;
  const verdicts = new Map<string, boolean>();
  return (subject) => {
    const key = keyOf(subject);
    if (!verdicts.has(key)) verdicts.set(key, tests.every((test) => test(subject)));
    return verdicts.get(key)!;
  };
}

/** The tests for the app, domain and title of a request. Throws a UserError for a bad domain. */
export function placeTests(request: EraseRequest): PlaceTests {
  const ofApp: ((app: App) => boolean)[] = [];
  const ofWindow: ((window: WindowInfo) => boolean)[] = [];
  for (const kind of ["app", "domain", "title"] as const) {
    if (request[kind] === undefined) continue;
    const matches = ruleMatcher({ kind, value: request[kind].trim() });
    if (kind === "app") ofApp.push((app) => matches({ app }));
    else ofWindow.push((window) => matches({ app: ANY_APP, ...window }));
  }
  if (request.appId !== undefined) ofApp.push(({ id }) => id === request.appId);
  if (request.title !== request.title?.trim()) {
    const needle = needleOf(request.title!);
    ofWindow.push(({ title = "" }) => holds(title, needle));
  }
  return {
    app: allOf(ofApp, ({ id, name }) => `${id}\n${name}`),
    window: allOf(ofWindow, ({ title = "", url = "" }) => `${title}\n${url}`),
  };
}

function spanOfId(reader: Reader, id: number, now: number): Span {
  const entry = reader.visits.find(id) ? undefined : reader.findEvent(id);
  const visit = reader.visits.find(entry?.visit ?? id);
  if (!visit) throw noSuchId(id);
  const live = reader.visits.wasLive(visit.id);
  return { since: visit.since, until: Math.max(visit.until, entry?.ts ?? 0, live ? now : 0) + 1 };
}

/** With no `until` there is no end: what was recorded under a clock that was fast lies in the future. */
function spanOf(reader: Reader, { id, since, until }: Asked, now: number): Span {
  if (id !== undefined) return spanOfId(reader, id, now);
  const span = spanAsked({ since, until }, now, ALL_TIME.since);
  return until === undefined ? { ...span, until: Math.max(now, reader.lastMoment()) + 1 } : span;
}

/** Checks all that can be wrong with `asked`, so that nothing is written down that cannot be done. */
export function requestOf(reader: Reader, asked: Asked, now: number): EraseRequest {
  const { id, all, app, appId, domain, title, matching } = asked;
  const narrowed = [asked.since, asked.until, app, appId, domain, title, matching].some((value) => value !== undefined);
  if (id === undefined && !all && !narrowed) {
    throw new UserError("Say what to erase: an id, a range, an app, a domain, a title, a matching text, or all.");
  }
  if (id !== undefined && (all || narrowed)) throw new UserError("An id names one thing to erase. Give it alone.");
  const at = asked.asOf?.at ?? now;
  const span = spanOf(reader, asked, at);
  const request = { at, lastId: reader.lastId(), span, id, all: all && !narrowed, app, appId, domain, title, matching };
  placeTests(request);
  if (matching !== undefined) needleOf(matching);
  // What has been added since the preview stays, unless it is more of the very text or visit that was asked to go.
  if (!asked.asOf || matching !== undefined || id !== undefined) return request;
  return { ...request, lastId: asked.asOf.lastId, span: { ...span, until: Math.min(span.until, asked.asOf.until) } };
}

/** What `request` names, to be looked for in the files that are made from history. */
export function soughtBy({ span, matching, title, domain, app, appId }: EraseRequest): Sought {
  return { span, matching, terms: [matching, title, domain, app, appId].filter((term) => term !== undefined) };
}
