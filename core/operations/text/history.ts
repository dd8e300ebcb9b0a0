/** History answers as plain text, for a terminal or an agent. All that was captured stands inside one fence. */

import { detailsOf } from "../../base/event_details.ts";
import { fence, printable } from "../../base/fence.ts";
import { renderNote } from "../../devices/failure.ts";
import type { App, EventKind, Gap, Visit, WindowInfo } from "../../model.ts";
import type {
  Answer,
  AppsAnswer,
  FindAnswer,
  Hit,
  Paging,
  QueryAnswer,
  ShowAnswer,
  TimelineAnswer,
} from "../../history/answers.ts";
import { BRIEF_GAP_MS } from "../../history/answers.ts";
import { cut } from "../../history/paging/mod.ts";
import { counted, localStretch, localTime, shortDuration } from "../../base/wording.ts";

/** Says how the reader gets the page that `cursor` names, such as "add --cursor 7f". */
export type NextPage = (cursor: string) => string;

const VERBS: Record<EventKind, string> = {
  "app.activated": "switched to",
  "window.changed": "moved to",
  "text.committed": "typed",
  "selection.changed": "selected",
  "content.snapshot": "on screen",
  "command.ran": "ran",
};
const GAPS_SHOWN = 5;
const LISTED_NAME_CHARS = 200;
const INDENT = "    ";

/** Search hits or a listing of events. */
export function renderQuery(answer: QueryAnswer, nextPage: NextPage): string {
  const { similar } = answer;
  const footer = similar
    ? lines(
      "That exact text was not found. These are the best matches for its words:",
      fence(lines(...rankedLines(similar))),
    )
    : leftOut(answer, nextPage);
  return report(answer, counted(answer.count, "event"), "newest first", answer.events.map(listedLines), footer);
}

/** The hits of a ranked search. */
export function renderFind(answer: FindAnswer, nextPage: NextPage): string {
  const footer = answer.count ? leftOut(answer, nextPage) : notFound(answer.missing);
  return report(answer, counted(answer.count, "event"), `${answer.order} first`, rankedLines(answer), footer);
}

const listedLines = (hit: Hit): string => eventLines(hit, place(hit, LISTED_NAME_CHARS));

const quoted = (word: string): string => `"${oneLine(word, LISTED_NAME_CHARS)}"`;
const notFound = (words?: string[]): string | undefined => words && `Not found: ${words.map(quoted).join(", ")}`;

/** A correction is a captured word, so it stands in the fence with the hits. */
function rankedLines({ events, corrected = [], missing }: NonNullable<QueryAnswer["similar"]>): string[] {
  const notes = lines(
    corrected.length > 0 &&
      `Corrected: ${corrected.map(({ from, to }) => `${quoted(from)} to ${quoted(to)}`).join(", ")}`,
    notFound(missing),
  );
  return events.map((hit, at) => lines(at === 0 && notes, listedLines(hit)));
}

/** Visits, with what each holds. */
export function renderTimeline(answer: TimelineAnswer, nextPage: NextPage): string {
  const body = answer.visits.map(({ counts: { typed, selected, snapshots, commands = 0 }, ...visit }) =>
    visitLine(visit, LISTED_NAME_CHARS, [
      typed > 0 && `${typed} typed`,
      selected > 0 && `${selected} selected`,
      commands > 0 && counted(commands, "command"),
      snapshots > 0 && counted(snapshots, "snapshot"),
    ])
  );
  return report(
    answer,
    `${counted(answer.count, "visit")} (total ${shortDuration(answer.totalSeconds)})`,
    "newest first",
    body,
    leftOut(answer, nextPage),
  );
}

/** A length of time and its share of `total`, each of a fixed width. */
export function timeColumns(seconds: number, total: number): string {
  const share = `${total ? Math.round(100 * seconds / total) : 0}%`;
  return `${shortDuration(seconds).padStart("999h 59m".length)}  ${share.padStart("100%".length)}`;
}

/** Time per app, with the ids that rules and `--app` take. `shown` may be just a page of the apps. */
export function renderApps(answer: AppsAnswer, shown = answer.apps): string {
  const total = answer.apps.reduce((sum, app) => sum + app.seconds, 0);
  const body = shown.map(({ id, name, seconds, visits }) =>
    [
      timeColumns(seconds, total),
      `${oneLine(name)} (id ${oneLine(id)}), ${counted(visits, "visit")}`,
    ].join("  ")
  );
  return report(answer, `${shortDuration(total)} in ${counted(answer.apps.length, "app")}`, "most time first", body);
}

