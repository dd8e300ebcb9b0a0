/**
 * The one answer to "may this be kept, and as what?". The gate asks it of the window in front, an import of each record
 * in a file, and a digest of each visit in the history. They differ only in how they come by the facts.
 */

import type { WindowInfo } from "../model.ts";
import { addressOf, isBrowserPage } from "./rules/address.ts";
import { familyOf } from "./windows/browsers.ts";
import { appKeys, comparableName } from "./rules/names.ts";
import { showsOwnCommand } from "./own_output/commands.ts";
import { showsPrivate } from "./windows/private_windows.ts";
import { PRIVATE_WINDOWS, type RuleSet, type RuleSubject } from "./rules/mod.ts";
import { SHELLS } from "./rules/shells.ts";
import { showsVault } from "./screen/vault_commands.ts";

/** What is known of a window. */
export interface Facts extends RuleSubject {
  /** The title of the document at `url`, where that was read apart from the window's. */
  pageTitle?: string;
  /** Whether the app is a browser. If this is left out, its name and the URL decide. */
  browser?: boolean;
  /** The window is known to be private, or a private one cannot be ruled out. */
  privacy?: "private" | "unknown";
  /** Its type says that it is a part of the desktop itself, whatever its app. */
  shell?: boolean;
}

/** It is stored as a gap that names no app. `rule` holds no captured text. */
export interface Excluded {
  kind: "excluded";
  rule: string;
}

/** Why only the app and the time are kept. */
export type BareCause = "maybePrivate" | "noAddress" | "browserPage";

export type Admission =
  | Excluded
  | { kind: "bare"; cause: BareCause }
  /** Its text may be kept, under this title and URL. None of them is scrubbed yet. */
  | { kind: "open"; window: WindowInfo };

export const PRIVATE: Excluded = { kind: "excluded", rule: PRIVATE_WINDOWS };

/** A data: URL is the page's whole source, also what it does not show, so only its type is kept. */
const DATA_CONTENT = /^(.{0,60}?\bdata:[^,]{0,100}).*/is;

/** What may be kept of a window under `rules`. */
export function admit(facts: Facts, rules: RuleSet): Admission {
  const { app, title, url, privacy } = facts;
  const family = familyOf(appKeys(facts));
  const browser = facts.browser ?? (family !== undefined || isBrowserPage(url ?? ""));
  const pageTitle = facts.pageTitle ?? title;
  if (facts.shell) return { kind: "excluded", rule: `built in: ${SHELLS}` };
  if (privacy === "private") return PRIVATE;
  if (browser && showsPrivate(family ?? "opaque", comparableName(title ?? ""))) return PRIVATE;

  const rule = rules.blocksWindow(facts) ??
    rules.blocksPage({ title: pageTitle, url: url ?? "" }, browser && Boolean(url));
  if (rule) return { kind: "excluded", rule };
  if (privacy === "unknown") return { kind: "bare", cause: "maybePrivate" };

  const { kind } = addressOf(url ?? "");
  if (!browser) {
    // Many shells put the running command in the title.
    const shown = title && (showsOwnCommand(title) || showsVault(title, false)) ? app.name : title;
    return { kind: "open", window: { title: shown, ...kind === "web" && { url } } };
  }
  if (!url) {
    return title && rules.bindsSites ? { kind: "bare", cause: "noAddress" } : { kind: "open", window: { title } };
  }
  if (kind === "web") return { kind: "open", window: { title: pageTitle, url } };
  if (kind !== "local") return { kind: "bare", cause: "browserPage" };
  // A page that has no title is given its address for one.
  const isData = DATA_CONTENT.test(url) && !/^file:/i.test(url);
  const cut = (text?: string): string | undefined => isData ? text?.replace(DATA_CONTENT, "$1") : text;
  return { kind: "open", window: { title: cut(pageTitle), url: cut(url) } };
}
