/** Putting pages of visits and gaps together, and cutting them into days and blocks. */

import type { TimelineVisit } from "../../core/history/answers.ts";
import type { Gap } from "../../core/model.ts";
import type { VisitsPage } from "../../core/operations/history/visits.ts";
import { HOUR_MS, midnight } from "../format.ts";

export type Row = TimelineVisit | Gap;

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

export const isVisit = (row: Row): row is TimelineVisit => "id" in row;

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

/** Newest first. What began before `since` is put on the first day. */
export function daysOf({ visits, gaps }: Pick<VisitsPage, "visits" | "gaps">, since: number): Day[] {
  const rows = [...visits, ...gaps].map((row) => ({ row, at: Math.max(since, Date.parse(row.start)) }));
  const days: Day[] = [];
  let hour: number | undefined;
  let inHour = 0;
  for (const { row, at } of rows.sort((a, b) => b.at - a.at).reverse()) {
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

export const keyOf = (row: Row): string => isVisit(row) ? `${row.id}` : `${row.reason} ${row.start}`;
