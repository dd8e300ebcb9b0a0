/** The parts that a digest and a roll-up both make from where the time went. */

import { listed } from "../../base/wording.ts";
import { appsOf, secondsIn, type VisitedPlace } from "../places.ts";
import { bold, bullets, cite, lasting, named, nameOf, plain, short } from "./phrases.ts";

const MAIN_PLACES = 3;
/** A place with less of the time than this is not one of the main ones. */
const MAIN_SHARE = 0.05;
const TITLE_CHARS = 90;
const TITLE_NAME_CHARS = 45;
const MOST_APPS = 8;
const FULL_TITLE_CHARS = 120;

function mainPlaces(places: VisitedPlace[]): VisitedPlace[] {
  const least = MAIN_SHARE * secondsIn(places);
  return places.slice(0, MAIN_PLACES).filter(({ seconds }, rank) => !rank || seconds >= least);
}

/** The main places, as plain text. */
export function titleOf(places: VisitedPlace[]): string {
  const names = [...new Set(mainPlaces(places).map((place) => short(nameOf(place), TITLE_NAME_CHARS)))];
  while (names.length > 1 && names.join(" · ").length > TITLE_CHARS) names.pop();
  return names.join(" · ");
}

/** "You spent 12m in Chromium and Mousepad", as plain text. */
export function appsClause(places: VisitedPlace[]): string {
  const names = appsOf(places).map(({ name, id }) => short(name, TITLE_NAME_CHARS) || id);
  const apps = names.length > MAIN_PLACES + 1
    ? [...names.slice(0, MAIN_PLACES), `${names.length - MAIN_PLACES} other apps`]
    : names;
  const seconds = secondsIn(places);
  return seconds < 1 ? `You looked at ${listed(apps)}` : `You spent ${lasting(seconds)} in ${listed(apps)}`;
}

/** The sentence that opens a summary. */
export function timeSentence(places: VisitedPlace[]): string {
  const main = mainPlaces(places);
  const seconds = secondsIn(places);
  if (seconds < 1) return `You looked at ${listed(places.slice(0, MAIN_PLACES).map(named))}.`;
  if (places.length === 1) return `You spent ${lasting(seconds)} on ${named(main[0]!)}.`;
  const parts = main.map((place) => `${named(place)} (${lasting(place.seconds)})`);
  const mostly = secondsIn(main) > seconds / 2;
  return `You were active for ${lasting(seconds)}, ${mostly ? "mostly" : "longest"} on ${listed(parts)}.`;
}

export function appsList(places: VisitedPlace[]): string {
  const total = secondsIn(places);
  const items = appsOf(places).filter(({ seconds }) => seconds >= 1).map(({ name, id, seconds }) =>
    `${bold(name || id)} ${lasting(seconds)}${
      seconds < total ? ` (${Math.max(1, Math.round(100 * seconds / total))}%)` : ""
    }`
  );
  return bullets(items, MOST_APPS);
}

/** The places that have a name of their own. A page goes by its site, never by its address. */
export function placesList(places: VisitedPlace[], most: number): string {
  const items = places.filter(({ title, site }) => title || site).map(({ title, site, app, seconds, visit }) => {
    const notes = [plain(title && site || app.name), seconds >= 1 && lasting(seconds)].filter(Boolean);
    return `**${plain(title || site!, FULL_TITLE_CHARS) || "?"}**, ${notes.join(", ")}${cite(visit)}`;
  });
  return bullets(items, most);
}
