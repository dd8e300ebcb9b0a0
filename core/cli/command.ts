/** What the modules in this folder build their commands from. */

import type { Argument, Command, Option } from "commander";
import type { Context } from "../context.ts";
import { UserError } from "../base/errors.ts";
import { writeAll } from "../base/files.ts";

/** The other views of the operations, which `mcp`, `open` and `devices serve` start. cli.ts supplies them. */
export interface Servers {
  mcp(context: Context, client: string): Promise<void>;
  viewer(context: Context): Promise<void>;
  device(context: Context, readOnly: boolean): Promise<void>;
}

/** A module of commands. It imports its operations inside its actions, so that `--help` stays quick. */
export type Register = (program: Command, context: Context, servers: Servers) => void;

/** Adds a command, such as "show <id>", that takes `--json` and has `example` in its help. */
export function define(parent: Command, usage: string, description: string, example: string): Command {
  return parent.command(usage).description(description).option("--json", "print JSON")
    .showHelpAfterError(`For example: daybook ${example}\nAdd --help to see what it takes.`)
    .addHelpText("after", `\nExample:\n  daybook ${example}`);
}

/** Lists `words` in the help and the shell completion of `input`. The operation checks what is typed, in any case. */
export function offering<T extends Argument | Option>(input: T, words: readonly string[]): T {
  return Object.assign(input, { argChoices: [...words] });
}

/** Writes to stdout. A reader that has gone away ends the program quietly. */
export function write(text: string): void {
  try {
    writeAll(Deno.stdout, text);
  } catch (error) {
    if (error instanceof Deno.errors.BrokenPipe) Deno.exit(0);
    throw error;
  }
}

/** `value` as JSON in which nothing can act on a terminal or hide from a reader. */
export function safeJson(value: unknown, indent?: number): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, indent)
    .replace(/[\x7f-\x9f\u2028\u2029\p{DI}]/gu, (hidden) => hidden.split("").map(escape).join(""));
}

/** Prints `answer` as JSON if `command` was given `--json`, and otherwise as `render` words it. */
export function print<T>(command: Command, answer: T, render: (answer: T) => string): void {
  write(`${command.optsWithGlobals().json ? safeJson(answer, 2) : render(answer)}\n`);
}

/** Says what is about to happen and asks, unless `--yes` was given. Throws if the answer is no or nobody can give one. */
export function confirmOrStop(command: Command, consequence: string): void {
  const { yes, device } = command.optsWithGlobals();
  if (yes) return;
  if (device) consequence = `On ${device}: ${consequence}`;
  if (!Deno.stdin.isTerminal()) throw new UserError(`${consequence} Nothing was changed; add --yes to go ahead.`);
  if (!confirm(`${consequence} Go ahead?`)) throw new UserError("Nothing was changed.");
}

/** Whether a person is there to answer, and sees the question. */
export function canAsk(command: Command): boolean {
  const { yes, json } = command.optsWithGlobals();
  return !yes && !json && Deno.stdin.isTerminal() && Deno.stdout.isTerminal();
}

const COLOURS = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 } as const;

/** `text` in colour on a terminal, and as it is anywhere else. */
export function paint(colour: keyof typeof COLOURS, text: string): string {
  const wanted = Deno.stdout.isTerminal() && !Deno.noColor && Deno.env.get("TERM") !== "dumb";
  return wanted ? `\x1b[${COLOURS[colour]}m${text}\x1b[0m` : text;
}
