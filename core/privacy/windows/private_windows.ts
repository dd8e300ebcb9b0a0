/** Whether a browser window is private, by what one look at it shows. */

import type { FrontWindow, PageFacts } from "../../ports/observer.ts";
import type { Family } from "./browsers.ts";
import { CHROMIUM_SUFFIXES, FIREFOX_PHRASES } from "./markers.ts";
import { appKeys, comparableName } from "../rules/names.ts";

/** `always` is a private window of a browser that is set to have no other kind. */
export type Privacy = "ordinary" | "private" | "always" | "unknown";

const SUFFIXES = new Set([...CHROMIUM_SUFFIXES.map(comparableName), "inprivate", "private", "private with tor", "tor"]);
const PHRASES = new Set(FIREFOX_PHRASES.map(letters));
const FIREFOX_BRAND =
  /mozill\p{L}*|firefox\p{sc=Latin}*(?: developer edition)?|nightly|librewolf|waterfox|floorp|ice(?:cat|weasel)|abrowser/gu;
/** The last thing in brackets, with or without a count of windows inside or after it. */
const LAST_BRACKET = /[([]([^()[\]]+?)(?: ?\(\p{Nd}+\))?[)\]](?: ?\(\p{Nd}+\))?$/u;
const DASH = "[–—‑‐-]";
/** Browsers whose own translations are not at hand: any bracket straight after the brand is taken for a marker. */
const UNTRANSLATED_BRAND = new RegExp(`(?:${DASH}|:) (?:microsoft ?edge|brave)(?: (?:beta|dev|canary|nightly))? ?$`);
const EDGE_BADGE = new RegExp(String.raw`\[([^[\]]+)\] ${DASH} microsoft ?edge(?: \w+)?$`);
const NAMES_BRAND = new RegExp(`(?:${DASH}|:) (?:google chrome|chromium|microsoft ?edge|brave)(?:$| ${DASH} |: )`);
const SEPARATOR = new RegExp(` ${DASH}+ |: `, "g");
const ADDRESS_BAR = /omnibox|urlbar|location.?bar|address.?(?:bar|field)/i;
/** The mark that an adapter adds when it finds this setting on in Firefox's profile. */
export const NEVER_REMEMBERS = "browser.privatebrowsing.autostart";
/** Markers are at the end of a name, and a page chooses how long the rest is. */
const TAIL_CHARS = 200;

function letters(text: string): string {
  return comparableName(text).replace(/[^\p{L}\p{M}]/gu, "");
}

function hasChromiumMarker(name: string): boolean {
  const tail = comparableName(name.slice(-TAIL_CHARS));
  if (SUFFIXES.has(EDGE_BADGE.exec(tail)?.[1] ?? "")) return true;
  const bracket = LAST_BRACKET.exec(tail);
  return !!bracket && (SUFFIXES.has(bracket[1]!) || UNTRANSLATED_BRAND.test(tail.slice(0, bracket.index)));
}

/** Firefox joins the parts of a title with em dashes, and the last is the marker, with or without the brand. */
function hasFirefoxMarker(name: string): boolean {
  const last = comparableName(name.slice(-TAIL_CHARS)).split(" — ").at(-1)!;
  return PHRASES.has(letters(last.replace(FIREFOX_BRAND, "")));
}

/** Chromium gives a window the name of its dialog, with no marker, while the dialog has the focus. */
function namesItsPage(name: string, title: string): boolean {
  const parts = (text: string): string => `|${comparableName(text).replace(/[„“]/g, "").replace(SEPARATOR, "|")}|`;
  return NAMES_BRAND.test(comparableName(name)) || (title !== "" && parts(name).includes(parts(title)));
}

/** Whether a title or accessible name is enough to show that a window is private. */
export function showsPrivate(family: Family | undefined, title: string): boolean {
  if (!family) return false;
  return (family !== "chromium" && hasFirefoxMarker(title)) || (family !== "firefox" && hasChromiumMarker(title));
}

/** `facts` must hold the window's marks for the answer "ordinary" to count. */
export function privacyOf(family: Family, { name, rootName = "", marks, document }: PageFacts): Privacy {
  const marked = (part: string): boolean => marks.some((mark) => mark.includes(part));
  if (showsPrivate(family, name) || showsPrivate(family, rootName)) return "private";
  if (marked("private-browsing-indicator") || marked("IncognitoBrowserWindow")) return "private";
  if (marked(NEVER_REMEMBERS)) return "always";
  // Any private window has this button, and a new one may have it before its marker.
  if (marked("reset-pbm-toolbar-button")) return document?.url ? "always" : "unknown";
  if (family === "firefox") return name ? "ordinary" : "unknown";
  if (family === "arc") return marked("bigBrowserWindow") ? "ordinary" : "unknown";
  return family === "chromium" && document && namesItsPage(rootName || name, document.title) ? "ordinary" : "unknown";
}

/**
 * Whether the window of an app that is not a known browser looks like a browser's. `facts`, with marks, are those of a
 * window that shows a web page, and are left out if it cannot be read.
 */
export function looksLikeBrowser(front: Pick<FrontWindow, "app" | "aliases" | "title">, facts?: PageFacts): boolean {
  const keys = appKeys(front);
  if (keys.some((key) => /(?:^|[ ._-])(?:web)?browser$/.test(key))) return true;
  const unbranded = keys.reduce((title, key) => title.replaceAll(key, ""), comparableName(front.title));
  if (unbranded.includes(" — ") && hasFirefoxMarker(unbranded)) return true;
  if (!facts) return false;
  return facts.marks.some((mark) => ADDRESS_BAR.test(mark)) ||
    [facts.name, facts.rootName ?? ""].some((name) => hasChromiumMarker(name) && !hasChromiumMarker(front.title));
}