/** One event, or one visit and its events. */
export function renderShow(answer: ShowAnswer, nextPage: NextPage): string {
  if ("event" in answer) {
    const { event } = answer;
    const body = fence(eventLines(event, place(event)));
    return lines(`Event ${event.id}, in visit ${event.visit}`, body, leftOut(answer, nextPage));
  }
  const { visit, events } = answer;
  const elsewhere = (hit: Hit): string => place(hit) === place(visit) ? "" : place(hit);
  return lines(
    `Visit ${visit.id}: ${counted(events.length, "event")}, oldest first; each snapshot shows only its new lines`,
    fence(lines(visitLine(visit), ...events.map(({ screenshot: _, ...hit }) => eventLines(hit, elsewhere(hit))))),
    leftOut(answer, nextPage),
  );
}

/** A heading with the range, then `body` in a fence, then what was not recorded. */
export function report(answer: Answer, what: string, order: string, body: string[], footer?: string): string {
  const { range: { since, until }, empty } = answer;
  const range = Date.parse(since) <= 0 ? `all history to ${localTime(until)}` : localStretch(since, until, true);
  // Only this explanation names apps, and an app chooses its own name. Another device's may say anything.
  const why = empty &&
    (empty.reason === "no_text" || empty.unread || empty.device ? fence(empty.message) : oneLine(empty.message));
  return lines(
    `${what}, ${range}${body.length > 1 ? `, ${order}` : ""}`,
    body.length ? fence(lines(...body)) : why,
    gapLines(answer),
    answer.warning,
    ...answer.unanswered?.map(renderNote) ?? [],
    footer,
  );
}

function eventLines(hit: Hit, where: string): string {
  const { element, seen } = hit;
  const field = element?.label ? ` in "${oneLine(element.label, LISTED_NAME_CHARS)}"` : "";
  const notes = bracketed([
    ...detailsOf(hit).map((detail) => oneLine(detail, LISTED_NAME_CHARS)),
    hit.reason === "cleared" && (hit.sent ? "sent" : "cleared, not seen to be sent"),
    seen && seen.times > 1 && `seen ${seen.times} times, ${localStretch(seen.first, seen.last)}`,
    hit.excerpt && "excerpt",
    hit.truncated && "cut when recorded",
    hit.screenshot && "screenshot",
  ]);
  const head = `[${hit.id}] ${localTime(hit.ts)} ${VERBS[hit.kind]}${field}${notes}${where && `: ${where}`}`;
  // The indent keeps captured text from passing for the head of another event.
  return lines(head, hit.text && printable(hit.text).trimEnd().replace(/^(?=.)/gm, INDENT));
}

function visitLine(visit: Visit, nameChars?: number, holds: Note[] = []): string {
  const notes = bracketed([
    shortDuration(visit.seconds),
    ...holds,
    visit.textless && "exposes no text",
    visit.screenshot && "screenshot",
  ]);
  return `[${visit.id}] ${localStretch(visit.start, visit.end)}${notes}: ${place(visit, nameChars)}`;
}

/** The longest gaps say most about what an answer may be missing. */
function gapLines(answer: Answer): string | undefined {
  const length = (gap: Gap): number => Date.parse(gap.end) - Date.parse(gap.start);
  const gaps = answer.gaps.filter((gap) => answer.empty || length(gap) >= BRIEF_GAP_MS);
  const more = (answer.moreGaps ?? 0) + answer.gaps.length - gaps.length;
  if (!gaps.length) return more ? `Not recorded: ${counted(more, "stretch", "stretches")}.` : undefined;
  const longest = new Set(gaps.toSorted((a, b) => length(b) - length(a)).slice(0, GAPS_SHOWN));
  const shown = gaps.filter((gap) => longest.has(gap)).map(({ start, end, reason, device }) =>
    `${Date.parse(start) <= 0 ? `before ${localTime(end)}` : localStretch(start, end)} (${reason}${
      device ? ` on ${device}` : ""
    })`
  );
  const others = gaps.length - shown.length + more;
  return `Not recorded: ${shown.join("; ")}${others ? `; and ${counted(others, "other gap")}` : ""}.`;
}

function leftOut(page: Partial<Paging>, nextPage: NextPage): string | undefined {
  if (page.next) return `More was left out. For the next page, ${nextPage(page.next)}`;
  return page.limited ? "Text was cut to fit." : undefined;
}

function place({ app, window }: { app: App; window: WindowInfo }, nameChars?: number): string {
  return [app.name || app.id, window.title, window.url].flatMap((name) => name ? [oneLine(name, nameChars)] : [])
    .join(" · ");
}

export function oneLine(text: string, maxChars = Infinity): string {
  return cut(printable(text).replace(/[\n\t]+/g, " "), maxChars);
}

type Note = string | false | undefined;

function bracketed(notes: Note[]): string {
  const given = notes.filter(Boolean);
  return given.length ? ` (${given.join(", ")})` : "";
}

const lines = (...parts: Note[]): string => parts.filter(Boolean).join("\n");
