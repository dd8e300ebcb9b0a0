/** The commits that were made, read from git's answer, from its command line, or from an editor's commit box. */

import type { Activity, Seen } from "../activity.ts";
import type { Run } from "./commands.ts";

export interface Commit {
  subject: string;
  seen: Seen;
}

const COMMITS = /(?:^|[;&] ?)(?:git(?: -[Cc] \S+)* (?:commit|ci|cherry-pick|revert)|gc(?:am|msg|m)?)(?: |$)/;
/** "[main 1a2b3c4] Fix the total". */
const ANSWER = /^\[[^\]]+ [\da-f]{7,40}\] (.+)/;
const MESSAGE = / (?:-[a-z]*m ?|--message[= ])(?:"((?:[^"\\]|\\.)+)"|'([^']+)'|([^\s"';&|]+))/;
const REFUSED = /^(?:nothing (?:added )?to commit|no changes added|Aborting commit)/;
const COMMIT_BOX = /\bto commit\b|^commit message|^source control input/i;

export const isCommitBox = ({ label = "" }: Seen): boolean => COMMIT_BOX.test(label);

function subjectOf({ command, output, error, exit, finished }: Run): string | undefined {
  const at = command.search(COMMITS);
  if (at < 0) return undefined;
  const answered = output.map((line) => ANSWER.exec(line)?.[1]).find(Boolean);
  if (answered) return answered;
  const failed = error || exit || !finished || output.some((line) => REFUSED.test(line));
  if (failed || command.includes("--dry-run")) return undefined;
  const message = MESSAGE.exec(command.slice(at))?.slice(1).find(Boolean);
  // What the shell fills in is not known.
  return message?.startsWith("$") ? undefined : message?.replaceAll('\\"', '"');
}

/** Oldest first. A commit that was amended under the same subject counts once. */
export function commitsOf({ events }: Activity, runs: Run[]): Commit[] {
  const run = runs.flatMap((run) => {
    const subject = subjectOf(run);
    return subject && run.first ? { subject, seen: run.first } : [];
  });
  const typed = events.filter((seen) => seen.reason === "cleared" && isCommitBox(seen))
    .map((seen) => ({ subject: seen.lines[0]!, seen }));
  const all = [...run, ...typed].sort((a, b) => a.seen.ts - b.seen.ts);
  return [...new Map(all.map((commit) => [`${commit.seen.place.title}\n${commit.subject}`, commit])).values()];
}
