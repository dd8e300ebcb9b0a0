/** What an import tells the person who ran it. */

import { counted, listed, localStretch, localTime } from "../../base/wording.ts";
import type { ImportAnswer, Progress } from "../transfer/import.ts";

const PROBLEMS_SHOWN = 20;
const MB = 1e6;

const TOGETHER = 'import its "Export all buckets as JSON", or a folder that holds the files of all buckets.';
const MISSING = {
  window: "ActivityWatch's buckets of time away and of tabs mean nothing without its bucket of windows, and were not " +
    `imported. If you imported the windows alone, clear their range first. Then ${TOGETHER}`,
  afk: "The input has no ActivityWatch bucket of time away (aw-watcher-afk), so any such time was counted as work. " +
    `To put that right, clear this range and ${TOGETHER}`,
};

/** What was added, what was left out and why, and what retention will take away again. */
export function renderImport(answer: ImportAnswer): string {
  const { events, visits, gaps, duplicates, otherKinds, withheld, overlapped, missingBuckets, range, retention } =
    answer;
  const added = listed([counted(events, "event"), counted(visits, "visit"), counted(gaps, "gap")]);
  const records = (count: number): string => counted(count, "record");
  return [
    range
      ? `Imported ${added}. The records run from ${localStretch(range.since, range.until)}.`
      : !missingBuckets && "Nothing was imported: the input holds no events, visits or gaps.",
    missingBuckets && MISSING[missingBuckets],
    overlapped &&
    `Time is counted once, so ${counted(overlapped, "window")} that overlapped another computer's got none. ` +
      "Search finds the titles.",
    duplicates && `Already there: ${counted(duplicates, "event")}.`,
    withheld.excluded && `Left out by your rules or the built-in ones: ${records(withheld.excluded)}.`,
    withheld.bySettings && `Left out by the settings content and snapshots: ${records(withheld.bySettings)}.`,
    otherKinds && `Left out as kinds that daybook does not keep: ${records(otherKinds)}.`,
    withheld.browserPages && `Only the app was kept of ${records(withheld.browserPages)} of a browser's own pages.`,
    withheld.withoutUrl &&
    `Only the app was kept of ${records(withheld.withoutUrl)} of a browser with no URL to test your site rules on.`,
    withheld.unverified &&
    `Only the app was kept of ${counted(withheld.unverified, "browser visit")} that may have been in a private ` +
      "window. To keep their titles, clear this range and import again with --browser-titles.",
    retention &&
    `Retention will remove what is older than ${localTime(retention.before)} when the recorder next prunes (at start ` +
      `and hourly). To keep it, run: daybook config ${retention.setting} ${retention.needed}`,
  ].filter(Boolean).join("\n");
}

/** The records that could not be read, by their numbers. */
export function renderProblems({ bad, problems }: ImportAnswer, alone: boolean): string {
  const shown = problems.slice(0, PROBLEMS_SHOWN);
  const head = alone
    ? "Nothing was imported. Give JSONL from `daybook export`, a backup, segments, or an ActivityWatch JSON export."
    : "Some of the input could not be read; the rest was imported. Importing a corrected file adds only what is missing.";
  return [head, ...shown, ...bad > shown.length ? [`and ${bad - shown.length} more`] : []].join("\n  ");
}

/** One short line. */
export function renderProgress({ stage, done, total }: Progress): string {
  const amount = total ? `${Math.min(100, Math.floor(100 * done / total))}%` : `${Math.round(done / MB)} MB`;
  return `${stage === "reading" ? "Reading" : "Storing"}: ${amount}`;
}
