/** Reads what a recap is made from. The findings are those of the built-in digest, sorted into projects. */

import { bisect } from "../../base/bisect.ts";
import type { Context } from "../../context.ts";
import { OTHER } from "../../history/answers.ts";
import type { Label } from "../../history/projects/labels.ts";
import { titleReaderOf } from "../../history/projects/windows.ts";
import { type Stretch, type TimeSpent, timeSpent } from "../../history/reports/stretches.ts";
import { inPlaces, type ReadScope } from "../../history/scope.ts";
import type { Entry } from "../../store/mod.ts";
import { type Activity, activityIn, type Seen } from "../activity.ts";
import type { Run } from "../builtin/commands.ts";
import { commitsOf, isCommitBox } from "../builtin/commits.ts";
import { commandsOf, isMessage, toDosIn, unsentDrafts, writtenIn } from "../builtin/findings.ts";
import { nameOf } from "../builtin/phrases.ts";
import { runsOf } from "../builtin/reported_commands.ts";
import { type Allowed, visitsIn } from "../places.ts";

/** One thing that was done. It is plain data, and its texts are as they were captured. */
export interface Note {
  kind: "commit" | "message" | "failing" | "fixed" | "draft" | "todo";
  project: string;
  /** The event to cite. */
  id: number;
  ts: number;
  text: string;
  /** Where a message was written, or the error that a command printed. */
  detail?: string;
  /** The event in which a command that had failed ran well. */
  fixedIn?: number;
}

export interface RecapMaterial extends TimeSpent {
  notes: Note[];
}

/** These exit with 1 to say "no". */
const ASKS = /^(?:[ef]?grep|rg|ag|diff|cmp|which|type|test|pgrep|git (?:diff|grep)|cd|ls|cat|man)(?: |$)/;
const NO_SUCH_COMMAND = 127;

/** What the user has excluded since it was recorded keeps its time, and loses its name. */
function withoutRefused(scope: ReadScope, stretches: Stretch[], allowed: Allowed): Stretch[] {
  const named = visitsIn(scope, scope.span, allowed).filter(({ title, url }) => title !== null || url !== null);
  const open = new Set(named.map(({ id }) => id));
  const nameless = (label: Label): Label => ({ app: label.app, title: "", project: OTHER });
  const isNamed = ({ title, site }: Label): boolean => Boolean(title || site);
  return stretches.map((one) =>
    open.has(one.visit) || !isNamed(one.label) ? one : { ...one, label: nameless(one.label) }
  );
}

/** Screens matter only where commands may show on them, and leaving the others unread makes a week quick. */
function isWanted(scope: ReadScope): (entry: Entry) => boolean {
  const runsCommands = new Set(scope.reader.apps().filter(titleReaderOf).map(({ id }) => id));
  return (entry) =>
    entry.ts >= scope.earliest && inPlaces(scope, entry) &&
    (entry.kind !== "content.snapshot" || runsCommands.has(entry.name("appId")!) || entry.name("role") === "terminal");
}

function notesOf(activity: Activity, projectOf: (seen: Seen) => string): Note[] {
  const note = (kind: Note["kind"], seen: Seen, text: string, detail?: string): Note => (
    { kind, project: projectOf(seen), id: seen.id, ts: seen.ts, text, detail }
  );
  const wording = (kind: Note["kind"]) => (seen: Seen): Note =>
    note(kind, seen, seen.lines.join(" "), nameOf(seen.place));
  const runs = runsOf(activity);
  const seenOf = (run: Run): Seen => (run.first ?? run.error?.seen)!;
  const isTelling = ({ command, exit }: Run): boolean => exit !== NO_SUCH_COMMAND && !ASKS.test(command);
  // A test that passes in one project has not mended the same command in another.
  const commands = [...Map.groupBy(runs.filter(isTelling), (run) => projectOf(seenOf(run))).values()].flatMap(
    commandsOf,
  );
  const failures = commands.flatMap(({ text, runs, last, mended }) => {
    const failed = runs.findLast(({ error }) => error);
    if (!failed) return [];
    const seen = failed.error!.seen ?? seenOf(failed);
    const detail = failed.error!.line || `exit code ${failed.exit}`;
    const found = { ...note(mended ? "fixed" : "failing", seen, text, detail), project: projectOf(seenOf(failed)) };
    return { ...found, ...mended && { fixedIn: seenOf(last).id } };
  });
  const written = writtenIn(activity).filter((seen) => !isCommitBox(seen));
  return [
    ...commitsOf(activity, runs).map(({ subject, seen }) => note("commit", seen, subject)),
    ...written.filter(isMessage).map(wording("message")),
    ...failures,
    ...unsentDrafts(activity).map(wording("draft")),
    ...toDosIn(written).map(({ line, seen }) => note("todo", seen, line)),
  ];
}

/** The time and the deeds in the scope, as far as the privacy rules still allow them. */
export function gatherRecap(context: Context, scope: ReadScope, allowed: Allowed): RecapMaterial {
  const spent = timeSpent(context, scope);
  const stretches = withoutRefused(scope, spent.stretches, allowed);
  const byVisit = Map.groupBy(stretches, ({ visit }) => visit);
  function projectOf({ visit, ts }: Seen): string {
    const own = byVisit.get(visit) ?? [];
    return (own[bisect(own.length, (at) => own[at]!.until >= ts)] ?? own.at(-1))?.label.project ?? OTHER;
  }
  const activity = activityIn(scope, allowed, isWanted(scope));
  return { ...spent, stretches, notes: notesOf(activity, projectOf) };
}
