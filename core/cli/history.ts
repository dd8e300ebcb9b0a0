import { type Command, Option } from "commander";
import { fitted } from "../history/paging/fit.ts";
import {
  type NextPage,
  renderApps,
  renderFind,
  renderQuery,
  renderShow,
  renderTimeline,
} from "../operations/text/history.ts";
import { entry, listing } from "../operations/devices/pages.ts";
import { EVENT_KINDS } from "../model.ts";
import { define, offering, print, type Register, safeJson, write } from "./command.ts";
import { onAnyDevice } from "./device_option.ts";
import { entryId, wholeNumber, withPlaces, withRange, withVisitFilters } from "./history_options.ts";

function withFilters(command: Command, usual: string): Command {
  return withPlaces(withRange(command, usual))
    .addOption(offering(new Option("--kind <kind>", "only this kind"), EVENT_KINDS));
}

/** `find` lets unknown options through as -words. One with two dashes is a mistake, unless it comes after `--`. */
function refuseUnknownOption(command: Command, words: string[]): void {
  const { args } = command.parent!;
  const beforeDashes = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  const unknown = beforeDashes.find((word) => /^--\S+$/.test(word) && words.includes(word));
  if (unknown) command.error(`error: unknown option '${unknown}'`);
}

/** `find`, `query`, `show`, `timeline` and `apps`. */
export const register: Register = (program, context) => {
  const ranked = define(program, "find", "find what you half remember, best matches first", "find refused connection")
    .argument("<words...>", `keywords or a question; '"a phrase"' must be there, and -word must not`)
    .allowUnknownOption();
  withPaging(
    withFilters(ranked, "all history")
      .addOption(
        offering(new Option("--order <order>", "which matches come first (default: best)"), ["best", "newest"]),
      )
      .option("--limit <count>", "the most events to list (default: 20)", wholeNumber),
  ).action(
    async (words: string[], { since, until, app, site, kind, order, limit, cursor, device }, command: Command) => {
      refuseUnknownOption(command, words);
      const choices = { kind: kind?.trim().toLowerCase(), order: order?.trim().toLowerCase() };
      const input = { about: words.join(" "), since, until, app, site, ...choices, limit, cursor };
      await printPage(command.opts(), listing(context, "find", input, device), renderFind);
    },
  );

  const search = define(
    program,
    "query",
    "search history for an exact text, or list recent events",
    'query "refused" --since 2h',
  )
    .alias("search")
    .argument("[text...]", "a literal substring of a text, title, URL or label; case is ignored")
    .option("--grep <regex>", "a JavaScript regular expression; case is ignored");
  withPaging(
    withFilters(search, "all history for a search, else 1h")
      .option("--failed", "only commands whose exit code was not 0; needs the shell hook or the editor's extension")
      .option("--limit <count>", "the most events to list (default: 50)", wholeNumber),
  ).action(
    async (
      words: string[],
      { grep, since, until, app, site, kind, failed, limit, cursor, device },
      command: Command,
    ) => {
      const text = words.join(" ") || undefined;
      const input = {
        text,
        regex: grep,
        since,
        until,
        app,
        site,
        kind: kind?.trim().toLowerCase(),
        failed,
        limit,
        cursor,
      };
      await printPage(command.opts(), listing(context, "query", input, device), renderQuery);
    },
  );

  withPaging(
    define(program, "show", "show one event or visit in full", "show 812")
      .argument("<id>", "as printed by query or timeline", entryId),
  ).action(async (id: number | string, { cursor, device }, command: Command) => {
    await printPage(command.opts(), entry(context, { id, device, cursor }), renderShow);
  });

  withPaging(
    withVisitFilters(
      withRange(define(program, "timeline", "list visits to windows and pages", "timeline --since today"), "1h"),
    )
      .option("--limit <count>", "the most visits to list (default: 50)", wholeNumber),
  ).action(async ({ since, until, app, site, title, project, limit, cursor, device }, command: Command) => {
    const input = { since, until, app, site, title, project, limit, cursor };
    await printPage(command.opts(), listing(context, "timeline", input, device), renderTimeline);
  });

  withRange(define(program, "apps", "show the time spent in each app, with app ids", "apps --since monday"), "1h")
    .action(async ({ since, until }, command: Command) => {
      const { apps } = await import("../operations/history/usage.ts");
      print(command, await apps(context, { since, until }), renderApps);
    });
};

function withPaging(command: Command): Command {
  return onAnyDevice(command).option("--max-chars <count>", "print no more than this many characters", wholeNumber)
    .option("--cursor <cursor>", "go on from where an earlier answer stopped");
}

/** Prints one page of history. Under a budget JSON has no indentation, which would only use the budget up. */
async function printPage<T extends object>(
  { json, maxChars }: { json?: boolean; maxChars?: number },
  ask: (maxChars: number | undefined) => Promise<T>,
  render: (answer: T, nextPage: NextPage) => string,
): Promise<void> {
  const format = (answer: T): string =>
    json ? safeJson(answer, maxChars ? 0 : 2) : render(answer, (cursor) => `add --cursor ${cursor}`);
  write((await fitted(maxChars, ask, (answer) => `${format(answer)}\n`)).text);
}
