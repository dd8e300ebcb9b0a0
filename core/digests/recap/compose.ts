/** Words a recap as Markdown. It reads nothing, so its material may come from anywhere. */

import { Buffer } from "node:buffer";
import { foldForSearch } from "../../base/fold.ts";
import { SECOND_MS } from "../../base/time/mod.ts";
import { documentOf } from "../../base/titles.ts";
import { counted, localTime } from "../../base/wording.ts";
import { type Answer, OTHER, type ReportRow } from "../../history/answers.ts";
import type { Stretch } from "../../history/reports/stretches.ts";
import { tally } from "../../history/reports/tally.ts";
import { best, bold, cite, code, lasting, nameOf, plain } from "../builtin/phrases.ts";
import type { Note, RecapMaterial } from "./gather.ts";

/** What is left of 4 KB is for the rest of the answer. */
const MAX_BYTES = 3200;
/** How much a recap tells, from most to least. The first that fits is used. */
const SIZES: Size[] = [
  { projects: 12, items: 8, chars: 140 },
  { projects: 10, items: 5, chars: 100 },
  { projects: 8, items: 3, chars: 80 },
  { projects: 6, items: 2, chars: 70 },
  { projects: 6, items: 1, chars: 60 },
  { projects: 4, items: 1, chars: 50 },
  { projects: 2, items: 1, chars: 30 },
  { projects: 1, items: 1, chars: 15 },
];
const MOST_DOCUMENTS = 5;
/** A glance at a window on the way out is not where the work stopped. */
const GLANCE_MS = 5 * SECOND_MS;

/** At most 4 KB, so it has the time that was not recorded and no list of gaps. */
export interface RecapAnswer extends Omit<Answer, "gaps" | "moreGaps"> {
  totalSeconds: number;
  notRecordedSeconds: number;
  /** They add up to `totalSeconds`. */
  projects: Pick<ReportRow, "name" | "seconds">[];
  /** A Markdown list, which cites events and visits by their ids. */
  text: string;
}

interface Size {
  projects: number;
  /** For each list of a project. */
  items: number;
  chars: number;
}

interface Document {
  name: string;
  ms: number;
  /** Its last stretch. */
  last: Stretch;
}

interface Project extends ReportRow {
  /** Most time first. */
  documents: Document[];
  notes: Note[];
}

function documentName({ label: { app, title, site, project } }: Stretch): string {
  const parts = documentOf(title, app).title.split(/ [-–—] /);
  // An editor's title goes on with the project, which the recap has named already.
  const own = parts.findIndex((part, at) => at > 0 && foldForSearch(part) === foldForSearch(project));
  return nameOf({ app, site, title: parts.slice(0, own < 0 ? undefined : own).join(" - ") });
}

function documentsOf(stretches: Stretch[]): Document[] {
  const byLabel = [...Map.groupBy(stretches, ({ label }) => label).values()];
  return [...Map.groupBy(byLabel, ([first]) => documentName(first!))].map(([name, lists]) => {
    const own = lists.flat();
    const ms = own.reduce((sum, { since, until }) => sum + until - since, 0);
    return { name, ms, last: lastOf(own)! };
  }).sort((a, b) => b.ms - a.ms);
}

function lastOf(stretches: Stretch[]): Stretch | undefined {
  const ordered = stretches.toSorted((a, b) => a.until - b.until);
  return ordered.findLast(({ since, until }) => until - since >= GLANCE_MS) ?? ordered.at(-1);
}

function leftOffAt(stretch: Stretch, { chars }: Size): string {
  const minute = localTime(new Date(stretch.until).toISOString()).slice(0, -":00".length);
  return `${plain(documentName(stretch), chars)}, ${minute}${cite(stretch.visit)}`;
}

function listLine(heading: string, items: string[], total = items.length): string[] {
  const more = total > items.length ? [`and ${counted(total - items.length, "more", "more")}`] : [];
  return total ? [`  - ${heading}: ${[...items, ...more].join("; ")}`] : [];
}

