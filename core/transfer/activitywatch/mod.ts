/** Visits and gaps from ActivityWatch's three streams: the front window, the user's presence and the browser's tab. */

import { titleGist } from "../../base/titles.ts";
import { MINUTE_MS, SECOND_MS } from "../../base/time/mod.ts";
import type { App, Span } from "../../model.ts";
import { familyOf } from "../../privacy/windows/browsers.ts";
import { appKeys, comparableName } from "../../privacy/rules/names.ts";
import { looksLikeBrowser } from "../../privacy/windows/private_windows.ts";
import type { Sample, Samples } from "./samples.ts";
import type { GapEntry, VisitEntry, Where } from "../entry.ts";
import { subtract, sweep } from "../../base/spans.ts";

/** The watchers poll, which leaves holes between samples. ActivityWatch's own reports fill those up to this long. */
const HOLE_MS = 5 * SECOND_MS;
/** A browser extension reports about once a minute, so a tab may stand this long beyond its sample. */
const TAB_SLACK_MS = 2 * MINUTE_MS;
/** An app is a browser if this share of its windows had a tab's title. Other apps have one now and then, by a link. */
const BROWSER_SHARE = 1 / 3;
/** ActivityWatch's watcher for macOS asks these whether a window is private, and gives a URL only if it is not. */
const ASKED_ON_MACOS = /^(?:Google Chrome(?: Canary)?|Chromium|Brave Browser)$/;
/** What Edge adds to a page's title, such as " and 3 more pages - ", in any language. */
const MORE_PAGES = /^ [^\d–—-]{1,20}\d+[^\d–—-]{0,30} [-–—] .*microsoft ?edge/;

/** The visits and the time away of each computer in `samples`. */
export function* activityEntries(samples: Samples): Generator<VisitEntry | GapEntry> {
  for (const host of samples.hosts()) {
    for (const { since, until } of absences(samples, host)) {
      yield { kind: "gap", start: since, end: until, reason: "idle" };
    }
    const elsewhere = samples.hosts().filter((other) => other !== host)
      .map((other) => sweep(samples.of("window", other)));
    for (const visit of joined(visits(samples, host))) {
      const span = { since: visit.start, until: visit.end };
      yield { ...visit, contested: elsewhere.some((windowsNear) => windowsNear(span).length > 0) };
    }
  }
}

/** Where samples disagree, the user counts as present. */
function* absences(samples: Samples, host: string): Generator<Span> {
  const withStatus = (wanted: string): IteratorObject<Sample> =>
    samples.of("afk", host).filter(({ status }) => status?.trim().toLowerCase() === wanted);
  const present = sweep(withStatus("not-afk"));
  let open: Span | undefined;
  for (const { since, until } of withStatus("afk")) {
    if (open && since <= open.until) open.until = Math.max(open.until, until);
    else {
      if (open) yield* subtract(open, present(open));
      open = { since, until };
    }
  }
  if (open) yield* subtract(open, present(open));
}

/** `windows` without overlaps: the later of two wins while it lasts, and then the earlier goes on. */
function* flattened(windows: Iterable<Sample>): Generator<Sample> {
  const open: Sample[] = [];
  let reached = -Infinity;
  function* advance(limit: number): Generator<Sample> {
    for (let top = open.at(-1); top; top = open.at(-1)) {
      const until = Math.min(top.until, limit);
      // A window that was seen only once has no length, and may be given some when the holes are filled.
      if (until > reached || top.since === top.until) yield { ...top, since: reached, until };
      reached = Math.max(reached, until);
      if (top.until > limit) break;
      open.pop();
    }
    reached = limit;
  }
  for (const window of windows) {
    yield* advance(window.since);
    open.push(window);
  }
  yield* advance(Infinity);
}

/** The windows in front one after another, with small holes filled. */
function* frontWindows(samples: Samples, host: string): Generator<Sample> {
  let last: Sample | undefined;
  for (const window of flattened(samples.of("window", host))) {
    if (last) yield window.since - last.until <= HOLE_MS ? { ...last, until: window.since } : last;
    last = window;
  }
  if (last) yield last;
}

