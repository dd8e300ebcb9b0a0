/** The time in a range as a plain list of labelled stretches, from which every report is worked out. */

import type { Context } from "../../context.ts";
import { share } from "../../base/spans.ts";
import { DAY_MS, startOfDay } from "../../base/time/mod.ts";
import type { Span } from "../../model.ts";
import { readSettings } from "../../settings/file.ts";
import type { VisitRow } from "../../store/mod.ts";
import type { Clue } from "../projects/clue.ts";
import { folderClue, partsOf, workspaceClue } from "../projects/folders.ts";
import { KNOWN_DAYS, type Label, Labeller } from "../projects/labels.ts";
import { appsCalled, type ReadScope } from "../scope.ts";

/** A part of a visit. The stretches of one history do not overlap. */
export interface Stretch extends Span {
  visit: number;
  label: Label;
}

export interface TimeSpent {
  /** In order of time, and only in the scope's apps. The scope's site is left for `tally` to apply. */
  stretches: Stretch[];
  /** The time in the range, up to now, that no visit has. */
  unrecordedMs: number;
}

/** What an event of the shell hook or the editor's extension says of the time up to `until`. */
interface Told {
  until: number;
  clue?: Clue;
}

const LEAVES_FOLDER = /^\s*(?:cd|z|pushd|popd|set-location|ssh)\b/i;

/** The folders that each of `visits` was in, in order. A command speaks for the time since the one before it. */
function foldersIn({ reader, damaged, earliest }: ReadScope, visits: number[]): Map<number, Told[]> {
  const told = new Map<number, Told[]>();
  for (const entry of visits.length ? reader.scan({ visits, damaged }) : []) {
    const { cwd, workspace } = entry.extras;
    if (entry.ts < earliest || !(cwd || workspace)) continue;
    const clue = workspace ? { ...workspaceClue(workspace), path: partsOf(cwd ?? workspace) } : folderClue(cwd!);
    const stays = !cwd || !LEAVES_FOLDER.test(entry.text ?? "");
    const list = told.get(entry.visit) ?? [];
    list.pop();
    list.push({ until: entry.ts, clue }, { until: Infinity, clue: stays ? clue : undefined });
    told.set(entry.visit, list);
  }
  return told;
}

/** The visits that the caller may see, from some days before the scope's span to the end of its last day. */
function visitsAround({ view }: Context, { reader, span, earliest, now }: ReadScope, inside: VisitRow[]): VisitRow[] {
  const since = Math.max(earliest, startOfDay(span.since) - (KNOWN_DAYS + 1) * DAY_MS);
  const before = reader.visits.in({ since, until: span.since });
  const after = reader.visits.in({ since: span.until, until: startOfDay(Math.min(span.until, now), 1) });
  const granted = view?.apps && appsCalled(reader, view.apps);
  return [...before, ...inside, ...after].filter(({ key }) => granted?.has(key) !== false);
}

/** Where visits overlap, each moment goes to the one that began last. */
export function timeSpent(context: Context, scope: ReadScope): TimeSpent {
  const { reader, span, now, apps } = scope;
  const rows = span.since < span.until ? reader.visits.upTo(now, span) : [];
  const rules = readSettings(context.home).projects ?? [];
  const labeller = new Labeller(rules, () => visitsAround(context, scope, rows));
  const windows = new Map(
    rows.filter(({ key }) => apps?.has(key) !== false).map((row) => [row, labeller.windowOf(row)]),
  );
  // Events are slow to read, so they are asked only where the title leaves something open.
  const needsPath = rules.some(({ kind }) => kind === "path");
  const inDoubt = [...windows].filter(([, { hasFolder, clue }]) =>
    hasFolder && (clue.path ? !clue.name && clue.maybe?.length : needsPath || !clue.name)
  );
  const folders = foldersIn(scope, inDoubt.map(([row]) => row.id));

  const stretches: Stretch[] = [];
  let recordedMs = 0;
  share(span, rows, (row, since, until) => {
    recordedMs += Math.max(0, Math.min(until, now) - since);
    const window = windows.get(row);
    if (!window) return;
    for (const told of folders.get(row.id) ?? [{ until }]) {
      const end = Math.min(told.until, until);
      if (end <= since) continue;
      const label = labeller.labelOf(window, row.since, told.clue);
      stretches.push({ since, until: end, visit: row.id, label });
      since = end;
    }
  });
  return { stretches, unrecordedMs: Math.max(0, Math.min(span.until, now) - span.since - recordedMs) };
}
