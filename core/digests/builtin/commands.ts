/** The commands that were run, read from what terminals showed. */

import { isTerminalApp } from "../../base/app_kinds.ts";
import { promptOf } from "../../privacy/own_output/commands.ts";
import type { Activity, Seen } from "../activity.ts";
import { isError } from "./errors.ts";

/** An editor may hold a terminal. There only a prompt that names a user and host, or a drive, is believed. */
const PLAIN_PROMPT = /\w@[\w.-]+[: ]|^PS |^[A-Z]:\\/;
/** What these print is the text of files, in which an error is only being talked of. */
const READS_FILES = /^(?:cat|bat|less|more|head|tail|man|[ef]?grep|rg|ag|git (?:show|diff|log|grep|blame))\b/;
/** Only this many earlier runs of a command are compared with one on screen. */
const REMEMBERED = 50;
const ENDING_CHARS = 80;
/** What may stand before a command without making it another command. */
const PRELUDE = /^(?:(?:clear|cls|reset|tput (?:clear|reset)|Clear-Host)(?: -x)? ?(?:;|&&?) ?|time )+(?=\S)/i;
const INTERRUPTED = /\^C$/;

/** A prompt on screen, and what stands under it. */
interface Block {
  row: string;
  command: string;
  output: string[];
  ending: string;
  /** A prompt has come after it. */
  finished: boolean;
}

/** One run of a command, as it was last seen. */
export interface Run extends Block {
  /** The event that first showed it, or undefined if that was before the window. */
  first?: Seen;
  /**
   * The first error that it printed, and the event that showed it if that was in the window. The line is empty if
   * only its exit code tells of one.
   */
  error?: { line: string; seen?: Seen };
  /** Its exit code, if a shell reported one. */
  exit?: number;
  /** The times of the screens that showed it. */
  shownAt: number[];
  /** The runs that have been seen directly under it. */
  followers: Run[];
  /** Grows with each sighting of any run, so the highest is the latest. */
  turn: number;
}

export const isTerminal = ({ place: { app }, role }: Seen): boolean => role === "terminal" || isTerminalApp(app);

/** The command in what was typed at a prompt. A line that was given up with Ctrl+C holds none. */
export function commandIn(typed: string): string {
  const line = typed.trim().replace(/\s+/g, " ");
  return INTERRUPTED.test(line) ? "" : line.replace(PRELUDE, "").replace(/ ?;$/, "");
}

/** The screen cut at each prompt. The first block has what stands above the first prompt. */
function blocksOf(seen: Seen): Block[] {
  const terminal = isTerminal(seen);
  const blocks = [{ row: "", command: "", output: [] as string[] }];
  for (const row of terminal || !seen.place.site ? seen.lines : []) {
    const prompt = promptOf(row);
    // A lone # begins a comment more often than it is a prompt.
    if (prompt && (terminal ? prompt !== "#" : PLAIN_PROMPT.test(prompt))) {
      blocks.push({ row: row.trim(), command: commandIn(row.slice(prompt.length)), output: [] });
    } else blocks.at(-1)!.output.push(row.trim());
  }
  return blocks.map((block, at) => ({ ...block, ending: endingOf(block.output), finished: at < blocks.length - 1 }));
}

/** How output ends, however its lines are wrapped. */
function endingOf(output: string[]): string {
  let ending = "";
  for (let at = output.length - 1; at >= 0 && ending.length < ENDING_CHARS; at--) {
    ending = output[at]!.replace(/\s/g, "") + ending;
  }
  return ending.slice(-ENDING_CHARS);
}

/** Whether `block` may be `run` seen again. A run that had not finished may have printed or redrawn anything since. */
function isSame(run: Run, block: Block): boolean {
  return run.row === block.row && (!run.finished || (block.finished && run.ending === block.ending));
}

/** The known runs that the screen begins with: the longest sequence that fits, since the same command may recur. */
function recognise(blocks: Block[], candidates: Run[]): Run[] {
  let longest: Run[] = [];
  for (const first of candidates.slice(-REMEMBERED).filter((run) => isSame(run, blocks[0]!))) {
    const chain = [first];
    for (const block of blocks.slice(1)) {
      const next = chain.at(-1)!.followers.findLast((run) => isSame(run, block));
      if (!next) break;
      chain.push(next);
    }
    if (chain.length >= longest.length) longest = chain;
  }
  return longest;
}

