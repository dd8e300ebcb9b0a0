/** Where the user is. The address is always "/", so nothing of it enters the browser's list of visited pages. */

import { signal } from "@preact/signals";
import type { EventKind, Span } from "../core/model.ts";
import type { PageName } from "../core/app/viewer/pages.ts";
import { device, token } from "./api.ts";
import { notePlace, type Place, returnTo, startAtTop } from "./place/return.ts";
import type { Zoom } from "./timeline/range.ts";

/** The visit to scroll to and open, and the event in it. */
export interface Reveal {
  visit: number;
  event?: number;
  /** How far the page has scrolled to it. It does so once, and Back or Forward returns to where the user was. */
  shown?: "visit" | "match";
}

/** The part of the timeline that a row of the Overview stands for. */
export interface Slice {
  project?: string;
  site?: string;
  title?: string;
}

export interface Route {
  page: PageName;
  zoom?: Zoom;
  /** An instant in the timeline's last hour or day. Without it the timeline follows the present. */
  at?: number;
  /** The bars that the timeline is narrowed to. */
  selection?: Span;
  /** The ids of the apps that it, or a search, is narrowed to. */
  app?: string[];
  slice?: Slice;
  reveal?: Reveal;
  text?: string;
  /** How the text is matched, if not by its words. */
  match?: "exact" | "regex";
  order?: "newest";
  site?: string;
  /** The words that the hit which led here matched by. */
  words?: string[];
  kind?: EventKind | "failed";
  since?: string;
}

/** Browsers save history entries to disk to restore tabs, so the entries hold a key and the routes stay here. */
const routes = new Map<string, Route>();
const places = new Map<string, Place>();

function restore(): Route {
  const { key, page, zoom, at } = history.state ?? {};
  return routes.get(key) ?? { page: new URLSearchParams(location.search).get("page") ?? page ?? "timeline", zoom, at };
}

/** The page was just opened, and not on a page that the user named. */
export const arrivedPlainly = !history.state && !new URLSearchParams(location.search).has("page");

export const route = signal<Route>(restore());

/** The key of the history entry that is shown. It changes when the user goes somewhere, and not on `amend`. */
export const entryKey = signal("");

function write(method: "pushState" | "replaceState", next: Route): void {
  const key = method === "replaceState" && history.state?.key || crypto.randomUUID();
  const first = method === "replaceState" && (history.state?.first ?? true);
  const entry = { token, device, key, first, page: next.page, zoom: next.zoom, at: next.at };
  routes.set(key, next);
  // WebKit throws when entries are written too often, as they would be at each key of a search.
  if (location.search || JSON.stringify(entry) !== JSON.stringify(history.state)) history[method](entry, "", "/");
  entryKey.value = key;
  route.value = next;
}

/** What a route searches for, as operations take it. */
export function termOf({ text, match, words }: Route): { text?: string; regex?: string; words?: string[] } {
  return words ? { words } : match === "regex" ? { regex: text } : { text };
}

/** Goes to `next`; Back returns. */
export function go(next: Route): void {
  places.set(entryKey.value, notePlace());
  write("pushState", next);
  startAtTop();
}

/** Goes back. From the page that the viewer opened on, that is to the timeline and not out of the viewer. */
export function goBack(): void {
  if (history.state.first) write("replaceState", { page: "timeline" });
  else history.back();
}

/** Changes the present route in place. */
export function amend(change: Partial<Route>): void {
  write("replaceState", { ...route.value, ...change });
}

/** Shows the timeline narrowed to `span`. */
export function goToSpan(span: Span): void {
  go({ page: "timeline", zoom: "day", at: span.since, selection: span });
}

history.scrollRestoration = "manual";
amend({});
addEventListener("popstate", () => {
  places.set(entryKey.value, notePlace());
  entryKey.value = history.state?.key ?? "";
  route.value = restore();
  returnTo(places.get(entryKey.value) ?? { scrollY: 0 });
});
