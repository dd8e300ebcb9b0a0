/** Finds daybook's answers among the rows of a screen by their own looks, for when the command is not in sight. */

import { FENCE_TITLE, GUTTER } from "../../base/fence.ts";
import { EVENT_KINDS } from "../../model.ts";
import { isPrompt, type Rows } from "./commands.ts";

const BAR = GUTTER.trim();
/** The indent, bullets and borders with which a pager, a chat or an agent's interface quotes a row. */
const MARGIN = String.raw`[\s│┃▌▏|>⎿└├╰]{0,40}`;
/** Tables use the gutter's character between columns, so it counts only at a margin, a pane's edge or an escaped line break. */
const GUTTERED = new RegExp(String.raw`(?:^${MARGIN}|[│┃] ?|\\n)${BAR}(?:\s|$)`, "u");
/** The bars and spaces before the first word of a row. */
const GUIDES = new RegExp(String.raw`^${MARGIN}((?:${BAR}\s{1,16}){1,32})[^\s${BAR}]`, "u");
/** The spaces after a guide, where a level is 2, 3, 4 or 8 columns. */
const GUIDE_STEPS = [1, 2, 3, 7];
const EVEN_SHARE = 0.75;
const BLOCK_START = /^[\w<.#@}].*(?:[{[(:>]|\b(?:do|then))$|^\s*(?:def|class|module|function|if|for|while|let) /;
const OPENS = new RegExp(`<<< ${FENCE_TITLE} [\\da-f]{12}`);
const CLOSES = new RegExp(`END ${FENCE_TITLE} [\\da-f]{12}`);
const BLANK = new RegExp(`^${MARGIN}$`, "u");
const EDGES = new RegExp(`^${MARGIN}|[│┃]$`, "gu");

const KIND = `(?:${EVENT_KINDS.map(RegExp.escape).join("|")})`;
const TIME = String.raw`\d{4}-\d\d-\d\dT[\d:.]{8,12}Z`;
/** Keys and values that only our JSON has together, once spaces are taken out. */
const OUR_JSON = new RegExp(
  [
    `"untrusted":true`,
    `"kind":"(?:${KIND}|visit|gap)"`,
    `["e},]"visit":\\d+[,}]`,
    `\\},"window":\\{["}]`,
    `"counts":\\{"typed":`,
    `"end":"${TIME}","(?:reason|seconds)":`,
    `"seen":\\{"first":"${TIME}`,
  ].join("|"),
);
const JSON_ROW = new RegExp(String.raw`"\w{1,20}": ?["\d[{tfn]|^${MARGIN}[[\]{},]+[\s│┃]*$|[}\]]{2}$`, "u");
const JSON_OPENS = new RegExp(String.raw`^${MARGIN}[[{]`, "u");
const JSON_CLOSES = /[}\]],?[\s│┃]*$/u;
const CSV_HEADER = "id,ts,kind,";
/** The end of a text cell, and the columns after it. */
const CSV_TAIL = /",(?:true)?,\d+(?:$|,[a-z]{0,8},-?\d{0,10},\d{0,10},)/;
const CSV_ROW = new RegExp(`${TIME},(?:${KIND}|visit|gap),`);

/** A shorter row was not cut by the edge of the screen. */
const WRAPPED_CHARS = 20;

const KEY_OR_CELL = /"(?:(?:untrusted|visit|window|kind|counts|end|seen)"|,(?:true)?,\d)/;
const TIME_CELL = new RegExp(`${TIME},`);

/** A quick test that any text with an answer of ours in it passes. One pattern for all of it would be slower. */
export function mayHoldAnswer(text: string): boolean {
  return text.includes(BAR) || text.includes(FENCE_TITLE) || KEY_OR_CELL.test(text) ||
    text.includes("Z,") && TIME_CELL.test(text);
}

const endsStretch = (row: string): boolean => BLANK.test(row) || isPrompt(row);

/** The last of the rows onto which row `at` may have been wrapped. */
function wrappedTo(rows: string[], at: number, stops: (row: string) => boolean): number {
  let last = at;
  while (last + 1 < rows.length && !stops(rows[last + 1]!) && rows[last]!.length >= WRAPPED_CHARS) last++;
  return last;
}

