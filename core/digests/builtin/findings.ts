/** The lists of a built-in digest. */

import { listed } from "../../base/wording.ts";
import type { Activity, Seen } from "../activity.ts";
import { isTerminal, type Run } from "./commands.ts";
import { isError } from "./errors.ts";
import { best, bullets, cite, code, named, plain, quoted } from "./phrases.ts";

const MOST_WRITTEN = 8;
const MOST_COMMANDS = 10;
const MOST_ERRORS = 6;
const MOST_NAMES = 10;
const MOST_OPEN = 8;
/** Past this length a text is no more worth quoting for being longer. */
const FULL_TEXT_CHARS = 120;

/** Words by which a roll-up knows what an item is. */
export const CLEARED = "Typed, then cleared,";
export const NOTED = "Noted in";
export const UNFINISHED = "had not been seen to finish";

const TRIVIAL_COMMAND = /^(?:cd|ls|ll|pwd|clear|cls|exit|history)(?: [^&|;]*)?$/;
const SEARCH_FIELD = /search|address|\burl\b|\bfind\b/i;
const MESSAGE_FIELD = /message|reply|comment|\bchat\b|compose/i;
const TO_DO = /\b(?:TODO|FIXME)\b|^\s*[-*] \[ \] |^\s*(?:[Tt]o ?do|[Rr]emember to)\b/;
/** A path, a file's name, or a ticket. */
const NAME =
  /(?<![\w/.:@\\~-])(?:(?:~|\.{1,2})?\/?(?:[\w.-]{1,80}\/){1,12}[\w.-]{0,80}\.[a-z]\w{0,5}|[\w-]{2,80}\.(?:[cm]?[jt]sx?|py|rs|go|java|rb|cpp|sh|sql|md|txt|json|ya?ml|toml|csv|pdf|docx?|xlsx?|pptx?)|(?!UTF|SHA|ISO)[A-Z]{2,10}-\d{1,6})(?![\w/(-])/g;

/** What the user typed, less what they only repeated. */
export const writtenIn = ({ events }: Activity): Seen[] =>
  events.filter(({ kind, fresh }) => kind === "text.committed" && fresh.length);

/** Whether it was seen to be sent, or its message field was left with it, as by a click on the button that posts it. */
export const isMessage = ({ sent, reason, label = "" }: Seen): boolean =>
  !SEARCH_FIELD.test(label) && (sent ?? (reason === "blur" && MESSAGE_FIELD.test(label)));

const textOf = ({ fresh }: Seen): string => fresh.map((line) => line.trim()).join(" / ");

function writtenLine(seen: Seen): string {
  const { place, sent, reason, label = "", id } = seen;
  const field = label && !MESSAGE_FIELD.test(label) ? ` (${plain(label)})` : "";
  const how = SEARCH_FIELD.test(label)
    ? `Searched in ${named(place)}`
    : `${sent ? "Sent" : reason === "cleared" ? CLEARED : MESSAGE_FIELD.test(label) ? "Drafted" : "Wrote"} in ${
      named(place)
    }${field}`;
  return `${how}: ${quoted(textOf(seen))}${cite(id)}`;
}

export function writtenList(written: Seen[]): string {
  const worth = (seen: Seen): number => Math.min(textOf(seen).length / FULL_TEXT_CHARS, 1) + Number(seen.sent ?? 1 / 2);
  return bullets(best(written, MOST_WRITTEN, worth).map(writtenLine), Infinity, written.length);
}

/** All the runs of one command, and how the last of them ended. */
export interface Command {
  text: string;
  runs: Run[];
  last: Run;
  /** An earlier run printed an error and the last did not. */
  mended: boolean;
}

export function commandsOf(runs: Run[]): Command[] {
  const telling = runs.filter((run) => run.error || !TRIVIAL_COMMAND.test(run.command));
  return [...Map.groupBy(telling, ({ command }) => command)].map(([text, own]) => {
    const last = own.reduce((a, b) => a.turn > b.turn ? a : b);
    return {
      text,
      runs: own,
      last,
      mended: last.finished && !last.error && !last.exit && own.some(({ error }) => error),
    };
  });
}

const failureOf = ({ exit }: Run): string => exit ? `failed with exit code ${exit}` : "gave an error";

export function commandsList(commands: Command[]): string {
  const worth = ({ runs }: Command): number => runs.length + (runs.some(({ error }) => error) ? MOST_COMMANDS : 0);
  const items = best(commands, MOST_COMMANDS, worth).map(({ text, runs, last, mended }) => {
    const outcome = last.error ? failureOf(last) : mended && "with an error at first";
    const notes = [runs.length > 1 && `${runs.length} times`, outcome].filter(Boolean).join(", ");
    return `${code(text)}${notes && ` (${notes})`}${cite((last.first ?? last.error?.seen)?.id)}`;
  });
  return bullets(items, Infinity, commands.length);
}

/** An error on screen, with the command that printed it if that is known. */
export interface Fault {
  line: string;
  seen: Seen;
  command?: string;
}

/** The first error of each run, and of each other screen. What the user typed is no error. */
export function faultsOf(activity: Activity, runs: Run[]): Fault[] {
  const typed = new Set(writtenIn(activity).flatMap(({ lines }) => lines.map((line) => line.trim())));
  const accounted = new Set([...typed, ...runs.flatMap(({ output }) => output)]);
  const printed = runs.flatMap(({ error, command }) =>
    error?.seen && error.line ? { ...error, seen: error.seen, command } : []
  );
  const shown = activity.events.filter((seen) =>
    seen.kind === "content.snapshot" && !printed.some((fault) => fault.seen === seen)
  )
    .flatMap((seen) => {
      const terminal = isTerminal(seen);
      // An editor's indented lines are its code.
      const line = seen.fresh.find((line) =>
        /^\S/.test(line) && !accounted.has(line.trim()) && isError(line, terminal)
      );
      return line ? { line: line.trim(), seen } : [];
    });
  const alike = Map.groupBy([...printed, ...shown], ({ line }) => line.replace(/\d+/g, "0"));
  return [...alike.values()].map(([first]) => first!).sort((a, b) => a.seen.ts - b.seen.ts);
}

export function faultsList(faults: Fault[]): string {
  const items = best(faults, MOST_ERRORS, ({ command }) => command ? 1 : 0).map(({ line, seen, command }) =>
    `${code(line)} ${command ? `from ${code(command)}` : `in ${named(seen.place)}`}${cite(seen.id)}`
  );
  return bullets(items, Infinity, faults.length);
}

/** Names from what the user did or opened, most often used first. What only stood on a page is left out. */
export function namesList(activity: Activity, runs: Run[], faults: Fault[]): string {
  const texts = [
    ...activity.places.map(({ title }) => title),
    ...runs.map(({ command }) => command),
    ...faults.map(({ line }) => line),
    ...activity.events.filter(({ kind }) => kind !== "content.snapshot").flatMap(({ fresh }) => fresh),
  ];
  return rankedNames(texts.flatMap((text) => text.match(NAME) ?? []));
}

/** The most frequent of `names`, on one line. */
export function rankedNames(names: string[]): string {
  return [...Map.groupBy(names, (name) => name)].sort(([, a], [, b]) => b.length - a.length).slice(0, MOST_NAMES)
    .map(([name]) => code(name)).join(", ");
}

/** The last text of each message field, where it was still in the field. */
export function unsentDrafts({ events }: Activity): Seen[] {
  const typed = events.filter(({ kind, label = "" }) => kind === "text.committed" && MESSAGE_FIELD.test(label));
  return [...Map.groupBy(typed, ({ place }) => place).values()].map((own) => own.at(-1)!)
    .filter(({ reason }) => reason === "idle");
}

export const toDosIn = (written: Seen[]): { line: string; seen: Seen }[] =>
  written.flatMap((seen) => seen.fresh.filter((line) => TO_DO.test(line)).map((line) => ({ line, seen })));

export function openList(activity: Activity, commands: Command[]): string {
  const written = writtenIn(activity);
  const toDos = toDosIn(written).map(({ line, seen }) =>
    `${NOTED} ${named(seen.place)}: ${quoted(line)}${cite(seen.id)}`
  );
  const unsaved = activity.places.filter((place) => place.unsaved && written.some((seen) => seen.place === place));
  const failed = commands.filter(({ last }) => last.error).sort((a, b) => a.last.turn - b.last.turn);
  const running = commands.filter(({ last }) => !last.finished && !last.error).sort((a, b) =>
    b.last.turn - a.last.turn
  );
  return bullets([
    ...failed.slice(-MOST_OPEN / 2).map(({ text, last }) =>
      `${code(text)} ${failureOf(last)} on its last run${cite(last.error!.seen?.id)}`
    ),
    ...unsentDrafts(activity).map(({ place, lines, id }) =>
      `A draft in ${named(place)} was not seen to be sent: ${quoted(lines.join(" / "))}${cite(id)}`
    ),
    ...toDos,
    ...unsaved.length ? [`${listed(unsaved.map(named))} had unsaved changes`] : [],
    ...running.slice(0, 1).map(({ text, last }) => `${code(text)} ${UNFINISHED}${cite(last.first?.id)}`),
  ], MOST_OPEN);
}