/** Each front window, with the tabs that had its title at about that time. */
function* windowsWithTabs(samples: Samples, host: string): Generator<{ window: Sample; tabs: Sample[] }> {
  const tabsNear = sweep(samples.of("tab", host));
  for (const window of frontWindows(samples, host)) {
    const title = comparableName(window.title ?? "");
    const near = window.url ? [] : tabsNear({ since: window.since - TAB_SLACK_MS, until: window.until + TAB_SLACK_MS });
    yield { window, tabs: near.filter((tab) => tab.title && isTitled(title, comparableName(tab.title))) };
  }
}

function appOf(window: Sample): App {
  const name = window.app?.trim() || "unknown";
  return { id: window.package ?? name.toLowerCase(), name };
}

/** The ids of the apps that the tabs show to be browsers, whatever they are called. */
function browsersByTabs(samples: Samples, host: string): Set<string> {
  if (!samples.of("tab", host).some(Boolean)) return new Set();
  const counts = new Map<string, { windows: number; withTab: number }>();
  for (const { window, tabs } of windowsWithTabs(samples, host)) {
    const { id } = appOf(window);
    const count = counts.get(id) ?? { windows: 0, withTab: 0 };
    count.windows++;
    if (tabs.length) count.withTab++;
    counts.set(id, count);
  }
  const browsers = counts.entries().filter(([, { windows, withTab }]) => withTab >= windows * BROWSER_SHARE);
  return new Set(browsers.map(([id]) => id));
}

/** What a window and its tab tell together. */
function whereOf(window: Sample, tab: Sample | undefined, browsers: Set<string>): Where {
  const app = appOf(window);
  const { title, url } = window;
  // On macOS, a private window is reported with an empty app and title.
  if (window.incognito || tab?.incognito || (window.app === "" && !title)) {
    return { app, window: {}, privacy: "private" };
  }
  const family = familyOf(appKeys({ app }));
  if (!family && !browsers.has(app.id) && !looksLikeBrowser({ app, aliases: [], title: title ?? "" })) {
    return { app, window: { title, url }, twinUrl: tab?.url };
  }
  const wasAsked = tab !== undefined || window.incognito === false || (url && ASKED_ON_MACOS.test(app.name));
  // Of the browsers, only Firefox and its kin say in the title that a window is private.
  const isKnown = wasAsked || family === "firefox" || !(title || url);
  return { app, window: { title, url: tab?.url ?? url }, browser: true, privacy: isKnown ? undefined : "unknown" };
}

function* visits(samples: Samples, host: string): Generator<VisitEntry> {
  const browsers = browsersByTabs(samples, host);
  const away = sweep(absences(samples, host));
  for (const { window, tabs } of windowsWithTabs(samples, host)) {
    for (const { since, until, tab } of byTab(window, tabs)) {
      const where = whereOf(window, tab, browsers);
      for (const part of subtract({ since, until }, away({ since, until }))) {
        yield { kind: "visit", start: part.since, end: part.until, estimated: true, ...where };
      }
    }
  }
}

/** Whether a window's title is that of the page, with at most the browser's own additions after it. */
function isTitled(windowTitle: string, pageTitle: string): boolean {
  if (!windowTitle.startsWith(pageTitle)) return false;
  const added = windowTitle.slice(pageTitle.length);
  return /^$|^ ?[-–—]/.test(added) || MORE_PAGES.test(added);
}

/** `span` cut wherever one of `tabs` begins. */
function byTab(span: Span, tabs: Sample[]): (Span & { tab?: Sample })[] {
  const inside = tabs.filter((tab) => tab.since < span.until && tab.until >= span.since);
  const [first, ...later] = inside.length ? inside : [tabs.findLast((tab) => tab.since < span.since) ?? tabs[0]];
  const starts = [span.since, ...later.map((tab) => Math.max(span.since, tab!.since)), span.until];
  return [first, ...later].map((tab, at) => ({ since: starts[at]!, until: starts[at + 1]!, tab }));
}

/** A spinner or an unread count in the title does not start a new visit. */
function* joined(pieces: Iterable<VisitEntry>): Generator<VisitEntry> {
  const sameness = ({ app, window, privacy, twinUrl }: VisitEntry): string =>
    JSON.stringify([app.id, titleGist(window.title ?? ""), window.url, privacy, twinUrl]);
  let open: VisitEntry | undefined;
  for (const piece of pieces) {
    if (open?.end === piece.start && sameness(open) === sameness(piece)) open.end = piece.end;
    else {
      if (open) yield open;
      open = piece;
    }
  }
  if (open) yield open;
}