/** Whether the rows that begin with the gutter's character are code, with an editor's indent guides drawn in it. */
function showsIndentGuides(rows: string[]): boolean {
  if (rows.some((row) => OPENS.test(row) || CLOSES.test(row))) return false;
  const guided = rows.flatMap((row) => GUIDES.exec(row)?.[1] ?? []);
  // The gutter has one space after it, and what follows may be indented by any more. Guides are evenly spaced.
  const steps = guided.map((guides) => guides.split(BAR).slice(1));
  const step = steps.map(([first]) => first!).sort()[steps.length >> 1];
  const even = steps.filter((gaps) => gaps.every((gap) => gap === step));
  if (step === undefined || !GUIDE_STEPS.includes(step.length) || even.length < steps.length * EVEN_SHARE) return false;
  if (step.length > 1) return true;
  const opensBlock = (row: string, at: number): boolean =>
    !GUTTERED.test(row) && !isPrompt(row) && BLOCK_START.test(row) && GUIDES.test(rows[at + 1] ?? "") &&
    (at === 0 || !GUTTERED.test(rows[at - 1]!) || rows[at - 1]!.length < WRAPPED_CHARS);
  return even.filter((gaps) => gaps.length > 1).length > steps.length / 2 || rows.some(opensBlock);
}

/** Fenced answers, of which either edge or both may be off screen. */
export function fencedRows(rows: string[]): Rows[] {
  if (showsIndentGuides(rows)) return [];
  const found: Rows[] = [];
  /** The row after the last one of ours, while all since may be its continuation. The top of the screen is such a row. */
  let since: number | undefined = 0;
  let opened: number | undefined;
  const stops = (row: string): boolean => endsStretch(row) || OPENS.test(row) || GUTTERED.test(row) || CLOSES.test(row);
  rows.forEach((row, at) => {
    const opens = OPENS.test(row);
    const closes = CLOSES.test(row);
    if (opens) opened = since = at;
    if (closes) {
      found.push([opened ?? since ?? at, at]);
      opened = since = undefined;
    } else if (opens || GUTTERED.test(row)) {
      found.push([since ?? at, wrappedTo(rows, at, stops)]);
      since = at + 1;
    } else if (BLANK.test(row) || (since === 0 && at > 0 && isPrompt(row))) since = undefined;
  });
  return found;
}

/** The output of `--json` and of `export`. */
export function jsonRows(rows: string[]): Rows[] {
  const found: Rows[] = [];
  // A wrapped row may begin like a prompt, but only where the row above stopped inside a value.
  const midValue = (at: number): boolean => at === 0 || (inside && !JSON_CLOSES.test(rows[at - 1]!));
  let inside = false;
  for (let from = 0, at = 0; at <= rows.length; at++) {
    const row = rows[at] ?? "";
    if (!BLANK.test(row) && (!isPrompt(row) || (midValue(at) && /\\n|",|"\}/.test(row)))) {
      inside ||= JSON_ROW.test(row) || row.includes("\\n");
      continue;
    }
    const stretch = rows.slice(from, at);
    const packed = stretch.map((part) => part.replace(EDGES, "")).join("").replace(/\s+/g, "");
    if (OUR_JSON.test(packed)) {
      const first = stretch.findIndex((part) => JSON_ROW.test(part));
      const last = stretch.findLastIndex((part) => JSON_ROW.test(part));
      const opens = JSON_OPENS.test(stretch[first] ?? "");
      const closes = JSON_CLOSES.test(stretch[last] ?? "");
      found.push([opens ? from + first : from, closes ? from + last : at - 1]);
    }
    from = at + 1;
    inside = false;
  }
  return found;
}

/** The output of `export --format csv`, whose cells hold line breaks, blank lines and old prompts. */
export function csvRows(rows: string[]): Rows[] {
  const oddQuotes = (row: string): boolean => row.split('"').length % 2 === 0;
  const beginsRecord = (row: string, at: number): boolean =>
    (CSV_ROW.exec(row + (rows[at + 1] ?? ""))?.index ?? Infinity) < row.length;
  const first = rows.findIndex(beginsRecord);
  if (first < 0) {
    const cellEnd = rows.findLastIndex((row) => CSV_TAIL.test(row) && oddQuotes(row));
    return cellEnd < 0 ? [] : [[0, cellEnd]];
  }
  let last = rows.findLastIndex(beginsRecord);
  let quoted = oddQuotes(rows[last]!);
  const wraps = (at: number): boolean => rows[at]!.length >= WRAPPED_CHARS && !endsStretch(rows[at + 1]!);
  while (last + 1 < rows.length && (quoted || wraps(last))) quoted = quoted !== oddQuotes(rows[++last]!);
  // With the header out of sight, all above may be the rest of a cell.
  const from = Math.max(0, rows.slice(0, first).findLastIndex((row) => row.includes(CSV_HEADER)));
  return [[from, last]];
}
