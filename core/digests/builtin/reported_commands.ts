/** The commands that were run. Where a shell reported one, its exit code overrules what the screen suggests. */

import type { Activity, Seen } from "../activity.ts";
import { commandIn, type Run, shownRuns } from "./commands.ts";

/** The user ended or suspended it (SIGINT, SIGTSTP on macOS and on Linux), or its reader had enough (SIGPIPE). */
const INTERRUPTED = [130, 141, 146, 148];
/** A screen is stored at most this long after a command shows on it. */
const SHOWN_WITHIN_MS = 10_000;

function runOf(report: Seen, command: string, shown: Run | undefined): Run {
  const { exit } = report;
  const failed = exit === undefined ? shown?.error !== undefined : exit !== 0 && !INTERRUPTED.includes(exit);
  const error = failed ? { line: "", ...shown?.error, seen: shown?.error?.seen ?? report } : undefined;
  const output = shown?.output ?? [];
  return {
    row: command,
    command,
    output,
    ending: "",
    finished: true,
    first: report,
    exit,
    error,
    shownAt: [],
    followers: [],
    turn: 0,
  };
}

/** The runs of the window, in the order in which they began. */
export function runsOf(activity: Activity): Run[] {
  const onScreen = shownRuns(activity);
  const unreported = new Set(onScreen);
  const byCommand = Map.groupBy(onScreen, ({ command }) => command);
  const runs = activity.events.filter(({ kind }) => kind === "command.ran").map((report) => {
    const command = commandIn(report.lines.join(" "));
    const alike = byCommand.get(command) ?? [];
    const shown = alike.find((run) => {
      const at = run.first?.ts ?? report.began!;
      return unreported.has(run) && at >= report.began! - SHOWN_WITHIN_MS && at <= report.ts + SHOWN_WITHIN_MS;
    });
    if (shown) unreported.delete(shown);
    // On screen, a run that prints just what an earlier one did cannot be told from it.
    const isJustAfter = (at: number): boolean => at >= report.ts && at <= report.ts + SHOWN_WITHIN_MS;
    return runOf(report, command, shown ?? alike.findLast(({ shownAt }) => shownAt.some(isJustAfter)));
  });
  if (!runs.length) return onScreen;
  const began = ({ first }: Run): number => first?.began ?? first?.ts ?? 0;
  return [...unreported, ...runs].filter(({ command }) => command).sort((a, b) => began(a) - began(b))
    .map((run, turn) => ({ ...run, turn }));
}
