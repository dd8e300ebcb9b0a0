/** Putting pages of visits and gaps together, and cutting them into days and blocks. */

import type { TimelineVisit } from "../../core/history/answers.ts";
import type { Gap } from "../../core/model.ts";
import type { VisitsPage } from "../../core/operations/history/visits.ts";
import { HOUR_MS, midnight } from "../format.ts";

/** Brief visits in a row, newest first, as when the user flips through windows. */
export interface Run {
  start: string;
  visits: TimelineVisit[];
}

export type Row = TimelineVisit | Gap | Run;

/** A block is drawn or dropped as a whole. It is an hour or less, so that new rows disturb no older block. */
export interface Block {
  key: string;
  rows: Row[];
}

export interface Day {
  start: number;
  blocks: Block[];
}

const BLOCK_ROWS = 25;
const BRIEF_SECONDS = 5;
const SHORTEST_RUN = 3;
/** A run that is opened is drawn whole. */
const LONGEST_RUN = 100;

export const isVisit = (row: Row): row is TimelineVisit => "id" in row;
export const isRun = (row: Row): row is Run => "visits" in row;

/** `newer` followed by what `older` has beyond it. Where they overlap, `newer` is right. */
export function joinPages(newer: VisitsPage, older: VisitsPage): VisitsPage {
  const known = new Set(newer.visits.map(({ id }) => id));
  const edge = newer.visits.at(-1)?.start ?? "";
  return {
    ...newer,
    visits: [...newer.visits, ...older.visits.filter(({ id, start }) => start <= edge && !known.has(id))],
    gaps: [...newer.gaps, ...older.gaps.filter(({ start }) => start < edge)],
    next: older.next,
  };
}

const isBrief = (row: Row): row is TimelineVisit =>
  isVisit(row) && row.seconds < BRIEF_SECONDS && !row.counts.typed && !row.counts.selected && !row.counts.commands;

/** `rows`, which are oldest first, with each run of brief visits as one row. The newest may still grow, so it stays. */
function foldRuns(rows: Row[]): Row[] {
  const folded: Row[] = [];
  let run: TimelineVisit[] = [];
  function close(): void {
    if (run.length >= SHORTEST_RUN) folded.push({ start: run[0]!.start, visits: run.reverse() });
    else folded.push(...run);
    run = [];
  }
  for (const row of rows) {
    if (run.length === LONGEST_RUN || run[0] && midnight(run[0].start) !== midnight(row.start)) close();
    if (row !== rows.at(-1) && isBrief(row)) {
      run.push(row);
    } else {
      close();
      folded.push(row);
    }
  }
  return folded;
}

/** Newest first. Each row is under the day on which it began, even if that is before the range. */
export function daysOf({ visits, gaps }: Pick<VisitsPage, "visits" | "gaps">): Day[] {
  const rows = [...visits, ...gaps].sort((a, b) => Date.parse(b.start) - Date.parse(a.start)).reverse();
  const days: Day[] = [];
  let hour: number | undefined;
  let inHour = 0;
  for (const row of foldRuns(rows)) {
    const at = Date.parse(row.start);
    if (!days.length || at >= midnight(days.at(-1)!.start, 1)) days.push({ start: midnight(at), blocks: [] });
    const { blocks } = days.at(-1)!;
    const rowHour = Math.floor(at / HOUR_MS);
    inHour = rowHour === hour ? inHour + 1 : 0;
    hour = rowHour;
    const key = `${hour} ${Math.floor(inHour / BLOCK_ROWS)}`;
    if (blocks.at(-1)?.key === key) blocks.at(-1)!.rows.unshift(row);
    else blocks.push({ key, rows: [row] });
  }
  return days.reverse().map((day) => ({ ...day, blocks: day.blocks.reverse() }));
}

export function keyOf(row: Row): string {
  if (isRun(row)) return `run-${row.visits.at(-1)!.id}`;
  return isVisit(row) ? `visit-${row.id}` : `${row.reason} ${row.start}`;
}

/** Whether the row is the visit `id`, or has it folded in. */
export function holdsVisit(row: Row, id: number | undefined): boolean {
  return isRun(row) ? row.visits.some((visit) => visit.id === id) : isVisit(row) && row.id === id;
}
