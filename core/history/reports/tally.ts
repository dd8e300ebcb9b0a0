/** Adds up labelled stretches. It reads nothing, so they may come from anywhere, as long as they do not overlap. */

import { foldForSearch } from "../../base/fold.ts";
import { localIso, SECOND_MS, startOfDay } from "../../base/time/mod.ts";
import { documentOf } from "../../base/titles.ts";
import { isWithin } from "../../privacy/rules/address.ts";
import { type Grouping, OTHER, type ReportRow } from "../answers.ts";
import type { Label } from "../projects/labels.ts";
import type { Stretch } from "./stretches.ts";

export interface Filters {
  project?: string;
  /** A host without `www.`, which takes in its subdomains. */
  site?: string;
  title?: string;
}

/** The time that one label has on one local day. */
interface Cell {
  label: Label;
  day: string;
  ms: number;
  seconds: number;
}

const NAMES: Record<Grouping, (cell: Cell) => string> = {
  project: ({ label }) => label.project,
  site: ({ label }) => label.site ?? OTHER,
  app: ({ label }) => label.app.name || label.app.id,
  title: ({ label }) => documentOf(label.title, label.app).title || label.title.trim() || OTHER,
  day: ({ day }) => day,
};

/** Makes a test of whether a label passes the filters. */
export function passing({ project, site, title }: Filters): (label: Label) => boolean {
  const name = project && foldForSearch(project);
  const text = title && foldForSearch(title);
  return (label) =>
    (!name || foldForSearch(label.project) === name) && (!site || isWithin(label.site ?? "", site)) &&
    (!text || foldForSearch(label.title).includes(text));
}

function cellsOf(stretches: Stretch[]): Cell[] {
  const days = new Map<string, Map<Label, Cell>>();
  let today = { since: 0, until: 0, day: "", cells: new Map<Label, Cell>() };
  for (const { label, since, until } of stretches) {
    for (let at = since; at < until; at = today.until) {
      if (at < today.since || at >= today.until) {
        const day = localIso(at).split("T")[0]!;
        today = { since: startOfDay(at), until: startOfDay(at, 1), day, cells: days.get(day) ?? new Map() };
        days.set(day, today.cells);
      }
      const cell = today.cells.get(label) ?? { label, day: today.day, ms: 0, seconds: 0 };
      cell.ms += Math.min(until, today.until) - at;
      today.cells.set(label, cell);
    }
  }
  return [...days.values()].flatMap((cells) => [...cells.values()]);
}

/**
 * Gives each cell whole seconds, before any grouping or filter, so that all of them add up alike. What rounding takes
 * from a cell goes to the next of its app, which keeps each app's total as `apps` has it, and each project's close.
 */
function roundOff(cells: Cell[]): void {
  for (const ofApp of Map.groupBy(cells, ({ label }) => label.app.id).values()) {
    let ms = 0;
    for (const cell of [...Map.groupBy(ofApp, NAMES.project).values()].flatMap(bySite)) {
      cell.seconds = Math.round((ms + cell.ms) / SECOND_MS) - Math.round(ms / SECOND_MS);
      ms += cell.ms;
    }
  }
}

const bySite = (cells: Cell[]): Cell[] => [...Map.groupBy(cells, NAMES.site).values()].flat();

export const secondsOf = (items: { seconds: number }[]): number => items.reduce((sum, { seconds }) => sum + seconds, 0);

/** Days are in order of time. Other names have most time first, and those past `limit` join Other, which is last. */
function groupsOf(cells: Cell[], by: Grouping, limit: number): { name: string; cells: Cell[]; folded?: number }[] {
  const byName = Map.groupBy(cells, NAMES[by]);
  const groups = [...byName].map(([name, cells]) => ({ name, cells, seconds: secondsOf(cells) }));
  if (by === "day") return groups.sort((a, b) => a.name < b.name ? -1 : 1);
  const named = groups.filter(({ name }) => name !== OTHER).sort((a, b) => b.seconds - a.seconds);
  const folded = named.splice(limit);
  const rest = [byName.get(OTHER) ?? [], ...folded.map(({ cells }) => cells)].flat();
  return rest.length ? [...named, { name: OTHER, cells: rest, folded: folded.length }] : named;
}

function rowsOf(cells: Cell[], [by, ...inner]: Grouping[], limit: number): ReportRow[] {
  return groupsOf(cells, by!, limit).flatMap(({ name, cells, folded }) => {
    const own = { name, [by!]: name, ...folded && { folded } };
    if (!inner.length) return { ...own, seconds: secondsOf(cells) };
    return rowsOf(cells, inner, limit).map((row) => ({ ...own, ...row, name: `${name} / ${row.name}` }));
  });
}

/** The rows of a report, and their total. With no grouping there is only the total. */
export function tally(
  stretches: Stretch[],
  { by = [], limit = Infinity, ...filters }: Filters & { by?: Grouping[]; limit?: number },
): { totalSeconds: number; rows: ReportRow[] } {
  const all = cellsOf(stretches);
  roundOff(all);
  const passes = passing(filters);
  const cells = all.filter(({ label, seconds }) => seconds > 0 && passes(label));
  return { totalSeconds: secondsOf(cells), rows: by.length ? rowsOf(cells, by, limit) : [] };
}