function projectLines({ name, seconds, documents, notes }: Project, size: Size): string[] {
  const { items, chars } = size;
  const quote = ({ text }: Note): string => `“${plain(text, chars)}”`;
  const said = (note: Note): string => `${quote(note)} in ${plain(note.detail!, chars / 2)}`;
  const failed = ({ text, detail }: Note): string => `${code(text, chars)} (${plain(detail!, chars)})`;
  function list(heading: string, kind: Note["kind"], word: (note: Note) => string): string[] {
    const own = [...new Map(notes.filter((note) => note.kind === kind).map((note) => [note.text, note])).values()];
    // A long message says more than "ok" does. Of the other things, the newest matter most.
    const chosen = best(own, items, ({ text, ts }) => kind === "message" ? text.length : ts);
    return listLine(heading, chosen.map((note) => word(note) + cite(note.id) + cite(note.fixedIn)), own.length);
  }
  const worked = documents.slice(0, Math.min(items + 1, MOST_DOCUMENTS))
    .map(({ name, ms, last }) => `${plain(name, chars)} (${lasting(ms / SECOND_MS)})${cite(last.visit)}`);
  const last = lastOf(documents.map(({ last }) => last));
  return [
    `- ${bold(name)} ${lasting(seconds)}`,
    ...listLine("Worked on", worked, documents.length),
    ...list("Committed", "commit", quote),
    ...list("Wrote", "message", said),
    ...list("Failed, then fixed", "fixed", failed),
    ...list("Still failing", "failing", failed),
    ...list("Not seen to be sent", "draft", said),
    ...list("Noted", "todo", quote),
    ...listLine("Left off at", last && name !== OTHER ? [leftOffAt(last, size)] : []),
  ];
}

/** A project that was only glanced at is listed with the lesser ones, unless something was done in it. */
function textOf(projects: Project[], last: Stretch | undefined, size: Size): string {
  const named = projects.filter(({ name, seconds, notes }) => name !== OTHER && (seconds >= 60 || notes.length));
  const told = new Set([...named.slice(0, size.projects), ...projects.filter(({ name }) => name === OTHER)]);
  const lesser = projects.filter((project) => !told.has(project));
  const brief = lesser.slice(0, size.projects).map(({ name, seconds }) =>
    `${plain(name, size.chars)} ${lasting(seconds)}`
  );
  const where = last && last.label.project !== OTHER ? `${bold(last.label.project)}, ` : "";
  return [
    ...[...told].flatMap((project) => projectLines(project, size)),
    ...listLine("Also", brief, lesser.length).map((line) => line.trimStart()),
    ...last ? [`- Left off at: ${where}${leftOffAt(last, size)}`] : [],
  ].join("\n");
}

/** The recap of all projects, or of `only` one. Its stretches must not overlap. */
export function recapOf(
  { stretches, notes }: Pick<RecapMaterial, "stretches" | "notes">,
  only?: string,
): Pick<RecapAnswer, "totalSeconds" | "projects" | "text"> {
  const { totalSeconds, rows } = tally(stretches, { by: ["project"], project: only });
  const stretchesOf = Map.groupBy(stretches, ({ label }) => label.project);
  const notesOf = Map.groupBy(notes.toSorted((a, b) => a.ts - b.ts), ({ project }) => project);
  const projects = rows.map((row) => ({
    ...row,
    documents: documentsOf(stretchesOf.get(row.name)!),
    notes: notesOf.get(row.name) ?? [],
  }));
  const last = lastOf(projects.flatMap(({ documents }) => documents.map(({ last }) => last)));
  const sized = (size: Size): ReturnType<typeof recapOf> => ({
    totalSeconds,
    projects: tally(stretches, { by: ["project"], project: only, limit: size.projects }).rows
      .map(({ name, seconds }) => ({ name, seconds })),
    text: textOf(projects, last, size),
  });
  const fits = (size: Size): boolean => Buffer.byteLength(JSON.stringify(sized(size), null, 2)) <= MAX_BYTES;
  return sized(SIZES.find(fits) ?? SIZES.at(-1)!);
}