function noteOutput(run: Run, lines: string[], seen: Seen | undefined): void {
  const isOwn = (line: string): boolean => !READS_FILES.test(run.command) || /^(?:fatal|\w{2,5}): /.test(line);
  const line = run.error ? undefined : lines.find((line) => isOwn(line) && isError(line, true));
  if (line) run.error = { line, seen };
}

/** Whether `output`, whose command is out of view, is that of `run` with other figures and without its error. */
function isMendedOutput(run: Run, output: string[]): boolean {
  const form = (line: string): string => line.replace(/[\d.]+/g, "0");
  const forms = new Set(run.output.map(form));
  const lines = output.filter(Boolean);
  const alike = lines.filter((line) => forms.has(form(line)));
  return alike.length > 1 && alike.length * 2 >= lines.length && alike.some((line) => !run.output.includes(line)) &&
    !lines.some((line) => isError(line, true));
}

/** The runs that the window showed or went on with, in the order in which they began. */
export function shownRuns({ before, events }: Activity): Run[] {
  const runs: Run[] = [];
  const byRow = new Map<string, Run[]>();
  const latest = new Map<string, Run | undefined>();
  const lastFailed = new Map<string, Run>();
  const shown = new Map<string, Set<string>>();
  const old = new Set(before);
  let turn = 0;
  function begin(block: Block, app: string, previous?: Run, first?: Seen): Run {
    const run = { ...block, first, shownAt: [], followers: [], turn };
    const key = `${app}\n${block.row}`;
    if (!byRow.has(key)) byRow.set(key, []);
    for (const list of [runs, byRow.get(key), previous?.followers]) list?.push(run);
    return run;
  }
  for (const seen of [...before, ...events.filter(({ kind }) => kind === "content.snapshot")]) {
    const inWindow = old.has(seen) ? undefined : seen;
    const app = seen.place.app.id;
    const [above, ...blocks] = blocksOf(seen) as [Block, ...Block[]];
    const going = latest.get(app);
    const hasNewOutput = above.output.some((line) => line && !shown.get(app)?.has(line));
    const failed = lastFailed.get(app);
    shown.set(app, new Set(seen.lines.map((line) => line.trim())));
    // A line that leaves the prompt with no output to show for it was edited or given up.
    const wasEntered = going && !going.finished && (hasNewOutput || going.output.some(Boolean));
    if (wasEntered && !blocks.some(({ command }) => command.startsWith(going.command))) {
      // When the screen is cleared first, the start of a line may be all that was seen of it.
      if (!going.output.length && failed?.command.startsWith(going.command)) going.command = failed.command;
      noteOutput(going, above.output, inWindow);
      if (!going.output.length) going.output = above.output;
      going.finished = blocks.length > 0;
    } else if (failed?.finished && hasNewOutput && blocks.length && isMendedOutput(failed, above.output)) {
      const { row, command } = failed;
      begin({ ...above, row, command }, app, undefined, inWindow).turn = ++turn;
      lastFailed.delete(app);
    }
    const commands = blocks.filter(({ command }) => command);
    const chain = recognise(commands, byRow.get(`${app}\n${commands[0]?.row}`) ?? []);
    commands.forEach((block, at) => {
      const run = chain[at] ??= begin(block, app, chain[at - 1], inWindow);
      noteOutput(Object.assign(run, block, { turn: ++turn }), block.output, inWindow);
      run.shownAt.push(seen.ts);
      if (run.error) lastFailed.set(app, run);
      // What was seen only before the window is not quoted, since erasing that time leaves this digest.
      latest.set(app, inWindow && run);
    });
    if (blocks.length && !blocks.at(-1)!.command) latest.set(app, undefined);
  }
  // What stood at the prompt with nothing after it was still being typed.
  return runs.filter((run) => (run.first || run.error?.seen) && (run.finished || run.output.some(Boolean)));
}
