/** What every answer says about its range: the gaps in it, any damage, and why nothing was found. */

import { gapOf } from "../../store/mod.ts";
import { type Answer, BRIEF_GAP_MS } from "../answers.ts";
import { besideVisits, type GapSpan, newestGaps } from "./gaps.ts";
import type { ReadScope } from "../scope.ts";
import { localIso } from "../../base/time/mod.ts";

const MAX_GAPS = 20;
/** Under a budget, each this many characters of it allow one gap, which takes about a tenth of them. */
const BUDGET_PER_GAP = 900;
const NAMED_APPS = 3;
const NAME_CHARS = 60;
/** Only so many visits are looked through for apps that gave no text, so that a search that finds nothing stays quick. */
const RECENT_VISITS = 200;

const shortened = (name: string): string => name.slice(0, NAME_CHARS).toWellFormed();

function inUnread(apps: string[]): string {
  return `was spent in apps that expose no text: ${apps.join(", ")}. \`daybook doctor\` says how to have them read.`;
}

/** The apps that were used last in the scope, and gave no text in any of those visits. */
function unreadApps(scope: ReadScope): string[] {
  const byApp = Map.groupBy(scope.reader.visits.newest(scope, RECENT_VISITS), ({ name }) => name);
  const unread = [...byApp].filter(([, visits]) => visits.every(({ textless }) => textless));
  return unread.slice(0, NAMED_APPS).map(([name]) => shortened(name));
}

function whyEmpty(scope: ReadScope, gaps: GapSpan[]): NonNullable<Answer["empty"]> {
  const { reader: { visits }, span, apps } = scope;
  if (!visits.any({ span }) && (gaps.length || span.since >= Math.min(span.until, scope.now))) {
    const reasons = [...new Set(gaps.map(({ reason }) => reason))].join(", ");
    return {
      reason: "not_recorded",
      message: `Nothing was being recorded in this range${reasons && ` (${reasons})`}.`,
    };
  }
  if (visits.any(scope, { withText: true })) {
    const unread = unreadApps(scope);
    const message = "Nothing that was recorded matches.";
    if (unread.length === 0) return { reason: "no_match", message };
    return { reason: "no_match", message: `${message} Some of this time ${inUnread(unread)}`, unread };
  }
  const unread = visits.appNames(scope, NAMED_APPS).map(shortened);
  if (unread.length) return { reason: "no_text", message: `This time ${inUnread(unread)}`, unread };
  const message = apps
    ? "Nothing matches: no such app was used in this range. Leave the app out to see those that were."
    : "Nothing that was recorded matches.";
  return { reason: "no_match", message };
}

function damageIn({ damaged }: ReadScope): string {
  const rows = [...damaged.values()];
  const since = Math.min(...rows.map((row) => row.since));
  const until = Math.max(...rows.map((row) => row.until));
  return `The history file is damaged: events between ${localIso(since)} and ${localIso(until)} could not ` +
    "be read. Restore a backup to get them back.";
}

interface Framing {
  empty: boolean;
  maxChars?: number;
  /** The answer is that of a search, which only counts the brief gaps if it has found something. */
  searched?: boolean;
}

/** How many gaps an answer lists under a budget. */
export const gapsAllowed = (maxChars = Infinity): number => Math.min(MAX_GAPS, Math.ceil(maxChars / BUDGET_PER_GAP));

/** The part of an answer that describes the scope. */
export function frame(scope: ReadScope, { empty, maxChars, searched }: Framing): Answer {
  const most = gapsAllowed(maxChars);
  const { gaps, earlier } = newestGaps(scope, most);
  const newest = gaps.flatMap((gap) => besideVisits(scope, gap));
  const listed = newest.filter(({ since, until }) => !searched || empty || until - since >= BRIEF_GAP_MS).slice(-most);
  const moreGaps = earlier + newest.length - listed.length;
  return {
    untrusted: true,
    range: { since: localIso(scope.span.since), until: localIso(scope.span.until) },
    gaps: listed.map(gapOf),
    ...moreGaps > 0 && { moreGaps },
    ...empty && { empty: whyEmpty(scope, newest) },
    ...scope.damaged.size > 0 && { warning: damageIn(scope) },
  };
}
