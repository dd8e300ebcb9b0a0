/** Finds daybook's own commands and those of password managers, and what they printed, among the rows of a screen. */

import { anyOf } from "../rules/names.ts";
import { showsVault, VAULT_HINT } from "../screen/vault_commands.ts";

/** Rows `from` up to and including `to`. */
export type Rows = [from: number, to: number];

const SUBCOMMAND = anyOf(`
  start stop enable disable pause resume status find query search show timeline apps open webview rules delete clear config export
  import backup key recover scrub digests mcp agents now doctor enable-accessibility autostart desktop test-window
  running-apps accessibility setup hook editor ocr maintain completion report recap projects devices help --help
`);
const PROGRAM = anyOf(String.raw`
  daybook(?:\.cmd|\.exe|\.ps1|@[\w.]{1,20})?["']? deno\x20task(?:\x20-[\w-]{1,20}){0,3}\x20cli
  deno\x20run(?:\x20\S{1,200}){0,8}?[\x20/\\]cli\.[jt]s
`);
const COMMAND = new RegExp(String.raw`(?<![\w.-])${PROGRAM} {1,4}${SUBCOMMAND}(?![\w.:/-])`);
const PRINTING = / (?:find|query|search|show|timeline|apps|report|recap|projects|export|digests|rules|agents|now)$/;
/** How agents' terminal interfaces show a call of one of the MCP tools. */
const TOOL_CALL = /daybook\W{1,4}(?:search_history|get_[a-z_]+)\b|\b(?:search_history|get_[a-z_]+) \(daybook\b/;

const USER_AT_HOST = String.raw`[\w.-]{1,64}@[\w.-]{1,64}`;
/** What the Bourne shells put before their sign: a bracket, a user, a path, or their own name and version. */
const PLACE = String
  .raw`\[[^\]]{1,200}\]|${USER_AT_HOST}[^$#%>]{0,200}|(?:[\w.-]{1,64}:)?[~/][^\s$#%>]{0,200} ?|[a-z]{1,8}-[\d.]{1,8}`;
const PROMPTS = [
  String.raw`(?:\([\w.-]{1,40}\) )?(?:${PLACE})?[$#%](?= |$)`,
  String.raw`${USER_AT_HOST} [^>]{0,200}>`,
  String.raw`(?:PS /|(?:PS )?[A-Z]:\\)[^>]{0,200}>`,
  String.raw`[^❯➜┆"]{0,120}[❯➜](?= |$)`,
];
const PROMPT = new RegExp(`^(?:${PROMPTS.join("|")})`, "u");
/** A prompt of the user's own making. It is believed only in front of one of our commands. */
const OTHER_PROMPT = /^\S.*?[$%>»›✗λ](?= )/u;
/** What may stand between the start of a command and the program's name. */
const LEAD = /(?:\b(?:sudo|npx|time|watch|env|exec|nice|command) +(?:-\S+ +)*|\b\w+=\S* +|["']?\S*[/\\])$/;
/** The end of a prompt, of an earlier command, or of an agent's word for running one. */
const OPENING = /(?:^|[$#%>»›✗λ;&|(│⎿└●•]|\bRan|\bRunning|\bShell|-l?c ["'])[ \t]*$/u;
const MAX_LEADS = 6;
/** Only this much of a row before the program's name is looked at. */
const BEFORE_CHARS = 240;
/** A shorter row was not cut by the edge of the screen. */
const NARROWEST_SCREEN = 20;

/** Whether the row begins with a shell's prompt. */
export function isPrompt(row: string): boolean {
  return PROMPT.test(row);
}

/** The shell's prompt that the row begins with, if it does. */
export function promptOf(row: string): string | undefined {
  return PROMPT.exec(row)?.[0];
}

/** Whether a window's title shows one of daybook's commands, as many shells make it do. */
export function showsOwnCommand(title: string): boolean {
  return COMMAND.test(title);
}

/** The prompt, if the row has one and then has a password manager show something. */
function promptBeforeVault(row: string): string | undefined {
  if (!VAULT_HINT.test(row)) return undefined;
  const usual = promptOf(row);
  const prompt = usual ?? OTHER_PROMPT.exec(row.slice(0, BEFORE_CHARS))?.[0];
  if (prompt === undefined) return undefined;
  // After an arrow, many prompts go on to name the folder and the branch.
  const line = row.slice(prompt.length);
  const pastPlace = prompt.endsWith("➜") ? line.replace(/^ +\S+(?: git:\(\S+\))?(?: ✗)?/u, "") : "";
  const certain = usual !== undefined && usual !== "#";
  return showsVault(line, certain) || showsVault(pastPlace, certain) ? prompt : undefined;
}

/** Whether the row is a shell's, and runs a password manager, or one of our commands that prints history and ends. */
export function printsHistory(row: string): boolean {
  if (promptBeforeVault(row) !== undefined) return true;
  return isPrompt(row) && PRINTING.test(COMMAND.exec(row)?.[0] ?? "");
}

/** The prompt, or "" for none, if the row runs one of our commands and does not just mention it. */
function promptBefore(row: string): string | undefined {
  const found = COMMAND.exec(row);
  if (!found) return TOOL_CALL.test(row) ? "" : promptBeforeVault(row);
  const prompt = PROMPT.exec(row)?.[0];
  // A lone # begins a comment or heading more often than it is a prompt.
  if (prompt && (prompt !== "#" || found.index === "# ".length)) return prompt;
  let before = row.slice(Math.max(0, found.index - BEFORE_CHARS), found.index);
  for (let leads = 0; leads < MAX_LEADS; leads++) before = before.replace(LEAD, "");
  return OPENING.test(before) ? OTHER_PROMPT.exec(before)?.[0] ?? "" : undefined;
}

/** The command that begins on row `at`, whose name may be cut in two by the edge of the screen. */
function commandAt(rows: string[], at: number): { prompt: string; end: number } | undefined {
  const row = rows[at]!;
  const next = rows[at + 1] ?? "";
  const whole = promptBefore(row);
  if (whole !== undefined) return { prompt: whole, end: at };
  if (row.length < NARROWEST_SCREEN || !isPrompt(row) || isPrompt(next)) return undefined;
  const prompt = promptBefore(row + next) ?? promptBefore(`${row} ${next}`);
  return prompt === undefined ? undefined : { prompt, end: at + 1 };
}

/**
 * Each command with its output, which runs to the next prompt. Where none follows, the output of a shell's command runs
 * to the end of a `terminal`; anywhere else the row may be an example in a document, and goes alone.
 */
export function commandRows(rows: string[], terminal: boolean): Rows[] {
  const found: Rows[] = [];
  const shape = (text: string): string => text.slice(0, BEFORE_CHARS).replace(/\d+/g, "0");
  let shapes: string[] | undefined;
  let lastPrompt: number | undefined;
  const absent = new Set<string>();
  for (let at = 0; at < rows.length; at++) {
    const command = commandAt(rows, at);
    if (!command) continue;
    const prompt = shape(command.prompt);
    const shell = isPrompt(rows[at]!);
    let next = -1;
    if (prompt) {
      shapes ??= rows.map(shape);
      lastPrompt ??= rows.findLastIndex(isPrompt);
      // Old text that is printed raw may hold prompts too, so the same prompt is looked for first.
      if (!absent.has(prompt)) next = indexAfter(shapes, command.end, (row) => row.startsWith(prompt));
      if (next < 0) absent.add(prompt);
      if (next < 0 && lastPrompt > command.end) next = indexAfter(rows, command.end, isPrompt);
    }
    const last = next >= 0 ? next - 1 : shell && terminal ? rows.length - 1 : command.end;
    found.push([at, last]);
    at = last;
  }
  return found;
}

function indexAfter(rows: string[], start: number, test: (row: string) => boolean): number {
  for (let at = start + 1; at < rows.length; at++) if (test(rows[at]!)) return at;
  return -1;
}
