/** `--device`, for the commands that work on another computer. */

import type { Command } from "commander";
import type { Context } from "../context.ts";
import { type Run, runOn } from "../operations/devices/run.ts";

/** For a command that works on one computer at a time. */
export function onOneDevice(command: Command): Command {
  return command.option("--device <name>", "do it on this other computer");
}

/** For a command that can read several computers at once. */
export function onAnyDevice(command: Command): Command {
  return command.option("--device <name>", "ask this other computer, or all (default: this computer)");
}

/** Runs operations on the computer that `command` was told to work on. */
export function runFor(context: Context, command: Command): Run {
  return runOn(context, command.optsWithGlobals().device);
}
