/** The user's rules and the built-in ones, as questions about a window. */

import { messageOf, UserError } from "../../base/errors.ts";
import type { App } from "../../model.ts";
import type { Rule, Rules } from "../../settings/schema.ts";
import { addressOf, isWithin, parseDomain } from "./address.ts";
import { familyOf } from "../windows/browsers.ts";
import { builtInApp, isVault } from "./builtin.ts";
import { appKey, appKeys, comparableName } from "./names.ts";
import { showsPrivate } from "../windows/private_windows.ts";
import { SELF_TEST_TITLE, VIEWER_TITLE } from "./self.ts";
import { wordTest } from "./title_words.ts";

/** What is known of a window, now or in the past. */
export interface RuleSubject {
  app: App;
  aliases?: string[];
  title?: string;
  url?: string;
}

/** The questions that `admit` puts together. Each answer names the rule that blocks, in words that hold no captured text. */
export interface RuleSet {
  /** Whether a page can be excluded for its site, so that one with no address cannot be judged. */
  bindsSites: boolean;
  /** By the app and title alone, which needs no read. */
  blocksWindow(subject: RuleSubject): string | undefined;
  /** By the title and URL of a document or frame. The site include list binds only a `browser`. */
  blocksPage(page: { title?: string; url: string }, browser: boolean): string | undefined;
}

/** A subject in the form in which it is compared. */
interface Folded {
  keys: string[];
  title: string;
  /** The title with its capitals, which part the words of a file's name. */
  shownTitle: string;
  host: string;
}

/** The name of the rule that excludes a private window. */
export const PRIVATE_WINDOWS = "built in: private browser windows";

const VIEWER = comparableName(VIEWER_TITLE);
const OWN_PROGRAM = /daybook|^deno$/;
const ITSELF = "built in: daybook itself";

function titleForms(title = ""): Pick<Folded, "title" | "shownTitle"> {
  return { title: comparableName(title), shownTitle: title };
}

function testOf(rule: Pick<Rule, "kind" | "value" | "word">): (subject: Folded) => boolean {
  if (rule.kind === "app") {
    const wanted = appKey(rule.value);
    return ({ keys }) => keys.includes(wanted);
  }
  if (rule.kind === "domain") {
    const wanted = parseDomain(rule.value);
    return ({ host }) => isWithin(host, wanted);
  }
  if (rule.word) {
    const test = wordTest(rule.value);
    return ({ shownTitle }) => test(shownTitle);
  }
  const wanted = comparableName(rule.value);
  return ({ title }) => title.includes(wanted);
}

/** A test of whether the rule is about a subject, whichever list it is on. Throws a UserError for a bad domain. */
export function ruleMatcher(rule: Pick<Rule, "kind" | "value" | "word">): (subject: RuleSubject) => boolean {
  const test = testOf(rule);
  return (subject) =>
    test({ keys: appKeys(subject), ...titleForms(subject.title), host: addressOf(subject.url ?? "").host });
}

/** Whether the rule is about `subject`. To test many subjects, use `ruleMatcher`. */
export function ruleMatches(rule: Pick<Rule, "kind" | "value" | "word">, subject: RuleSubject): boolean {
  return ruleMatcher(rule)(subject);
}

/** Prepares `rules` for use. Throws a UserError if one of them is not valid: it is never skipped. */
export function compileRules({ mode, siteMode, list }: Rules): RuleSet {
  const compiled = list.map((rule) => {
    try {
      return { ...rule, test: testOf(rule) };
    } catch (error) {
      throw new UserError(
        `Rule ${rule.id} cannot be used: ${messageOf(error)} Correct it in config.json, or remove it.`,
      );
    }
  });
  const excludes = compiled.filter(({ include }) => !include);
  const allowedSites = compiled.filter(({ include, kind }) => include && kind === "domain");
  const allowedWindows = compiled.filter(({ include, kind }) => include && kind !== "domain");

  function excludedBy(subject: Folded): string | undefined {
    if (subject.title.includes(VIEWER)) return ITSELF;
    const rule = excludes.find(({ test }) => test(subject));
    return rule && `rule ${rule.id}: ${rule.kind} ${rule.value}`;
  }

  function blocksWindow(subject: RuleSubject): string | undefined {
    const folded = { keys: appKeys(subject), ...titleForms(subject.title), host: "" };
    if (subject.title === SELF_TEST_TITLE && folded.keys.some((key) => OWN_PROGRAM.test(key))) return undefined;
    const builtIn = builtInApp(folded.keys, folded.title);
    if (builtIn) return `built in: ${builtIn}`;
    const family = familyOf(folded.keys);
    if (family === "private" || showsPrivate(family, folded.title)) return PRIVATE_WINDOWS;
    const unlisted = mode === "include" && !allowedWindows.some(({ test }) => test(folded));
    return excludedBy(folded) ?? (unlisted ? "include mode: the app is not listed" : undefined);
  }

  function blocksPage({ title = "", url }: { title?: string; url: string }, browser: boolean): string | undefined {
    const address = addressOf(url);
    const folded = { keys: [], ...titleForms(title), host: address.kind === "internal" ? "" : address.host };
    if (isVault(url, address, folded.title)) return "built in: web vaults and password pages";
    const unlisted = browser && siteMode === "include" && !allowedSites.some(({ test }) => test(folded));
    return excludedBy(folded) ?? (unlisted ? "include mode for sites: the site is not listed" : undefined);
  }

  const bindsSites = siteMode === "include" || excludes.some(({ kind }) => kind === "domain");
  return { bindsSites, blocksWindow, blocksPage };
}
